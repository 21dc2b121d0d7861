// Where the test bed's programs and libraries are kept, and how they get there.
import { execFile, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { projectDir } from '../scripts/lib/paths.ts';

export const run = promisify(execFile);

// Gitea refuses to run as root, and the user that stands in may not be able to reach the project's folder.
const isRoot = process.getuid?.() === 0;
export const standIn = isRoot ? { uid: 65534, gid: 65534 } : undefined;
export const cacheDir = isRoot ? '/var/cache/outrigger-testbed' : join(projectDir, '.cache/testbed');

export const needsMicromamba =
  "The test bed's Gitea and Django need micromamba on the PATH, which installs them from conda-forge.";

export const hasMicromamba = (): boolean => spawnSync('micromamba', ['--version']).status === 0;

/** Installs conda-forge's `packages` once, lets `finish` add to them, and returns their folder. */
export async function installPrograms(
  name: string,
  packages: string[],
  finish?: (prefix: string) => Promise<unknown>,
): Promise<string> {
  const prefix = join(cacheDir, name);
  const stamp = join(prefix, 'installed');
  if (existsSync(stamp)) return prefix;
  if (!hasMicromamba()) throw new Error(needsMicromamba);
  console.log(`Installing ${name} in ${cacheDir}`);
  await rm(prefix, { recursive: true, force: true });
  await run('micromamba', ['create', '-qy', '-p', prefix, '-c', 'conda-forge', ...packages]);
  await finish?.(prefix);
  await writeFile(stamp, '');
  return prefix;
}
