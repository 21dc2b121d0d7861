import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import type { App } from './app.ts';
import { storedEvents } from './follow.ts';

/** The text of each file that a chat's calls made, by name. */
export async function madeFiles(app: App, chat: string): Promise<Record<string, string>> {
  const files = (await storedEvents(app, chat)).flatMap(({ result }) => result?.made ?? []);
  return app.control.evaluate(async (files) => {
    const settled = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const database = await settled(indexedDB.open('outrigger'));
    const texts: Record<string, string> = {};
    for (const { id, name } of files)
      texts[name] = await (await settled<Blob>(database.transaction('files').objectStore('files').get(id))).text();
    database.close();
    return texts;
  }, files);
}

/** The text of Chrome's latest download, once that is complete. */
export async function savedByChrome(app: App): Promise<string> {
  const latest = async () =>
    (await app.control.evaluate(() => chrome.downloads.search({ orderBy: ['-startTime'], limit: 1 })))[0];
  await expect.poll(async () => (await latest())?.state).toBe('complete');
  return readFile((await latest())?.filename ?? '', 'utf8');
}
