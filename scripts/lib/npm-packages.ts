// agentd for npm: a launcher, whose optional dependencies each hold one platform's program. npm installs the one that fits.
import { chmod, copyFile, mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { npm } from './npm.ts';
import { projectDir } from './paths.ts';
import { programName } from './release.ts';

/** The launcher and agentd's refusal to update itself name it too. */
const launcher = 'outrigger-agentd';

interface Package {
  manifest: { name: string; [field: string]: unknown };
  /** Where each of its files comes from. */
  files: Record<string, string>;
}

function forPlatform(releaseDir: string, platform: string, notices: string): Package {
  const [os, cpu] = platform.replace('windows', 'win32').replace('amd64', 'x64').split('-');
  return {
    manifest: {
      name: `${launcher}-${os}-${cpu}`,
      description: `The program of ${launcher} for ${os} on ${cpu}.`,
      os: [os],
      cpu: [cpu],
      // Yarn would otherwise keep it in an archive, where it cannot be run.
      preferUnplugged: true,
    },
    files: {
      [os === 'win32' ? 'agentd.exe' : 'agentd']: join(releaseDir, programName(platform)),
      [notices]: join(releaseDir, notices),
    },
  };
}

/** Packs the programs that are in `releaseDir`, and leaves the tarballs beside them. */
export async function packForNpm(
  releaseDir: string,
  version: string,
  platforms: string[],
  notices: string,
): Promise<void> {
  const programs = platforms.map((platform) => forPlatform(releaseDir, platform, notices));
  const main: Package = {
    manifest: {
      name: launcher,
      description: "Outrigger's daemon: files, commands and MCP for the browser agent, and its runs from a terminal.",
      type: 'module',
      bin: { agentd: 'agentd.js' },
      engines: { node: '>=18' },
      optionalDependencies: Object.fromEntries(programs.map(({ manifest }) => [manifest.name, version])),
    },
    files: Object.fromEntries(['agentd.js', 'README.md'].map((name) => [name, join(projectDir, 'scripts/npm', name)])),
  };
  const stage = await mkdtemp(join(tmpdir(), 'outrigger-npm-'));
  try {
    const folders: string[] = [];
    for (const { manifest, files } of [...programs, main]) {
      const folder = join(stage, manifest.name);
      folders.push(folder);
      await mkdir(folder);
      await writeFile(
        join(folder, 'package.json'),
        `${JSON.stringify({ ...manifest, version, license: 'MIT' }, null, 2)}\n`,
      );
      for (const [name, source] of Object.entries({ ...files, LICENSE: join(projectDir, 'LICENSE') })) {
        await copyFile(source, join(folder, name));
        if (name.startsWith('agentd')) await chmod(join(folder, name), 0o755);
      }
    }
    await npm(['pack', '--offline', '--pack-destination', releaseDir, ...folders], stage);
  } finally {
    await rm(stage, { recursive: true });
  }
}
