import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { defaultSettings } from '../../extension/generated/wire.gen.ts';
import { databases } from '../../extension/storage/inventory.ts';
import { projectDir } from '../../scripts/lib/paths.ts';
import { type App, settingsFor } from '../support/app.ts';
import {
  backUp,
  beginRestore,
  chooseBackup,
  confirmRestore,
  everythingStored,
  fillEveryStore,
  openRestore,
} from '../support/backup.ts';
import { expect, test } from '../support/fixtures.ts';

const passphrase = 'correct horse 电池';
/** More than one entry of the archive holds. */
const large = 4.5 * 2 ** 20;

/** Sealed secrets differ by their key. A restore's own database stays for some minutes. */
async function comparable(app: App): Promise<Record<string, unknown>> {
  const apart = /^(outrigger-keys\/|outrigger-restore\/|outrigger\/records\/secrets$)/;
  return Object.fromEntries(
    Object.entries(await everythingStored(app.control)).filter(([place]) => !apart.test(place)),
  );
}

/** A first backup opens every database, so that there is each to fill. */
async function withEveryDatabase(app: App, scratch: string, settings = defaultSettings): Promise<void> {
  await app.call('saveSettings', settings);
  await app.call('saveMemory', { id: 'tea', type: 'fact', category: 'preference', content: 'Tea', importance: 8 });
  await backUp(app, scratch);
}

test('the inventory names every database that the code opens', () => {
  const sources = ['extension', 'wasm/host'].flatMap((folder) =>
    readdirSync(join(projectDir, folder), { recursive: true, encoding: 'utf8' })
      .filter((file) => /\.(tsx?|go)$/.test(file))
      .map((file) => ({ file, text: readFileSync(join(projectDir, folder, file), 'utf8') })),
  );
  const opening = /(?:openDB(?:<\w+>)?\(|indexedDB\.open\(|indexeddb\.NewFS\([^,]*, )['"]?([\w-]+)/g;
  const passing = sources.filter(({ file }) => !/^backup.(stage|scratch)\.ts$/.test(file));
  const opened = new Set(passing.flatMap(({ text }) => [...text.matchAll(opening)].map(([, name]) => name)));
  expect([...opened].sort()).toEqual(Object.keys(databases).sort());
  // A backup holds nothing of these.
  expect(passing.filter(({ text }) => /storage\.getDirectory|storage\.sync/.test(text))).toEqual([]);
  // Nor of Cache Storage, where only the extension's own module is kept.
  const caching = passing.filter(({ text }) => /caches\.open/.test(text));
  expect(caching.map(({ file }) => file)).toEqual([join('worker', 'core-module.ts')]);
});

for (const [seed, secret, tag] of [
  [1, passphrase, ''],
  [2, undefined, ' @long'],
  [3, passphrase, ' @long'],
] as const) {
  test(`seed ${seed}: whatever is in any store comes back in a fresh profile${tag}`, async ({
    launch,
    model,
  }, info) => {
    const [file, first] = [info.outputPath('backup.zip'), await launch()];
    await withEveryDatabase(first, file, settingsFor(model));
    await fillEveryStore(first.control, seed, large);
    await backUp(first, file, secret);
    const before = await comparable(first);
    for (const [name, stores] of Object.entries(databases).filter(([name]) => name !== 'outrigger-keys')) {
      for (const store of stores) expect(Object.keys(before).join('\n')).toContain(`${name}/${store}/`);
    }
    await first.close();

    const second = await launch();
    const panel = await second.openPanel();
    const opened = second.context.waitForEvent('page');
    await panel.getByRole('button', { name: 'Restore a backup' }).click();
    const page = await opened;
    await panel.close();
    if (secret) {
      await chooseBackup(page, file, 'not the passphrase');
      await expect(page.getByRole('alert')).toContainText('does not open this backup');
      await page.getByRole('button', { name: 'Cancel' }).click();
    }
    await chooseBackup(page, file, secret);
    await confirmRestore(page);
    const masking = secret ? {} : { 'outrigger/records/masking': expect.anything() };
    expect(await comparable(second)).toEqual({ ...before, ...masking });

    await second.call('send', { chat: 'new', id: 'one', text: 'Hello', look: 'off' });
    await expect.poll(() => model.requests.length).toBe(1);
    expect(model.requests[0]?.headers.authorization).toBe(secret && 'Bearer sk-test');
  });
}

/** Resolves when the restore has got that far. It then cannot end, as the store that it fills last is kept busy. */
function stallAt(page: Page, share: number): Promise<void> {
  return page.evaluate(async (share) => {
    const opening = indexedDB.open('outrigger');
    await new Promise((resolve) => opening.addEventListener('success', resolve));
    const channel = new BroadcastChannel('restoring');
    await new Promise((resolve) => channel.addEventListener('message', ({ data }) => data >= share && resolve(0)));
    const files = opening.result.transaction('files', 'readwrite').objectStore('files');
    void (async () => {
      for (;;) await new Promise((resolve) => files.count().addEventListener('success', resolve));
    })();
  }, share);
}

interface Cut {
  /** Resolves when the browser is to be killed. */
  reached(app: App, page: Page): Promise<unknown>;
  leaves: Array<'old' | 'new'>;
}

const cuts: Record<string, Cut> = {
  'in mid-restore': { reached: (app) => stallAt(app.control, 0.01), leaves: ['new'] },
  'while the file is checked @long': {
    reached: (_, page) => page.getByText('Checking the backup').waitFor(),
    leaves: ['old', 'new'],
  },
  'as the old data is cleared @long': { reached: (app) => stallAt(app.control, 0), leaves: ['new'] },
  'near the end @long': { reached: (app) => stallAt(app.control, 0.9), leaves: ['new'] },
  'just after the end @long': { reached: (_, page) => page.getByText('is restored').waitFor(), leaves: ['new'] },
};

for (const [title, { reached, leaves }] of Object.entries(cuts)) {
  test(`the old data or the new is whole after a kill ${title}`, async ({ launch }, info) => {
    const [file, profile] = [info.outputPath('backup.zip'), info.outputPath('profile')];
    let app = await launch({ profile });
    await withEveryDatabase(app, file);
    await fillEveryStore(app.control, 4, title.endsWith('@long') ? large : 1000);
    await backUp(app, file);
    const fresh = await comparable(app);
    await fillEveryStore(app.control, 5, 1000);
    const states = { new: fresh, old: await comparable(app) };
    // Chrome writes localStorage late, or when it closes. A kill before then would lose it with no restore at all.
    if (leaves.includes('old')) app = await app.close().then(() => launch({ profile }));
    const page = await openRestore(app);
    await chooseBackup(page, file);
    await Promise.all([reached(app, page), beginRestore(page)]);
    await app.kill();

    const next = await launch({ profile });
    await next.call('listSchedules', {});
    const found = await comparable(next);
    const state = 'local/draft/5' in found ? 'old' : 'new';
    expect(leaves).toContain(state);
    expect(found).toEqual(states[state]);
  });
}
