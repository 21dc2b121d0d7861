import { spawnSync } from 'node:child_process';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { go } from '../../scripts/lib/build.ts';
import { shrink } from '../../scripts/lib/shrink/index.ts';

/** Runs the tests of a package as Go links them, and again shrunk as the core is. */
async function expectSameOutcomes(name: string) {
  const [linked, shrunk] = ['linked.wasm', 'shrunk.wasm'].map((file) => test.info().outputPath(file));
  await go(['test', '-c', '-vet=off', '-o', linked, name], { GOOS: 'js', GOARCH: 'wasm' });
  const [before, goRoot, cwd] = await Promise.all([
    readFile(linked),
    go(['env', 'GOROOT']),
    go(['list', '-f', '{{.Dir}}', name]),
  ]);
  const after = shrink(before);
  await writeFile(shrunk, after);
  const outcomes = (module: string) => {
    const args = [
      '--stack-size=8192',
      join(goRoot.trim(), 'lib/wasm/wasm_exec_node.js'),
      module,
      '-test.short',
      '-test.v',
    ];
    const options = { cwd: cwd.trim(), env: { TMPDIR: test.info().outputDir }, maxBuffer: 2 ** 28 };
    const { status, stdout } = spawnSync(process.execPath, args, { ...options, encoding: 'utf8' });
    return { status, tests: stdout.match(/^--- \w+: \w+/gm)?.sort() ?? [] };
  };

  const expected = outcomes(linked);
  expect(expected.tests.filter((line) => line.includes('PASS')).length).toBeGreaterThan(10);
  expect(outcomes(shrunk)).toEqual(expected);
  expect(after.length).toBeLessThan(0.8 * before.length);
}

// Between them they switch goroutines, move stacks, collect garbage, panic, recover and read their own stack traces.
test("Go's tests of sync end the same in a shrunk module", () => expectSameOutcomes('sync'));

for (const name of [
  'runtime',
  'reflect',
  'encoding/json',
  'fmt',
  'math',
  'regexp',
  'strconv',
  'text/template',
  'time',
]) {
  test(`Go's tests of ${name} end the same in a shrunk module @long`, () => expectSameOutcomes(name));
}
