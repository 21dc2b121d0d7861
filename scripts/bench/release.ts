import { existsSync } from 'node:fs';
import { mkdtemp, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { run } from '../../testbed/install.ts';
import { npmCommand } from '../lib/npm.ts';
import { projectDir } from '../lib/paths.ts';

const releaseCommit = 'dc95ebd';

/** Builds release 0.1.0 from git once, and returns its extension's folder. */
export async function buildRelease(): Promise<string> {
  const built = join(projectDir, '.cache/release-0.1.0');
  if (existsSync(built)) return built;
  console.log(`Building release 0.1.0 in ${built}`);
  const source = await mkdtemp(`${built}-`);
  try {
    await run('git', ['archive', '-o', join(source, 'source.tar'), releaseCommit], { cwd: projectDir });
    await run('tar', ['-xf', 'source.tar'], { cwd: source });
    await run(...npmCommand(['run', 'build']), { cwd: source });
    await rename(join(source, 'dist/extension'), built);
  } finally {
    await rm(source, { recursive: true, force: true });
  }
  return built;
}
