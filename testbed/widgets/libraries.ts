import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { copyFile, mkdir, mkdtemp, readFile, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { npmCommand } from '../../scripts/lib/npm.ts';
import { cacheDir, run } from '../install.ts';

const testbedDir = join(import.meta.dirname, '..');

/** Installs the libraries of testbed/package.json once, and returns the folder that holds their node_modules. */
export async function installLibraries(): Promise<string> {
  const lock = await readFile(join(testbedDir, 'package-lock.json'));
  const folder = join(cacheDir, `libraries-${createHash('sha256').update(lock).digest('hex').slice(0, 12)}`);
  if (existsSync(folder)) return folder;
  console.log(`Installing the widget libraries in ${cacheDir}`);
  await mkdir(cacheDir, { recursive: true });
  const draft = await mkdtemp(`${folder}-`);
  try {
    for (const file of ['package.json', 'package-lock.json']) await copyFile(join(testbedDir, file), join(draft, file));
    await run(...npmCommand(['ci', '--ignore-scripts', '--no-audit']), { cwd: draft });
    // Another test's worker may have finished first.
    if (!existsSync(folder)) await rename(draft, folder);
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
  return folder;
}
