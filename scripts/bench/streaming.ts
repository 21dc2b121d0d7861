import type { ServerResponse } from 'node:http';
import { App } from '../../tests/support/app.ts';
import { type ScriptedModel, sendDelta, startModel } from '../../tests/support/model.ts';
import { figure, heading, ms, ratio } from './report.ts';

const sizes = [25_000, 50_000, 100_000];
const chunkLength = 250;
/** Longer than the core's frame, so that each chunk is drawn, as with a model that takes minutes. */
const chunkMillis = 35;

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

const shapes: Record<string, { start: string; part(n: number): string }> = {
  'Prose, code, tables and maths': { start: '', part: section },
  'One block of code': { start: '```js\n', part: codeLine },
};

async function stream(response: ServerResponse, text: string): Promise<undefined> {
  for (let at = 0; at < text.length; at += chunkLength) {
    sendDelta(response, { content: text.slice(at, at + chunkLength) });
    await new Promise((resolve) => setTimeout(resolve, chunkMillis));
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

export async function benchStreaming(): Promise<void> {
  const [app, model] = await Promise.all([App.launch(), startModel()]);
  try {
    await app.configure(model, {}, 1_000_000);
    heading(`Drawing a streamed answer, in chunks of ${chunkLength} characters: the panel's processor time`);
    for (const [name, { start, part }] of Object.entries(shapes)) {
      let baseline: number | undefined;
      for (const size of sizes) {
        let text = start;
        for (let n = 0; text.length + part(n).length <= size; n++) text += part(n);
        const millis = await panelMillis(app, model, text);
        baseline ??= millis / size;
        figure(`${name}, ${size / 1000} KB`, ms(millis), `${ratio(millis / size, baseline)} per KB; linear is 1.00x`);
      }
    }
  } finally {
    await Promise.all([app.close(), model.close()]);
  }
}
