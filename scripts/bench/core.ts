import { randomUUID } from 'node:crypto';
import { defaultSettings } from '../../extension/generated/wire.gen.ts';
import { App } from '../../tests/support/app.ts';
import { runToEnd } from '../../tests/support/follow.ts';
import { type ScriptedModel, startModel } from '../../tests/support/model.ts';
import { extendsRequest, prefixTokens } from '../../tests/support/requests.ts';
import { startSite } from '../../tests/support/site.ts';
import { extensionMemory } from './memory.ts';
import { figure, heading, median, megabytes, ms, ratio } from './report.ts';

const steps = 105;
const runs = 3;
const counterPage = `<title>Counter</title><label>Name <input></label><p id="count">0 clicks</p>
  <button onclick="count.textContent = parseInt(count.textContent) + 1 + ' clicks'">Add</button>`;

/** Runs a chat of clicks, and returns the time from each reply to the next request. */
async function clickGaps(app: App, model: ScriptedModel, tab: number): Promise<number[]> {
  model.requests.length = 0;
  model.respond(() => (model.requests.length > steps ? 'Done.' : { calls: [['interact_element', { text: 'Add' }]] }));
  const { status } = await runToEnd(app, { chat: randomUUID(), tab });
  if (status !== 'done') throw new Error(`The run of clicks ended as ${status}.`);
  return model.requests.slice(1).map(({ receivedAt }, i) => receivedAt - (model.requests[i]?.repliedAt ?? Number.NaN));
}

/** The time until a new tab of the extension's `file` shows `selector`. */
async function timeToShow(app: App, file: string, selector: string): Promise<number> {
  const times: number[] = [];
  for (let i = 0; i < 7; i++) {
    const page = await app.context.newPage();
    const began = performance.now();
    await page.goto(`chrome-extension://${app.id}/${file}`, { waitUntil: 'commit' });
    await page.evaluate(async (wanted) => {
      while (!document.querySelector(wanted)) await new Promise(requestAnimationFrame);
    }, selector);
    times.push(performance.now() - began);
    await page.close();
  }
  return median(times);
}

export async function benchCore(): Promise<void> {
  const [app, model, site] = await Promise.all([App.launch(), startModel(), startSite({ '/': counterPage })]);
  try {
    const page = await app.open(site.url());
    const tab = await app.tabId(page);
    const bareMemory = await extensionMemory(app);
    await app.configure(model, { limits: { ...defaultSettings.limits, steps: steps + 1 } });

    const gaps = [await clickGaps(app, model, tab)];
    const memory = await extensionMemory(app);
    while (gaps.length < runs) gaps.push(await clickGaps(app, model, tab));
    const [first, ...later] = model.requests;
    const stable = later.filter((request, i) => extendsRequest(request, model.requests[i] ?? request)).length;
    const counted = await page.locator('#count').textContent();
    if (!first || counted !== `${steps * runs} clicks`) throw new Error(`The page counted ${counted}.`);

    const plain: number[] = [];
    for (let i = 0; i < 21; i++) {
      const began = performance.now();
      await page.getByRole('button', { name: 'Add' }).click();
      plain.push(performance.now() - began);
    }
    const around = (step: number): number => median(gaps.flatMap((run) => run.slice(step - 3, step + 2)));
    const click = median(gaps.flat());
    const [panel, bare] = [
      await timeToShow(app, 'panel.html', 'textarea'),
      await timeToShow(app, 'manifest.json', 'pre'),
    ];

    heading('The core');
    figure('System prompt and tools, first request', `${prefixTokens(first)} tokens`, 'target: at most 1,700');
    figure('Requests that start with the one before', `${stable} of ${later.length}`);
    figure(
      'Reply to next request, a click',
      ms(click),
      `${ratio(click, median(plain))} a bare Playwright click (${ms(median(plain))})`,
    );
    figure('The same at step 100', ms(around(100)), `${ratio(around(100), around(5))} step 5; target: at most 1.5x`);
    figure('Opening the panel, to its composer', ms(panel), `${ratio(panel, bare)} a page of plain text`);
    figure(
      'Extension process after 100 steps, private memory',
      megabytes(memory),
      `${megabytes(bareMemory)} just after install; aim: under 100 MB`,
    );
  } finally {
    await Promise.all([app.close(), model.close(), site.close()]);
  }
}
