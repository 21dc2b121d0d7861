import { spawnSync } from 'node:child_process';
import { projectDir } from '../lib/paths.ts';
import { figure, heading, ratio } from './report.ts';

function printFigures(logged: string): void {
  for (const [, name = '', value = '', beside] of logged.matchAll(/figure\t(.*)\t(.*)\t(.*)/g)) {
    figure(name, value, beside);
  }
}

/** The ranker is measured where it is tested, natively, since only there can a catalog hold 300 more tools. */
export async function benchPreselect(): Promise<void> {
  const goTest = (...args: string[]): string => {
    const { stdout, stderr } = spawnSync('go', ['test', './wasm/preselect', ...args], {
      cwd: projectDir,
      encoding: 'utf8',
    });
    if (!/^(ok|--- FAIL)/m.test(stdout ?? '')) throw new Error(`go test did not run.\n${stdout}${stderr}`);
    return stdout;
  };

  heading('Tool preselection, on model-labelled requests');
  printFigures(goTest('-v', '-run', 'TestLabelledRequests'));

  const timed = goTest('-run', '^$', '-bench', 'Suggest');
  const msOf = (name: string): number => Number(timed.match(`/${name}\\S*\\s+\\d+\\s+(\\d+) ns`)?.[1]) / 1e6;
  for (const size of ['short', 'huge']) {
    figure(
      `Ranking with 300 more tools, a ${size} message`,
      `${msOf(size).toFixed(1)} ms`,
      `native; ${ratio(msOf(size), msOf('baseline'))} encoding every tool's schema`,
    );
  }

  heading('Whether a message is about the page, on model-labelled messages');
  printFigures(goTest('-v', '-run', '^$', '-bench', 'AboutPage', '-benchtime', '1x'));
}
