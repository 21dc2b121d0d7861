// All that the extension has anywhere, found by asking the browser and not the extension.
import type { App } from './app.ts';
import { readDatabase } from './storage.ts';

export interface Entry {
  /** A database and its store, or another area's name. */
  place: string;
  key: string;
  text: string;
}

function outsideDatabases(app: App): Promise<Entry[]> {
  return app.control.evaluate(async () => {
    const entries: Entry[] = [];
    const areas = {
      local: await chrome.storage.local.get(null),
      session: await chrome.storage.session.get(null),
      sync: await chrome.storage.sync.get(null),
      page: { ...localStorage },
      notifications: await chrome.notifications.getAll(),
      groups: await chrome.tabGroups.query({}),
      alarms: await chrome.alarms.getAll(),
      rules: await chrome.declarativeNetRequest.getSessionRules(),
    };
    for (const [place, area] of Object.entries(areas)) {
      for (const [key, value] of Object.entries(area)) entries.push({ place, key, text: JSON.stringify(value) });
    }
    // That one is a copy of the extension's own module, as module-copy.spec.ts checks.
    for (const name of (await caches.keys()).filter((name) => name !== 'core')) {
      for (const response of await (await caches.open(name)).matchAll()) {
        entries.push({ place: 'cache', key: response.url, text: await response.text() });
      }
    }
    const folders = [await navigator.storage.getDirectory()];
    for (const folder of folders) {
      for await (const [key, handle] of folder as unknown as AsyncIterable<[string, FileSystemHandle]>) {
        if (handle instanceof FileSystemDirectoryHandle) folders.push(handle);
        const text = handle instanceof FileSystemFileHandle ? await (await handle.getFile()).text() : '';
        entries.push({ place: 'opfs', key, text });
      }
    }
    return entries;
  });
}

export async function everything(app: App): Promise<Entry[]> {
  const entries = await outsideDatabases(app);
  for (const { name = '' } of await app.control.evaluate(() => indexedDB.databases())) {
    for (const { store, key, value = '', base64 = '' } of (await readDatabase(app.control, name)).rows) {
      entries.push({ place: `${name}/${store}`, key, text: JSON.stringify(value) + Buffer.from(base64, 'base64') });
    }
  }
  return entries;
}

/** Where a text is, by the place and the first word of each key. */
export function placesOf(entries: Entry[], sought: string): string[] {
  const holding = entries.filter(({ key, text }) => `${key} ${text}`.toLowerCase().includes(sought.toLowerCase()));
  const named = ({ place, key }: Entry): string =>
    /records|local|session|page|notifications/.test(place) ? `${place} ${key.split(/[/:]/)[0]}` : place;
  return [...new Set(holding.map(named))].sort();
}
