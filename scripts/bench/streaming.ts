import type { ServerResponse } from 'node:http';
import { App, suitingRelease } from '../../tests/support/app.ts';
import { type ScriptedModel, sendDelta, startModel } from '../../tests/support/model.ts';
import { extensionMillis, extensionPeak } from './memory.ts';
import { buildRelease } from './release.ts';
import { figure, heading, megabytes, ms, ratio, timed } from './report.ts';

const sizes = [25_000, 50_000, 100_000];
const chunkLength = 250;
/** Longer than the core's frame, so that each chunk is drawn, as with a model that takes minutes. */
const chunkMillis = 35;
const hugeSize = 2_000_000;
/** A huge answer comes in about a second. */
const hugePace = { chunksAtOnce: 80, millis: 10 };
const lastWords = 'Here ends the log.';

const sentence = 'The tide turns at **noon**, so the `paddle` crew waits by the reef until the wind drops. ';
const codeLine = (n: number): string => `const tide${n} = depth(${n}) * 2; // in fathoms\n`;
const section = (n: number): string =>
  [
    `## Day ${n}`,
    sentence.repeat(4),
    `- Depth is $d_{${n}} = \\sqrt{x}$\n- ${sentence}`,
    `\`\`\`js\n${codeLine(n).repeat(5)}\`\`\``,
    `| Day | Depth |\n|---|---|\n| ${n} | 12 |\n| ${n + 1} | 14 |\n\n`,
  ].join('\n\n');

interface Shape {
  start: string;
  part(n: number): string;
}

const prose: Shape = { start: '', part: (n) => `Day ${n}: ${sentence.repeat(3)}\n\n` };
const code: Shape = { start: '```js\n', part: codeLine };
const shapes: Record<string, Shape> = {
  'Prose, code, tables and maths': { start: '', part: section },
  'One block of code': code,
};

function textOf({ start, part }: Shape, size: number): string {
  let text = start;
  for (let n = 0; text.length + part(n).length <= size; n++) text += part(n);
  return text;
}

async function stream(
  response: ServerResponse,
  text: string,
  { chunksAtOnce, millis } = { chunksAtOnce: 1, millis: chunkMillis },
): Promise<undefined> {
  for (let at = 0, sent = 1; at < text.length; at += chunkLength, sent++) {
    sendDelta(response, { content: text.slice(at, at + chunkLength) });
    if (sent % chunksAtOnce === 0) await new Promise((resolve) => setTimeout(resolve, millis));
  }
  sendDelta(response, {}, 'stop');
  response.end('data: [DONE]\n\n');
}

/** The processor time of the panel's main thread, from sending a message to the finished answer. */
async function panelMillis(app: App, model: ScriptedModel, text: string): Promise<number> {
  const panel = await app.openPanel();
  await panel.emulateMedia({ reducedMotion: 'reduce' });
  await panel.getByRole('button', { name: 'New chat' }).click();
  const session = await app.context.newCDPSession(panel);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const spent = async (): Promise<number> => {
    const { metrics } = await session.send('Performance.getMetrics');
    return 1000 * (metrics.find(({ name }) => name === 'TaskDuration')?.value ?? Number.NaN);
  };
  const streamed = new Promise((resolve) => {
    model.script((_, response) => stream(response, text).finally(() => resolve(true)));
  });
  const box = panel.getByRole('textbox', { name: 'Message' });
  await box.fill('Write the log.');
  const before = await spent();
  await box.press('Enter');
  await streamed;
  await panel.waitForSelector('.reply > .action-bar');
  await panel.waitForFunction(() => document.querySelector('.reply:not(.live) .hljs-keyword'));
  const after = await spent();
  await panel.close();
  return after - before;
}

/** In a new browser, from Send until the finished answer is drawn to its end. */
async function hugeAnswer(text: string, extension?: string): Promise<{ millis: number; busy: number; peak: number }> {
  const [app, model] = await Promise.all([App.launch({ extension, still: true }), startModel()]);
  try {
    await app.configure(model, suitingRelease, 10_000_000);
    model.script((_, response) => stream(response, text + lastWords, hugePace));
    const panel = await app.openPanel();
    const box = panel.getByRole('textbox', { name: 'Message' });
    await box.fill('Write the log.');
    let millis = 0;
    const answer = async (): Promise<void> => {
      await box.press('Enter');
      await panel.evaluate(async (words) => {
        while (!document.querySelector('.reply > .action-bar')?.parentElement?.textContent.includes(words)) {
          await new Promise((resolve) => setTimeout(resolve, 50));
        }
        for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
      }, lastWords);
    };
    const before = await extensionMillis(app);
    const peak = await extensionPeak(app, async () => {
      millis = await timed(answer);
    });
    return { millis, peak, busy: (await extensionMillis(app)) - before };
  } finally {
    await Promise.all([app.close(), model.close()]);
  }
}

export async function benchHugeAnswer(): Promise<void> {
  const release = await buildRelease();
  heading('An answer of 2 MB, from Send to its end on screen. The targets are 0.50x');
  for (const [name, shape] of Object.entries({ Prose: prose, 'One block of code': code })) {
    const text = textOf(shape, hugeSize);
    const [ours, theirs] = [await hugeAnswer(text), await hugeAnswer(text, release)];
    figure(name, ms(ours.millis), `${ratio(ours.millis, theirs.millis)} release 0.1.0's ${ms(theirs.millis)}`);
    figure(
      '  Extension process, processor time',
      ms(ours.busy),
      `${ratio(ours.busy, theirs.busy)} its ${ms(theirs.busy)}`,
    );
    figure(
      '  Extension process, peak',
      megabytes(ours.peak),
      `${ratio(ours.peak, theirs.peak)} its ${megabytes(theirs.peak)}`,
    );
  }
}

export async function benchStreaming(): Promise<void> {
  const [app, model] = await Promise.all([App.launch(), startModel()]);
  try {
    await app.configure(model, {}, 1_000_000);
    heading(`Drawing a streamed answer, in chunks of ${chunkLength} characters: the panel's processor time`);
    for (const [name, shape] of Object.entries(shapes)) {
      let baseline: number | undefined;
      for (const size of sizes) {
        const millis = await panelMillis(app, model, textOf(shape, size));
        baseline ??= millis / size;
        figure(`${name}, ${size / 1000} KB`, ms(millis), `${ratio(millis / size, baseline)} per KB; linear is 1.00x`);
      }
    }
  } finally {
    await Promise.all([app.close(), model.close()]);
  }
}
