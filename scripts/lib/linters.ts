import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { projectDir } from './paths.ts';

/** A program and its arguments. */
export type Command = [program: string, ...args: string[]];

// golangci-lint's cache is keyed by content and holds paths, so one that checkouts share reports each other's files.
process.env.GOLANGCI_LINT_CACHE = join(projectDir, '.cache', 'golangci-lint-cache');

export const wasmEnv = { ...process.env, GOOS: 'js', GOARCH: 'wasm' };

const golangciVersion = 'v2.12.2';

export const biome: Command = [process.execPath, join(projectDir, 'node_modules/@biomejs/biome/bin/biome')];
export const tsc: Command = [process.execPath, join(projectDir, 'node_modules/typescript/bin/tsc')];

/** The path of golangci-lint, which is built into .cache on first use. .ci/run puts a ready one there. */
export function installGolangci(): string {
  const folder = join(projectDir, '.cache', `golangci-lint-${golangciVersion}`, 'bin');
  const program = join(folder, process.platform === 'win32' ? 'golangci-lint.exe' : 'golangci-lint');
  if (existsSync(program)) return program;
  console.log(`Installing golangci-lint ${golangciVersion}. This takes a few minutes, once.`);
  const source = `github.com/golangci/golangci-lint/v2/cmd/golangci-lint@${golangciVersion}`;
  const { status } = spawnSync('go', ['install', source], { stdio: 'inherit', env: { ...process.env, GOBIN: folder } });
  if (status !== 0) throw new Error('Could not install golangci-lint. Check that Go 1.26 or later is on the PATH.');
  return program;
}
