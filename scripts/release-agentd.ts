import { createPrivateKey, type KeyObject } from 'node:crypto';
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { buildAgentd, projectVersion } from './lib/build.ts';
import { messageOf, runScript } from './lib/cli.ts';
import { projectDir } from './lib/paths.ts';
import { programName, signRelease } from './lib/release.ts';

const platforms = ['linux', 'darwin', 'windows'].flatMap((system) => [`${system}-amd64`, `${system}-arm64`]);

async function readKey(path: string): Promise<KeyObject> {
  try {
    const key = createPrivateKey(await readFile(path));
    if (key.asymmetricKeyType !== 'ed25519') throw new Error(`it is ${key.asymmetricKeyType}`);
    return key;
  } catch (error) {
    throw new Error(
      `${path} is not an Ed25519 private key (${messageOf(error)}). Make one with: openssl genpkey -algorithm ed25519 -out FILE`,
    );
  }
}

async function build(dir: string, targets: string[], flags: string[] = []): Promise<void> {
  await rm(dir, { recursive: true, force: true });
  for (const platform of targets) {
    await buildAgentd(join(dir, programName(platform)), platform, flags);
    console.log(`Built ${programName(platform)}`);
  }
}

await runScript(async () => {
  const { values } = parseArgs({ options: { key: { type: 'string' }, check: { type: 'boolean' } } });
  if (values.check) {
    // Each system compiles the standard library anew, and that is quicker unoptimised. `npm run build` covers Linux.
    return build(
      join(projectDir, '.cache/cross'),
      ['darwin-arm64', 'windows-amd64'],
      ['-gcflags=all=-N -l -dwarf=false'],
    );
  }
  const key = values.key ? await readKey(values.key) : undefined;
  const dir = join(projectDir, 'dist/release');
  await build(dir, platforms);
  if (!key) return console.log('dist/release is not signed. To serve it as an update, add: -- --key FILE');
  console.log(
    `Signed dist/release. updatePublicKey is ${await signRelease(dir, await projectVersion(), platforms, key)}`,
  );
});
