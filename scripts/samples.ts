// Uses the built product as a person would, and keeps all that it stored in testdata/stored/<version>.
import { existsSync } from 'node:fs';
import { cp, mkdir, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import manifest from '../package.json' with { type: 'json' };
import { runScript } from './lib/cli.ts';
import { projectDir } from './lib/paths.ts';
import { withPostgres } from './lib/postgres.ts';
import { sampleBrowser } from './samples/browser.ts';
import { sampleGateway } from './samples/gateway.ts';
import { policy } from './samples/policy.ts';

async function refuseOwnPaths(folder: string): Promise<void> {
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    const text = entry.isFile() ? await readFile(path, 'utf8') : '';
    const own = [projectDir, `${tmpdir()}/`, `${homedir()}/`].find((each) => text.includes(each));
    if (own) throw new Error(`${relative(folder, path)} names ${own}, a path of this computer. Nothing was kept.`);
  }
}

await runScript(async () => {
  const target = join(projectDir, 'testdata/stored', manifest.version);
  if (existsSync(target)) {
    throw new Error(
      `${relative(projectDir, target)} exists. If ${manifest.version} has been released, raise the version in package.json; if not, delete that folder.`,
    );
  }
  const folder = await mkdtemp(join(tmpdir(), 'outrigger-samples-'));
  try {
    await Promise.all(['exports', 'gateway'].map((part) => mkdir(join(folder, part))));
    await sampleBrowser(folder);
    await withPostgres(() => sampleGateway(join(folder, 'gateway')));
    await writeFile(join(folder, 'policy.json'), `${JSON.stringify(policy, null, 2)}\n`);
    await writeFile(join(folder, 'written'), new Date().toISOString());
    await refuseOwnPaths(folder);
    await cp(folder, target, { recursive: true });
    console.log(`Wrote ${relative(projectDir, target)}`);
  } finally {
    await rm(folder, { recursive: true });
  }
});
