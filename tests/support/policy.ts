// A browser under a real Chromium policy file. The file is keyed to the ID of the test's own copy of the build, so no
// other browser is bound by it.
import { createHash, generateKeyPairSync } from 'node:crypto';
import { accessSync, constants, existsSync, mkdirSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { type Policy, portName } from '../../extension/generated/wire.gen.ts';
import { findBrowser } from '../../scripts/lib/find-browser.ts';
import { extensionDir } from '../../scripts/lib/paths.ts';
import type { App, LaunchOptions } from './app.ts';
import { test as base, launch as launchApp } from './fixtures.ts';

export { expect } from './fixtures.ts';

const policyDir =
  process.env.CHROME_POLICY_DIR ??
  (/google-chrome/.test(findBrowser()) ? '/etc/opt/chrome/policies/managed' : '/etc/chromium/policies/managed');

function canWritePolicy(): boolean {
  let folder = policyDir;
  while (!existsSync(folder)) folder = dirname(folder);
  try {
    accessSync(folder, constants.W_OK);
    return process.platform === 'linux';
  } catch {
    return false;
  }
}

/** Writes the file, and returns what removes it together with any folders that had to be made for it. */
function writePolicy(id: string, policy: Partial<Policy>): () => void {
  const file = join(policyDir, `outrigger-test-${id}.json`);
  const made = mkdirSync(policyDir, { recursive: true });
  writeFileSync(file, JSON.stringify({ '3rdparty': { extensions: { [id]: policy } } }));
  const remove = (): void => {
    process.off('exit', remove);
    rmSync(file, { force: true });
    try {
      for (let folder = policyDir; made && folder.startsWith(made); folder = dirname(folder)) rmdirSync(folder);
    } catch {
      // Another test's file is still there.
    }
  };
  process.on('exit', remove);
  return remove;
}

/** Copies the build, with a changed manifest and a key of its own, from which Chrome derives its ID. */
async function copyBuild(folder: string, change: (manifest: object) => object): Promise<string> {
  await cp(extensionDir, folder, { recursive: true });
  const key = generateKeyPairSync('rsa', { modulusLength: 1024 }).publicKey.export({ type: 'spki', format: 'der' });
  const path = join(folder, 'manifest.json');
  const manifest = change(JSON.parse(await readFile(path, 'utf8')));
  await writeFile(path, JSON.stringify({ ...manifest, key: key.toString('base64') }));
  const digits = createHash('sha256').update(key).digest('hex').slice(0, 32);
  return digits.replace(/./g, (digit) => String.fromCharCode(97 + Number.parseInt(digit, 16)));
}

/** Chrome reads an extension's policy only once it has loaded the schema. */
function policyArrives(app: App): Promise<void> {
  return app.control.evaluate(
    (name) =>
      new Promise<void>((resolve) => {
        const port = chrome.runtime.connect({ name });
        port.onMessage.addListener(({ settings }) => {
          if (!settings?.locks?.policy) return;
          port.disconnect();
          resolve();
        });
      }),
    portName,
  );
}

interface Managed {
  /** Launches a copy of the build whose manifest is what `change` makes of it. */
  launchCopy(change: (manifest: object) => object): Promise<App>;
  /** Launches a copy of the build under this policy, and resolves once the core follows it. */
  launchManaged(policy: Partial<Policy>, options?: LaunchOptions): Promise<App>;
}

async function withCopies(use: (launch: Launch) => Promise<void>): Promise<void> {
  const undo: Array<() => unknown> = [];
  try {
    await use(async (change, policy, options) => {
      const extension = await mkdtemp(join(tmpdir(), 'outrigger-copy-'));
      undo.push(() => rm(extension, { recursive: true, force: true }));
      const id = await copyBuild(extension, change);
      if (policy) undo.push(writePolicy(id, policy));
      const app = await launchApp({ ...options, extension });
      undo.push(() => app.close());
      if (policy) await policyArrives(app);
      return app;
    });
  } finally {
    for (const step of undo.reverse()) await Promise.resolve(step()).catch(() => undefined);
  }
}

type Launch = (change: (manifest: object) => object, policy?: Partial<Policy>, options?: LaunchOptions) => Promise<App>;

export const test = base.extend<Managed>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  launchCopy: ({}, use) => withCopies(use),
  // biome-ignore lint/correctness/noEmptyPattern: as above
  launchManaged: async ({}, use, info) => {
    if (!canWritePolicy()) {
      const why = `it needs Linux and write access to ${policyDir}. To run it: sudo install -d -o "$USER" ${policyDir}`;
      if (process.env.CI) throw new Error(`A policy test may not be skipped in CI, and ${why}`);
      console.warn(`Skipped "${info.title}": ${why}`);
      info.skip(true, why);
    }
    await withCopies((launch) => use((policy, options) => launch((manifest) => manifest, policy, options)));
  },
});
