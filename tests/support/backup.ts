// Backs up and restores as a user does, and reads all that the extension stores.
import { copyFile, readFile } from 'node:fs/promises';
import { gunzipSync } from 'node:zlib';
import type { Page } from '@playwright/test';
import { unzipSync } from 'fflate';
import type { App } from './app.ts';

export async function beginBackup(options: Page, passphrase?: string): Promise<void> {
  if (passphrase) {
    await options.getByLabel('Passphrase (optional)', { exact: true }).fill(passphrase);
    await options.getByLabel('Type it again').fill(passphrase);
  }
  await options.getByRole('button', { name: 'Back up everything' }).click();
}

/** Waits for the backup that was begun, and returns what the page says of it. */
export async function savedBackup(options: Page, timeout = 30_000): Promise<{ path: string; said: string }> {
  const ending = options.locator('#backup').locator('[role=alert], [role=status]:has-text("Saved as")');
  const said = await ending.innerText({ timeout });
  const path = /^Saved as (.*) \([\d.]+ \w+\)\./.exec(said)?.[1];
  if (!path) throw new Error(said);
  return { path, said };
}

export async function backUp(app: App, to: string, passphrase?: string): Promise<string> {
  const options = await app.openOptions();
  await beginBackup(options, passphrase);
  const { path, said } = await savedBackup(options);
  await copyFile(path, to);
  await options.close();
  return said;
}

/** All that another program finds in the file. */
export async function unpacked(file: string): Promise<string> {
  const entries = Object.entries(unzipSync(await readFile(file)));
  return entries.map(([name, bytes]) => (name.endsWith('.gz') ? gunzipSync(bytes) : Buffer.from(bytes))).join('\n');
}

export const openRestore = (app: App): Promise<Page> => app.open(`chrome-extension://${app.id}/restore.html`);

export async function chooseBackup(page: Page, file: string, passphrase?: string): Promise<void> {
  await page.locator('[type=file]').setInputFiles(file);
  if (!passphrase) return;
  await page.getByLabel('Passphrase').fill(passphrase);
  await page.keyboard.press('Enter');
}

export function beginRestore(page: Page): Promise<void> {
  return page.getByRole('button', { name: 'Replace and restore' }).click();
}

export async function confirmRestore(page: Page, timeout = 30_000): Promise<void> {
  await beginRestore(page);
  const said = await page.locator('[role=alert], [role=status]:has-text("is restored")').innerText({ timeout });
  if (said !== 'The backup is restored.') throw new Error(said);
}

/**
 * A digest of every value, by where it is stored. It asks the browser what there is, and not the extension's inventory.
 * Records of JSON are given as that.
 */
export function everythingStored(page: Page): Promise<Record<string, unknown>> {
  return page.evaluate(async () => {
    const all: Record<string, unknown> = {};
    for (const { name = '' } of await indexedDB.databases()) {
      const opening = indexedDB.open(name);
      await new Promise((resolve) => opening.addEventListener('success', resolve));
      for (const store of opening.result.objectStoreNames) {
        const reading = opening.result.transaction(store).objectStore(store);
        const [keys, values] = [reading.getAllKeys(), reading.getAll()];
        await new Promise((resolve) => values.addEventListener('success', resolve));
        for (const [at, value] of values.result.entries()) {
          const place = `${name}/${store}/${keys.result[at]}`;
          const bytes = value instanceof Blob ? new Uint8Array(await value.arrayBuffer()) : value;
          all[place] = value instanceof CryptoKey ? 'a key' : value;
          if (!(bytes instanceof Uint8Array)) continue;
          const digest = new Uint32Array(await crypto.subtle.digest('SHA-256', bytes.slice()));
          all[place] = `${value.constructor === Uint8Array ? 'bytes' : `blob ${value.type}`} ${digest.join()}`;
          const text = store === 'records' ? new TextDecoder().decode(bytes) : '';
          if (/^\{"[a-z]+":.*\}$/.test(text)) all[place] = JSON.parse(text);
        }
      }
      opening.result.close();
    }
    for (const [key, value] of Object.entries(await chrome.storage.local.get(null))) all[`local/${key}`] = value;
    for (const [key, value] of Object.entries(localStorage)) all[`localStorage/${key}`] = value;
    return all;
  });
}

/** Adds seeded rows to every object store that there is, and to the pages' storage. `large` is the size of one file in each. */
export function fillEveryStore(page: Page, seed: number, large: number): Promise<void> {
  return page.evaluate(
    async ([seed, large]) => {
      let state = seed;
      const make = {
        below(limit: number): number {
          state = (state * 48_271) % 2_147_483_647;
          return state % limit;
        },
        text(): string {
          const parts = ['a', '/', ' ', '"', '\\', '\n', '茶', '😀', '\0', '..', '__proto__'];
          return Array.from({ length: make.below(12) }, () => parts[make.below(parts.length)]).join('');
        },
        bytes: (length: number) => new Uint8Array(length).map(() => make.below(256)),
      };
      for (const { name = '' } of await indexedDB.databases()) {
        if (name === 'outrigger-keys') continue;
        const opening = indexedDB.open(name);
        await new Promise((resolve) => opening.addEventListener('success', resolve));
        const writing = opening.result.transaction([...opening.result.objectStoreNames], 'readwrite');
        for (const store of [...writing.objectStoreNames].map((each) => writing.objectStore(each))) {
          const sizes = [
            0,
            large,
            ...Array.from({ length: 20 + make.below(40) }, () => make.below(2 ** make.below(17))),
          ];
          for (const [at, size] of sizes.entries()) {
            const key = `${'aez'[make.below(3)]}${seed}${make.text()}${at}`;
            if (store.keyPath) store.put({ [String(store.keyPath)]: key, title: make.text(), html: make.text() });
            else if (store.name === 'info')
              store.put({ Mode: 420, Size: size, ModTime: state * 1e6, Parent: key }, key);
            else if (store.name === 'files')
              store.put(new Blob([make.bytes(size)], { type: at % 2 ? 'a/b' : '' }), key);
            else if (store.name === 'contents' && size >= 2 ** 16) store.put(new Blob([make.bytes(size)]), key);
            else store.put(make.bytes(size), key);
          }
        }
        await new Promise((resolve) => writing.addEventListener('complete', resolve));
        opening.result.close();
      }
      await chrome.storage.local.set({
        [`draft/${seed}`]: { text: make.text() },
        recentInput: [`${seed}${make.text()}`],
      });
      localStorage.recentSearches = JSON.stringify([`${seed}${make.text()}`]);
    },
    [seed, large] as const,
  );
}

export function putRecord(page: Page, key: string, value: object): Promise<void> {
  return page.evaluate(
    async ([key, json]) => {
      const opening = indexedDB.open('outrigger');
      await new Promise((resolve) => opening.addEventListener('success', resolve));
      const writing = opening.result.transaction('records', 'readwrite');
      writing.objectStore('records').put(new TextEncoder().encode(json), key);
      await new Promise((resolve) => writing.addEventListener('complete', resolve));
      opening.result.close();
    },
    [key, JSON.stringify(value)] as const,
  );
}
