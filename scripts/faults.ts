// The fault campaign: interruptions at seeded points of runs, judged by the fixture servers and the journal.
import { spawnSync } from 'node:child_process';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { applies, faultNames, scriptOf, workloadNames } from '../tests/faults/campaign.ts';
import { Finding, findingKinds } from '../tests/faults/judge.ts';
import { Stage } from '../tests/faults/stage.ts';
import { Trial } from '../tests/faults/trial.ts';
import { messageOf, runScript } from './lib/cli.ts';
import { projectDir } from './lib/paths.ts';

const panic = 'Go panic';
const panicShare = 0.15;
/** So many runs in a row that nothing strikes mean that the campaign itself is broken. */
const maxBarrenRuns = 5;

const struck: Array<{ workload: string; fault: string }> = [];
const failures: Array<{ kind: string; text: string }> = [];

function wholeNumber(name: string, text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new Error(`--${name} takes a whole number, not “${text}”.`);
  return Number(text);
}

/** Nothing outside can make the core panic, so these run in Go, on the same engine. */
function strikeNatively(seed: number, count: number): void {
  const args = `test ./wasm/app -v -count 1 -run TestPanicsAtSeededPoints -panics ${count} -seed ${seed}`;
  const { status, stdout, stderr, error } = spawnSync('go', args.split(' '), { cwd: projectDir, encoding: 'utf8' });
  if (error) throw error;
  for (const [, workload = '', times] of stdout.matchAll(/struck (\w+) (\d+) times/g))
    struck.push(...Array(Number(times)).fill({ workload, fault: panic }));
  const kind = findingKinds.find((each) => stdout.includes(each)) ?? 'other';
  if (status !== 0) failures.push({ kind, text: `${stdout}${stderr}  Replay: go ${args}` });
}

async function report(trial: Trial, seed: number, run: number, error: unknown): Promise<void> {
  const script = scriptOf(seed, run);
  const file = join(projectDir, `test-results/faults/${seed}-${run}.json`);
  await mkdir(join(file, '..'), { recursive: true });
  await writeFile(file, JSON.stringify({ script, journal: trial.journal }, null, 1));
  const text = `Run ${run} (${script.workload}): ${messageOf(error)}\n  Journal: ${file}\n  Replay: npm run faults -- --seed ${seed} --run ${run}`;
  failures.push({ kind: error instanceof Finding ? error.kind : 'other', text });
  console.error(text);
}

/** Plays runs in `jobs` browsers until `count` faults have struck, or else only the run numbered `only`. */
async function strikeInBrowsers(seed: number, count: number, jobs: number, only?: number): Promise<number> {
  let [runs, left, barren] = [0, count, 0];
  let ending = false;
  // Playwright takes this signal and closes its browsers, which would only be replaced.
  process.once('SIGTERM', () => {
    ending = true;
  });
  const more = () => !ending && (only === undefined ? left > 0 && barren < maxBarrenRuns : runs === 0);
  async function playOnOneStage(): Promise<void> {
    const stage = new Stage();
    try {
      await stage.open();
      // A run that failed may have left the browser in any state.
      for (let sound = true; sound && more(); ) {
        const script = scriptOf(seed, only ?? runs);
        const strikes = script.strikes.slice(0, left);
        const trial = new Trial(stage, { ...script, strikes });
        [runs, left] = [runs + 1, left - strikes.length];
        await trial.play().catch((error) => {
          sound = false;
          return report(trial, seed, script.run, error);
        });
        left += strikes.length - trial.struck.length;
        barren = trial.struck.length > 0 ? 0 : barren + 1;
        struck.push(...trial.struck.map((fault) => ({ workload: script.workload, fault })));
        console.log(`Run ${script.run} (${script.workload}): ${trial.struck.join(', ')}. ${struck.length} so far.`);
      }
    } finally {
      await stage.close();
    }
  }
  await Promise.all(
    Array.from({ length: only === undefined ? jobs : 1 }, async () => {
      while (more()) await playOnOneStage();
    }),
  );
  if (barren >= maxBarrenRuns) failures.push({ kind: 'other', text: `Nothing struck ${barren} runs in a row.` });
  return runs;
}

function printTable(): void {
  const count = (fault: string, workload: string) =>
    struck.filter((each) => [each.fault, 'All'].includes(fault) && [each.workload, 'All'].includes(workload)).length;
  const columns = [...workloadNames, 'All'];
  const row = (name: string, cells: Array<string | number>) =>
    console.log(`| ${name.padEnd(14)} | ${cells.map((cell) => String(cell).padStart(8)).join(' | ')} |`);
  console.log();
  row('Fault', columns);
  for (const fault of faultNames)
    row(fault, [...workloadNames.map((each) => (applies(fault, each) ? count(fault, each) : '')), count(fault, 'All')]);
  for (const fault of [panic, 'All'])
    row(
      fault,
      columns.map((each) => count(fault, each)),
    );
}

await runScript(async () => {
  const { values } = parseArgs({
    options: {
      seed: { type: 'string', default: '1' },
      count: { type: 'string', default: '1000' },
      jobs: { type: 'string', default: '2' },
      run: { type: 'string' },
    },
  });
  const [seed, count] = [wholeNumber('seed', values.seed), wholeNumber('count', values.count)];
  const jobs = Math.max(wholeNumber('jobs', values.jobs), 1);
  const only = values.run === undefined ? undefined : wholeNumber('run', values.run);
  const panics = only === undefined ? Math.round(count * panicShare) : 0;
  if (panics > 0) strikeNatively(seed, panics);
  const runs = await strikeInBrowsers(seed, count - panics, jobs, only);
  printTable();
  console.log(
    `\nSeed ${seed}. Panics ran natively in Go, and the rest in ${runs} runs in the browser. Runs that failed:`,
  );
  for (const kind of [...findingKinds, 'other'])
    console.log(`  ${kind}: ${failures.filter((each) => each.kind === kind).length}`);
  if (failures.length > 0) throw new Error(failures.map(({ text }) => text).join('\n\n'));
});
