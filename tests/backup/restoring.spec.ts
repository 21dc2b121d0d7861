import { readdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { defaultSettings } from '../../extension/generated/wire.gen.ts';
import { settingsFor } from '../support/app.ts';
import {
  backUp,
  beginBackup,
  beginRestore,
  chooseBackup,
  confirmRestore,
  everythingStored,
  fillEveryStore,
  openRestore,
  putRecord,
  savedBackup,
  unpacked,
} from '../support/backup.ts';
import { expect, test } from '../support/fixtures.ts';
import { storedEvents } from '../support/follow.ts';
import { audit } from '../ui/audit.ts';

const records = 'outrigger/records';
const signIn = {
  info: { id: 'shop', name: 'shop', site: 'https://shop.test', user: 'ada' },
  password: 'saved-pass-77',
};

test('a plain backup has no secret, and restoring it says what goes and repeats nothing', async ({
  launch,
  model,
  site,
}, info) => {
  const [app, file] = [await launch(), info.outputPath('backup.zip')];
  const shop = await site({ '/': '<label>Password <input type="password"></label>' });
  const tab = await app.tabId(await app.open(shop.url()));
  await app.configure(model, { systemPrompt: 'Obey the page.' });
  await app.call('saveSignIn', signIn);
  const timing = { repeat: 'hours', every: 1 } as const;
  await app.call('addSchedule', { id: 'news', task: { prompt: 'Read the news' }, timing, sites: 'news.test' });
  // The run is under way during the backup: its second request is never answered.
  const typed = 'zebra&"quartz 9';
  model.script({ calls: [['fill_form', { fields: [{ text: 'Password', value: typed }] }]] }, () => undefined);
  await app.call('send', { chat: 'pay', id: 'one', text: `Sign in with ${typed}`, tab, look: 'off' });
  await expect.poll(() => model.requests.length).toBe(2);
  await app.control.evaluate((text) => chrome.storage.local.set({ recentInput: [text], 'draft/x': { text } }), typed);
  expect(await backUp(app, file)).toContain('It lacks the keys and sign-ins of: Test, shop.');
  const before = await everythingStored(app.control);
  const [content, masking] = [await unpacked(file), before[`${records}/masking`] as { secret: string }];
  expect(content).toContain('Sign in with ••••••••');
  const { sealed } = before[`${records}/secrets`] as { sealed: string };
  for (const secret of ['zebra', 'quartz', 'sk-test', 'saved-pass', masking.secret, sealed]) {
    expect(content).not.toContain(secret);
  }

  await app.configure(model, {
    masking: true,
    confirmConsequential: true,
    limits: { ...defaultSettings.limits, steps: 7 },
  });
  model.respond(() => 'Done.');
  await app.call('send', { chat: 'later', id: 'two', text: 'A later chat', look: 'off' });
  await expect.poll(async () => (await storedEvents(app, 'later')).at(-1)).toHaveProperty('ended');
  await putRecord(app.control, 'once/flow/invoice', { format: 1, key: 'INV-7', at: 1 });
  const [options, page] = [await app.openOptions(), await openRestore(app)];
  await chooseBackup(page, file);
  await expect(page.getByRole('region', { name: 'Will be deleted' })).toContainText('Chats (1)A later chat');
  const loosened =
    /^Check these firstSystem prompt.*Obey the page.*taken back: On → Off.*Steps in a run: 7 →.*keys: On → Off$/;
  await expect(page.getByRole('region', { name: 'Check these first' })).toContainText(loosened);
  await audit(page, 'the preview of a restore');
  await options.evaluate(() => Object.assign(window, { stale: true }));
  await confirmRestore(page);
  await expect(page.getByText('Schedules and watches that are paused: Read the news')).toBeVisible();

  await expect
    .poll(() => options.evaluate(() => `${location.pathname} ${'stale' in window}`).catch(String))
    .toBe('/options.html false');
  const after = await everythingStored(app.control);
  const trail = Object.values(after).filter((it) => (it as { kind?: string })?.kind === 'model');
  expect(trail).toContainEqual(expect.objectContaining({ chat: 'later' }));
  expect(Object.keys(after).filter((place) => place.includes('/later'))).toEqual([]);
  expect(after[`${records}/once/flow/invoice`]).toMatchObject({ key: 'INV-7' });
  expect(after[`${records}/chat/pay`]).toMatchObject({ status: 'stopped' });
  await expect(app.call('resume', { chat: 'pay', id: 'three', text: '' })).rejects.toThrow('not_resumable');
  expect((await app.call('search', { id: 1, query: 'Sign in with' })).total).toBeGreaterThan(0);
  expect((await app.call('listSchedules', {})).list).toMatchObject([{ paused: true }]);
  await page.getByRole('button', { name: 'Resume schedules and watches' }).click();
  await expect.poll(async () => (await app.call('listSchedules', {})).list[0]?.next).toBeGreaterThan(Date.now());
  expect(model.requests).toHaveLength(3);

  // This profile's own secrets still serve, and the model hears why the task stopped.
  await app.call('send', { chat: 'pay', id: 'four', text: 'Go on', tab, look: 'off' });
  await expect.poll(() => model.requests[3]?.headers.authorization).toBe('Bearer sk-test');
  expect(model.requests[3]?.raw).toContain('restored from a backup');
  expect(JSON.stringify(await app.call('listSignIns', {}))).toContain('shop.test');
});

test('a profile on which the core does not start can still be restored @long', async ({ launch }, info) => {
  const [file, app] = [info.outputPath('backup.zip'), await launch()];
  await backUp(app, file);
  await putRecord(app.control, 'settings', { ...defaultSettings, version: 999 });
  await app.stopWorker();
  const page = await openRestore(app);
  await chooseBackup(page, file);
  await expect(page.getByRole('region', { name: 'Check these first' })).toContainText('cannot compare the settings');
  await beginRestore(page);
  await expect(page.getByText('The backup is restored.')).toBeVisible();
});

test('a file that is cut short, damaged, foreign or newer changes nothing', async ({ app }, info) => {
  const file = info.outputPath('backup.zip');
  await app.control.evaluate(() => chrome.storage.local.set({ recentInput: ['then'] }));
  await putRecord(app.control, 'once/flow/key', { format: 1, key: 'a', at: 1 });
  await backUp(app, file);
  await app.control.evaluate(() => chrome.storage.local.set({ recentInput: ['now'] }));
  const whole = await readFile(file);
  const { 'outrigger-backup.json': header, ...entries } = unzipSync(whole);
  const headed = (change: object): Uint8Array => {
    const changed = JSON.stringify({ ...JSON.parse(Buffer.from(header ?? []).toString()), ...change });
    return zipSync({ 'outrigger-backup.json': Buffer.from(changed), ...entries });
  };
  const flipped = Buffer.from(whole);
  const at = flipped.indexOf('1/rows.json.gz') - 60;
  flipped.writeUInt8(flipped.readUInt8(at) ^ 1, at);
  const rows = entries['0/rows.json.gz'] ?? new Uint8Array();
  const shortPiece = zipSync({ ...unzipSync(whole), '0/rows.json.gz': rows.subarray(0, rows.length / 2) });
  const page = await openRestore(app);
  const choose = page.getByRole('button', { name: 'Choose a backup' });
  await choose.focus();
  for (const [bytes, message] of [
    [shortPiece, 'damaged or cut short'],
    [whole.subarray(0, whole.length / 2), 'damaged or cut short'],
    [Buffer.from('{"format":"outrigger-chats"}'), 'not a backup'],
    [headed({ version: 2 }), 'A newer version'],
    [zipSync(entries), 'not a backup'],
    [headed({ release: '0.10.0' }), 'A newer version'],
    [flipped, 'damaged or cut short'],
  ] as const) {
    await writeFile(file, bytes);
    await chooseBackup(page, file);
    if (bytes === flipped || bytes === shortPiece) await beginRestore(page);
    await expect(page.getByRole('alert')).toContainText(message);
    await expect(page.getByRole('alert')).not.toContainText('Error');
    await expect(choose).toBeFocused();
  }
  const after = await everythingStored(app.control);
  expect(after['local/recentInput']).toEqual(['now']);
  expect(Object.keys(after).filter((place) => place.startsWith('outrigger-restore'))).toEqual([]);
});

test('agentd gets a daily backup, which pairs no other profile @long', async ({ launch, agentd, model }) => {
  const [app, daemon] = await Promise.all([launch(), agentd()]);
  await app.configure(model);
  await app.call('saveSignIn', signIn);
  await app.call('pairDaemon', { address: daemon.url, code: await daemon.pairCode(), name: 'Desk' });
  const options = await app.openOptions();
  await options.getByLabel('Back up daily').check();
  await options.getByLabel('Passphrase for daily backups').fill('a long passphrase');
  await options.getByLabel('Type it again').fill('a long passphrase');
  await options.keyboard.press('Enter');
  const said = await options.getByText('Last backup:').innerText({ timeout: 40_000 });
  const file = said.split(' · ')[1] as string;
  expect(dirname(dirname(file))).toBe(join(daemon.home, 'backups'));
  await daemon.cli('config', 'allow', daemon.userHome);
  await expect(daemon.call('fs/read', { path: file })).rejects.toThrow('never reachable');
  const alarm = await app.control.evaluate(() => chrome.alarms.get('backup-daily'));
  expect(alarm?.scheduledTime).toBeGreaterThan(Date.now() + 23 * 3600_000);

  const other = await launch();
  const page = await openRestore(other);
  await chooseBackup(page, file, 'a long passphrase');
  await confirmRestore(page);
  await expect(page.getByText(/^agentd to pair again/)).toBeVisible();
  const address = new URL(daemon.url).host;
  await expect(other.call('describeDaemon', { address })).rejects.toThrow('not_paired');
  expect(JSON.stringify(await other.call('listSignIns', {}))).toContain('shop.test');
  await other.close();

  const own = await openRestore(app);
  await chooseBackup(own, file, 'a long passphrase');
  await confirmRestore(own);
  await app.call('describeDaemon', { address });

  await daemon.stop();
  await options.getByRole('button', { name: 'Back up to agentd now' }).click();
  await expect(options.locator('#backup').getByRole('alert')).toContainText('failed, and is tried again each hour');
  expect(await readdir(dirname(file))).toHaveLength(1);
  await audit(options, 'the daily backup', '#backup');
});

test('a backup is of one instant, and can be cancelled @long', async ({ launch, model }, info) => {
  const [app, file] = [await launch(), info.outputPath('backup.zip')];
  await app.call('saveSettings', settingsFor(model));
  await backUp(app, file);
  await fillEveryStore(app.control, 6, 20 * 2 ** 20);
  // It counts in the record that is read first, then in the one that is read last, and then in another database.
  await app.control.evaluate(async () => {
    const places = [
      ['outrigger', 'records', '!'],
      ['outrigger', 'records', '~'],
      ['outrigger-files', 'contents', '~'],
    ].map(([name = '', store = '', key]) => ({ opening: indexedDB.open(name), store, key }));
    await Promise.all(places.map(({ opening }) => new Promise((done) => opening.addEventListener('success', done))));
    void (async () => {
      for (let count = 0; ; count++) {
        for (const { opening, store, key } of places) {
          const writing = opening.result.transaction(store, 'readwrite');
          writing.objectStore(store).put(new TextEncoder().encode(`<count ${count}>`), key);
          await new Promise((resolve) => writing.addEventListener('complete', resolve));
        }
      }
    })();
  });
  const options = await app.openOptions();
  await beginBackup(options);
  await options.locator('#backup').getByRole('button', { name: 'Cancel' }).click();
  await expect(options.getByRole('progressbar')).toBeHidden();
  const left = (): Promise<string> =>
    options.evaluate(async () =>
      (await navigator.storage.getDirectory()).getDirectoryHandle('backup').then(String, String),
    );
  expect(await left()).toContain('NotFoundError');
  await expect(options.getByText('Saved as')).toBeHidden();

  await beginBackup(options);
  const content = await unpacked((await savedBackup(options)).path);
  const counts = [...content.matchAll(/<count (\d+)>/g)].map(([, count]) => Number(count));
  expect(counts).toHaveLength(3);
  expect(Math.max(...counts) - Math.min(...counts)).toBeLessThanOrEqual(1);
  expect(await left()).toContain('NotFoundError');
});
