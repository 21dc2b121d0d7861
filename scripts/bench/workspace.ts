import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Agentd } from '../../tests/support/agentd.ts';
import { App } from '../../tests/support/app.ts';
import { startModel } from '../../tests/support/model.ts';
import { WorkspaceView } from '../../tests/ui/workspace.ts';
import { figure, heading, median, ms, ratio } from './report.ts';

const sizes = [1000, 50_000];
const sizeInBrowser = 200;
const frames = 240;
/** At 60 frames a second, a longer gap means that one was missed. */
const lateMillis = 25;

/** Scrolls by `step` pixels each frame, and returns the gaps between frames and how many had rows missing. */
async function scroll(
  tree: HTMLElement,
  [count, step]: readonly [number, number],
): Promise<{ gaps: number[]; blank: number }> {
  const gaps: number[] = [];
  const { left, top, bottom } = tree.getBoundingClientRect();
  let [blank, last] = [0, await new Promise(requestAnimationFrame)];
  while (gaps.length < count) {
    tree.scrollTop = (tree.scrollTop + step) % (tree.scrollHeight - tree.clientHeight);
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
    if ([top + 8, bottom - 8].some((y) => !document.elementFromPoint(left + 100, y)?.closest('[role=treeitem]')))
      blank++;
  }
  return { gaps, blank };
}

function fill(parent: string, size: number): string {
  const folder = join(parent, String(size));
  mkdirSync(folder, { recursive: true });
  for (let n = 0; n < size; n++) writeFileSync(join(folder, `report ${n}.txt`), '');
  return folder;
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** Opens the first or the last folder of the top one. */
async function timeOpening(view: WorkspaceView, size: number, key: 'Home' | 'End'): Promise<number> {
  const shows = (name: string): Promise<unknown> =>
    view.page.waitForFunction((label) => document.querySelector(`[role=treeitem] [title="${label}"]`), name);
  const openings: number[] = [];
  for (let round = 0; round < 3; round++) {
    await view.tree.press('Backspace');
    await shows(String(size));
    await view.press(key);
    openings.push(await timed(() => view.press('Enter').then(() => shows('report 0.txt'))));
  }
  return median(openings);
}

/** Drops a folder into the browser's own workspace, and opens it. */
async function benchInBrowser(app: App, folder: string): Promise<void> {
  heading(`The workspace view, on the browser's own folder of ${sizeInBrowser} files`);
  const view = await WorkspaceView.over(app);
  const row = view.row(String(sizeInBrowser));
  figure('Uploading it', ms(await timed(() => view.drop([folder]).then(() => row.waitFor({ timeout: 600_000 })))));
  figure('Opening it', ms(await timeOpening(view, sizeInBrowser, 'Home')));
  await view.page.close();
}

export async function benchWorkspace(): Promise<void> {
  const [app, model, agentd] = await Promise.all([App.launch(), startModel(), Agentd.launch()]);
  try {
    for (const size of sizes) fill(agentd.workspace, size);
    await app.configure(model);
    await benchInBrowser(app, fill(agentd.userHome, sizeInBrowser));
    const view = await WorkspaceView.over(app, agentd);
    await view.page.setViewportSize({ width: 400, height: 900 });
    const session = await app.context.newCDPSession(view.page);
    await session.send('Performance.enable', { timeDomain: 'threadTicks' });
    const spent = async (): Promise<number> => {
      const { metrics } = await session.send('Performance.getMetrics');
      return 1000 * (metrics.find(({ name }) => name === 'TaskDuration')?.value ?? Number.NaN);
    };
    const baselines = new Map<string, number>();
    for (const size of sizes) {
      heading(`The workspace view, on agentd's folder of ${size} files`);
      figure('Opening it', ms(await timeOpening(view, size, size === sizes[0] ? 'Home' : 'End')));
      for (const [name, step] of [
        ['A fast wheel', 100],
        ['The scrollbar, all rows new', 7001],
      ] as const) {
        const before = await spent();
        const { gaps, blank } = await view.tree.evaluate(scroll, [frames, step] as const);
        const each = ((await spent()) - before) / frames;
        const baseline = baselines.get(name) ?? each;
        baselines.set(name, baseline);
        figure(
          `${name}: processor time a frame`,
          `${each.toFixed(1)} ms`,
          `${ratio(each, baseline)} that of ${sizes[0]} files`,
        );
        figure(
          `${name}: late frames`,
          `${gaps.filter((gap) => gap > lateMillis).length} of ${frames}`,
          `${blank} with rows missing`,
        );
      }
      figure('Rows in the page', String(await view.tree.getByRole('treeitem').count()));
    }
  } finally {
    await Promise.all([app.close(), model.close(), agentd.close()]);
  }
}
