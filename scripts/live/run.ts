import { randomUUID } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { App } from '../../tests/support/app.ts';
import { runToEnd, storedEvents } from '../../tests/support/follow.ts';
import { startSite } from '../../tests/support/site.ts';
import { projectDir } from '../lib/paths.ts';
import { type Options, readOptions, usage } from './options.ts';
import type { Task } from './tasks.ts';

const journalDir = join(projectDir, '.cache/live');
const columns = ['steps', 'calls', 'input', 'cached', 'output', 'seconds'] as const;

type Result = Record<(typeof columns)[number], number> & { passed: boolean; ending: string };

async function attempt(app: App, task: Task): Promise<Result> {
  const site = await startSite(task.routes);
  // Without a listener, Playwright would dismiss a dialog before the model saw it.
  const page = (await app.open(site.url())).on('dialog', () => {});
  try {
    const chat = randomUUID();
    const text = typeof task.request === 'string' ? task.request : task.request(site);
    const began = performance.now();
    // No task needs an approval, so whatever asks for one has strayed.
    const { status, items, last } = await runToEnd(app, { chat, text, tab: await app.tabId(page) }, 'deny');
    const seconds = (performance.now() - began) / 1000;
    await writeFile(join(journalDir, `${task.name}.json`), JSON.stringify(await storedEvents(app, chat), null, 2));
    const answer = items.findLast(({ reply }) => reply?.final)?.reply?.text ?? '';
    const problem = items.findLast((item) => item.problem)?.problem;
    return {
      ...last.usage,
      steps: last.usage.requests ?? 0,
      calls: items.filter(({ step }) => step).length,
      seconds,
      passed: !page.isClosed() && (await task.passed({ site, page, answer })),
      ending: problem ? `${status}: ${problem.message.en}` : status,
    };
  } finally {
    const opened = app.context.pages().filter((other) => other !== app.control);
    await Promise.all([site.close(), ...opened.map((other) => other.close())]);
  }
}

function printRow(task: string, verdict: string, cells: ReadonlyArray<string | number>, ending = ''): void {
  const figures = cells.map((cell) => (typeof cell === 'number' ? cell.toFixed(0) : cell).padStart(8));
  console.log(`${task.padEnd(10)}${verdict.padEnd(9)}${figures.join('')}  ${ending}`.trimEnd());
}

async function runAll({ settings, host, tasks }: Options): Promise<boolean> {
  await mkdir(journalDir, { recursive: true });
  // The last such switch wins. Whatever the model asks for, only its endpoint and the fixtures resolve.
  const app = await App.launch({ args: [`--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE ${host}`] });
  try {
    await app.call('saveSettings', settings);
    console.log(`${settings.model.name} at ${host}. A step is a request; input, cached and output are tokens.\n`);
    printRow('task', 'result', columns, 'run');
    const results: Result[] = [];
    for (const task of tasks) {
      const result = await attempt(app, task);
      results.push(result);
      const cells = columns.map((column) => result[column]);
      printRow(task.name, result.passed ? 'pass' : 'FAIL', cells, result.ending);
    }
    const passed = results.filter((result) => result.passed).length;
    const totals = columns.map((column) => results.reduce((sum, result) => sum + result[column], 0));
    printRow('total', `${passed} of ${results.length}`, totals);
    console.log(`\nThe journals are in ${journalDir}.`);
    return passed === results.length;
  } finally {
    await app.close();
  }
}

let options: Options;
try {
  options = readOptions();
} catch (error) {
  console.error(`${(error as Error).message}\n\n${usage}`);
  process.exit(2);
}
process.exitCode = (await runAll(options)) ? 0 : 1;
