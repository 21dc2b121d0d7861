// Runs every Go fuzz target in turn, as `go test -fuzz` takes only one.
import { execFileSync, spawnSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { runScript } from './lib/cli.ts';
import { projectDir } from './lib/paths.ts';

const inProject = { cwd: projectDir, encoding: 'utf8', maxBuffer: 1 << 28 } as const;

/** `go test -list` prints a package's targets, and then its name. */
function targets(): Array<{ name: string; pkg: string }> {
  const listing = execFileSync('go', ['test', '-list', '^Fuzz', './...'], inProject);
  return [...listing.matchAll(/((?:^Fuzz\w+\n)+)ok\s+(\S+)/gm)].flatMap(([, names = '', pkg = '']) =>
    names
      .trim()
      .split('\n')
      .map((name) => ({ name, pkg })),
  );
}

await runScript(async () => {
  const { values } = parseArgs({
    options: {
      time: { type: 'string', default: '30s' },
      only: { type: 'string', default: '' },
      parallel: { type: 'string', default: '1' },
    },
  });
  const chosen = targets().filter(({ name }) => new RegExp(values.only, 'i').test(name));
  if (chosen.length === 0) throw new Error(`No target matches “${values.only}”. Leave --only out to run them all.`);
  const failed: string[] = [];
  for (const { name, pkg } of chosen) {
    // By default, Go spends up to a minute shortening each input that reaches new code, and tries nothing else meanwhile.
    const args = `test ${pkg} -run ^$ -fuzz ^${name}$ -fuzztime ${values.time} -parallel ${values.parallel} -fuzzminimizetime 20x`;
    const { status, stdout, stderr } = spawnSync('go', args.split(' '), inProject);
    const inputs = Number([...stdout.matchAll(/execs: (\d+)/g)].at(-1)?.[1] ?? 0);
    console.log(`${name.padEnd(16)}${inputs.toLocaleString('en').padStart(12)} inputs  ${pkg}`);
    if (status === 0) continue;
    failed.push(name);
    console.error(stdout.replace(/^fuzz: .*\n/gm, '') + stderr);
  }
  if (failed.length > 0) throw new Error(`${failed.join(', ')} failed. Keep each input that is named above as a seed.`);
});
