// Runs Go's own benchmarks, for what is measured natively.
import { go } from '../lib/build.ts';
import { figure } from './report.ts';

const goBench = (folder: string, name: string, ...flags: string[]): Promise<string> =>
  go(['test', folder, '-run', '^$', '-bench', name, ...flags]);

/** Runs a benchmark once, and prints the figures that it logs. */
export async function printGoFigures(folder: string, name: string): Promise<void> {
  const logged = await goBench(folder, name, '-v', '-benchtime', '1x');
  for (const [, title = '', value = '', beside] of logged.matchAll(/figure\t(.*)\t(.*)\t(.*)/g)) {
    figure(title, value, beside);
  }
}

/** Runs a benchmark, and returns what gives the milliseconds of each of its parts. */
export async function goTimes(folder: string, name: string): Promise<(part: string) => number> {
  const timed = await goBench(folder, name);
  return (part) => Number(timed.match(`/${part}(?:-\\d+)?\\s+\\d+\\s+(\\d+) ns`)?.[1]) / 1e6;
}
