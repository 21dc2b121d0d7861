// The extension's storage as files that a person can read: browser/<database>.jsonl and browser/pages.json.
// A database's first line is its schema. Each other line is a record, whose bytes are given as json, text or base64.
import { isUtf8 } from 'node:buffer';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { Page } from '@playwright/test';

interface Schema {
  version: number;
  stores: Array<{ name: string; keyPath: string | null; indexes: Record<string, string> }>;
}

/** It has either a plain `value` or bytes, which are a Blob's if they have a `type`. */
interface Row {
  store: string;
  key: string;
  type?: string;
  value?: unknown;
  base64?: string;
}

const jsonField = ',"json":';

function lineOf({ base64, ...row }: Row): string {
  const bytes = Buffer.from(base64 ?? '', 'base64');
  const text = bytes.toString();
  if (base64 === undefined || !isUtf8(bytes) || /[^\P{Cc}\n]/u.test(text)) return JSON.stringify({ ...row, base64 });
  // The JSON goes in as it is, so that its bytes are kept.
  const isJson = row.store === 'records' && /^\{.*\}$/.test(text);
  return isJson ? `${JSON.stringify(row).slice(0, -1)}${jsonField}${text}}` : JSON.stringify({ ...row, text });
}

function rowOf(line: string): Row {
  const { json, text, ...row } = JSON.parse(line);
  const content = json ? line.slice(line.indexOf(jsonField) + jsonField.length, -1) : text;
  return content === undefined ? row : { ...row, base64: Buffer.from(content).toString('base64') };
}

/** Reads a database in one transaction, and so gives what a crash at that moment would leave. */
export function readDatabase(page: Page, name: string): Promise<{ schema: Schema; rows: Row[] }> {
  return page.evaluate(async (name) => {
    const opening = indexedDB.open(name);
    await new Promise((resolve) => opening.addEventListener('success', resolve));
    const reading = opening.result.transaction([...opening.result.objectStoreNames]);
    const stores = [...reading.objectStoreNames].map((each) => reading.objectStore(each));
    const schema = {
      version: opening.result.version,
      stores: stores.map((store) => ({
        name: store.name,
        keyPath: store.keyPath as string | null,
        indexes: Object.fromEntries([...store.indexNames].map((each) => [each, store.index(each).keyPath as string])),
      })),
    };
    const requests = stores.map((store) => ({ store: store.name, keys: store.getAllKeys(), values: store.getAll() }));
    await new Promise((resolve) => reading.addEventListener('complete', resolve));
    opening.result.close();
    const rows = [];
    for (const { store, keys, values } of requests) {
      for (const [at, value] of values.result.entries()) {
        const row = { store, key: String(keys.result[at]), type: value instanceof Blob ? value.type : undefined };
        const bytes = value instanceof Blob ? new Uint8Array(await value.arrayBuffer()) : value;
        const binary = bytes instanceof Uint8Array && Array.from(bytes, (byte) => String.fromCharCode(byte));
        rows.push(binary ? { ...row, base64: btoa(binary.join('')) } : { ...row, value });
      }
    }
    return { schema, rows };
  }, name);
}

function writeDatabase(page: Page, name: string, schema: Schema, rows: Row[]): Promise<void> {
  return page.evaluate(
    async ([name, { version, stores }, rows]) => {
      const opening = indexedDB.open(name, version);
      opening.addEventListener('upgradeneeded', () => {
        for (const { name, keyPath, indexes } of stores) {
          const store = opening.result.createObjectStore(name, { keyPath });
          for (const [index, path] of Object.entries(indexes)) store.createIndex(index, path);
        }
      });
      await new Promise((resolve) => opening.addEventListener('success', resolve));
      const writing = opening.result.transaction([...opening.result.objectStoreNames], 'readwrite');
      for (const { store, key, type, value, base64 } of rows) {
        const bytes = Uint8Array.from(atob(base64 ?? ''), (character) => character.charCodeAt(0));
        const target = writing.objectStore(store);
        const stored = value ?? (type === undefined ? bytes : new Blob([bytes], { type }));
        target.put(stored, target.keyPath ? undefined : key);
      }
      await new Promise((resolve) => writing.addEventListener('complete', resolve));
      opening.result.close();
    },
    [name, schema, rows] as const,
  );
}

const keysDatabase = 'outrigger-keys';

/**
 * Has the extension seal its secrets under the key of the stored samples, since its own cannot be copied out.
 * wasm/store/storetest has it too.
 */
export function plantSampleKey(page: Page): Promise<void> {
  return page.evaluate(async (name) => {
    const bytes = new TextEncoder().encode('the key of the stored samples...');
    const key = await crypto.subtle.importKey('raw', bytes, 'AES-GCM', false, ['encrypt', 'decrypt']);
    const opening = indexedDB.open(name, 1);
    opening.addEventListener('upgradeneeded', () => opening.result.createObjectStore('keys'));
    await new Promise((resolve) => opening.addEventListener('success', resolve));
    const writing = opening.result.transaction('keys', 'readwrite');
    writing.objectStore('keys').put(key, 'sealing');
    await new Promise((resolve) => writing.addEventListener('complete', resolve));
    opening.result.close();
  }, keysDatabase);
}

/** Writes all that the extension keeps on disk into a folder. `page` is one of the extension's. */
export async function saveStorage(page: Page, folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  for (const { name = '' } of await page.evaluate(() => indexedDB.databases())) {
    const { schema, rows } = await readDatabase(page, name);
    await writeFile(join(folder, `${name}.jsonl`), [JSON.stringify(schema), ...rows.map(lineOf), ''].join('\n'));
  }
  const pages = await page.evaluate(async () => ({
    local: await chrome.storage.local.get(null),
    localStorage: { ...localStorage },
  }));
  await writeFile(join(folder, 'pages.json'), `${JSON.stringify(pages, null, 2)}\n`);
}

/** Puts a saved folder into an extension whose core does not run, and has never run. */
export async function loadStorage(page: Page, folder: string): Promise<void> {
  for (const file of (await readdir(folder)).filter((name) => name.endsWith('.jsonl'))) {
    const [schema = '', ...lines] = (await readFile(join(folder, file), 'utf8')).trimEnd().split('\n');
    const name = basename(file, '.jsonl');
    await (name === keysDatabase
      ? plantSampleKey(page)
      : writeDatabase(page, name, JSON.parse(schema), lines.map(rowOf)));
  }
  await page.evaluate(
    (pages) => {
      Object.assign(localStorage, pages.localStorage);
      return chrome.storage.local.set(pages.local);
    },
    JSON.parse(await readFile(join(folder, 'pages.json'), 'utf8')),
  );
}

/** The text of a file in the extension's file store. */
export function storedFileText(page: Page, id: string): Promise<string> {
  return page.evaluate(async (id) => {
    const opening = indexedDB.open('outrigger');
    await new Promise((resolve) => opening.addEventListener('success', resolve));
    const reading = opening.result.transaction('files').objectStore('files').get(id);
    await new Promise((resolve) => reading.addEventListener('success', resolve));
    opening.result.close();
    return reading.result.text();
  }, id);
}
