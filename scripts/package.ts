import { createPrivateKey, type KeyObject } from 'node:crypto';
import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { parseArgs } from 'node:util';
import { zipSync } from 'fflate';
import { buildExtension, buildProgram, programSources, projectVersion, vocabularyModule } from './lib/build.ts';
import { messageOf, runScript } from './lib/cli.ts';
import { goParts, notices, npmParts } from './lib/licences.ts';
import { modelDataPackage } from './lib/model-data.ts';
import { packForNpm } from './lib/npm-packages.ts';
import { extensionDir, projectDir } from './lib/paths.ts';
import { permissionReasons } from './lib/permission-reasons.ts';
import { programName, sha256Of, signRelease } from './lib/release.ts';
import { writeListing } from './store/listing.ts';

const allPlatforms = ['linux', 'darwin', 'windows'].flatMap((system) => [`${system}-amd64`, `${system}-arm64`]);
const releaseDir = join(projectDir, 'dist/release');
const noticesName = 'THIRD-PARTY-LICENSES.txt';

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

function readPlatforms(listed: string): string[] {
  const platforms = listed
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);
  if (platforms.length > 0 && platforms.every((platform) => allPlatforms.includes(platform))) return platforms;
  throw new Error(`--platforms cannot be "${listed}". List some of ${allPlatforms.join(', ')}.`);
}

async function packageExtension(version: string): Promise<void> {
  await buildExtension();
  const files: Record<string, Uint8Array> = {};
  for (const entry of await readdir(extensionDir, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile()) files[relative(extensionDir, path).replaceAll('\\', '/')] = await readFile(path);
  }
  const manifest = JSON.parse(String(files['manifest.json']));
  if (manifest.version !== version) {
    throw new Error(`The manifest has version ${manifest.version} and package.json ${version}. Make them the same.`);
  }
  const data = [await vocabularyModule(), await modelDataPackage()];
  const parts = [...(await npmParts()), ...(await goParts(['./wasm'], ['js-wasm'])), ...data];
  files.LICENSE = await readFile(join(projectDir, 'LICENSE'));
  files[noticesName] = Buffer.from(await notices(parts));
  files['PERMISSIONS.txt'] = Buffer.from(await permissionReasons(manifest));
  await writeFile(join(releaseDir, `outrigger-${version}.zip`), zipSync(files));
}

async function packagePrograms(platforms: string[]): Promise<void> {
  for (const platform of platforms) {
    for (const program of ['agentd', 'gateway'] as const) {
      await buildProgram(program, join(releaseDir, programName(platform, program)), platform);
    }
    console.log(`Built agentd and the gateway for ${platform}`);
  }
  await writeFile(join(releaseDir, 'LICENSE'), await readFile(join(projectDir, 'LICENSE')));
  await writeFile(
    join(releaseDir, noticesName),
    await notices(await goParts(Object.values(programSources), platforms)),
  );
}

async function writeChecksums(): Promise<void> {
  const lines = (await readdir(releaseDir))
    .sort()
    .map(async (name) => `${await sha256Of(join(releaseDir, name))}  ${name}\n`);
  await writeFile(join(releaseDir, 'SHA256SUMS'), (await Promise.all(lines)).join(''));
}

await runScript(async () => {
  const { values } = parseArgs({ options: { key: { type: 'string' }, platforms: { type: 'string' } } });
  const platforms = readPlatforms(values.platforms ?? allPlatforms.join());
  const key = values.key ? await readKey(values.key) : undefined;
  const version = await projectVersion();
  await rm(releaseDir, { recursive: true, force: true });
  await mkdir(releaseDir, { recursive: true });
  await packageExtension(version);
  await packagePrograms(platforms);
  await packForNpm(releaseDir, version, platforms, noticesName);
  const publicKey = key && (await signRelease(releaseDir, version, platforms, key));
  await writeChecksums();
  await writeListing(join(releaseDir, 'store'), extensionDir);
  console.log(
    publicKey
      ? `Wrote and signed dist/release. updatePublicKey is ${publicKey}`
      : 'Wrote dist/release, unsigned. To serve it as an update for agentd, add: -- --key FILE',
  );
});
