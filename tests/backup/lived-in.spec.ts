// Backing up, restoring, deleting and clearing, one after the other on a profile that has been used.

import { defaultSettings } from '../../extension/generated/wire.gen.ts';
import { kindOf, type Place } from '../../extension/storage/kinds.ts';
import { withFile } from '../../scripts/samples/stage.ts';
import { backUp, chooseBackup, confirmRestore, openRestore, unpacked } from '../support/backup.ts';
import { saveClubWorkflow } from '../support/batch.ts';
import { everything, placesOf } from '../support/everything.ts';
import { expect, test } from '../support/policy.ts';
import { Panel } from '../ui/panel.ts';

const [password, passphrase] = ['Marram*77*dune*kelp*dulse*wrack*oarweed', 'a long passphrase'];
const skill = (body: string): string => `---\nname: tea\ndescription: Tea.\n---\n\n${body}\n`;

test('a used profile moves to a fresh one, where it goes on and can be deleted @long', async ({
  launch,
  model,
  site,
}, info) => {
  const [plain, sealed, old] = [info.outputPath('plain.zip'), info.outputPath('sealed.zip'), await launch()];
  const basic = Buffer.from(`ada:${password}`).toString('base64');
  const shop = await site({ '/': '<label>Password <input type="password"></label>' });
  await old.configure(model);
  await old.call('saveMemory', { id: 'm', type: 'fact', category: 'preference', content: 'Likes tea', importance: 8 });
  await old.call('saveSkill', { text: skill('zqfirst') });
  await old.call('saveSkill', { text: skill('Second'), replace: true });
  await saveClubWorkflow(old, shop);
  const [{ ref }] = (await old.call('listWorkflows', {})).list;
  const flow = await old.call('readWorkflow', ref);
  await old.call('saveWorkflow', { ...flow, text: flow.text.replace('Recorded name', 'Another name') });
  await old.call('addSchedule', {
    id: 's',
    task: { prompt: 'News' },
    timing: { repeat: 'hours', every: 6 },
    sites: '',
  });
  const put = (name: string, text: string, use) => withFile({ app: old } as never, name, text, use);
  await old.call('saveCollection', { id: 'c', name: 'Handbook' });
  await put('a.md', 'Boil the kettle', (text) => old.call('addDocument', { collection: 'c', text }));
  for (const path of ['kept.txt', 'binned.txt'])
    await put(path, `zq${path}`, (file) => old.call('uploadFile', { path, file }));
  await old.call('trashFile', { daemon: '', request: { path: 'binned.txt' } });
  await old.open(shop.url());
  const first = await Panel.open(old);
  await first.send('An old matter');
  await first.answered('OK');
  await first.command('Archive this chat');
  await first.button('New chat').click();
  model.script({ calls: [['fill_form', { fields: [{ text: 'Password', value: password }] }]] }, `Sent Basic ${basic}`);
  const buffer = Buffer.from('zqattached');
  await first.page.locator('[type=file]').first().setInputFiles({ name: 'n.txt', mimeType: 'text/plain', buffer });
  await first.send(`zqdoomed: sign in to the shop as ada, with ${password}`);
  await first
    .button(/^Allow/)
    .first()
    .click();
  await first.answered('Sent Basic');
  await first.command('search');
  await first.page.getByRole('searchbox').fill('zqdoomed');
  await first.page.keyboard.press('Enter');
  await backUp(old, plain);
  await backUp(old, sealed, passphrase);
  const content = await unpacked(plain);
  expect(content).toContain('as ada, with ••••••••');
  for (const secret of ['Marram', basic.slice(8, 24)]) expect(content.includes(secret), secret).toBe(false);
  await old.close();

  const app = await launch();
  const panel = new Panel(await app.openPanel());
  const opened = app.context.waitForEvent('page');
  await panel.button('Restore a backup').click();
  const page = await opened;
  await chooseBackup(page, plain);
  await expect(page.getByRole('row', { name: /^Chats/ })).toHaveText('Chats20');
  await expect(page.getByRole('row', { name: /^Drafts/ })).toBeHidden();
  await confirmRestore(page);
  await expect(panel.log).toContainText('as ada, with ••••••••');
  await page.reload();
  await chooseBackup(page, sealed, passphrase);
  await confirmRestore(page);
  await expect(panel.log).toContainText(password);
  await panel.page.bringToFront();
  model.script('Gone on.');
  await panel.send('Go on');
  await panel.answered('Gone on.');
  expect(model.requests.at(-1)).toMatchObject({
    headers: { authorization: 'Bearer sk-test' },
    raw: expect.stringMatching(/Likes tea/),
  });
  expect(model.requests.at(-1)?.raw).toContain('zqattached');
  expect((await app.call('listEarlierVersions', { skill: 'browser/tea' })).list).toHaveLength(1);
  const files = (await everything(app)).filter(({ place }) => place === 'outrigger-files/contents');
  const earlier = files.filter(({ key }) => key.startsWith('earlier/'));
  expect(earlier.map(({ place, key }) => kindOf(place as Place, key)).sort()).toEqual(['skills', 'workflows']);

  expect(placesOf(await everything(app), 'zqdoomed')).toContain('outrigger-restore/stage');

  const options = await app.openOptions();
  const settings = { ...defaultSettings, historyTurns: 7, systemPrompt: 'Be brief.' };
  const file = Buffer.from(JSON.stringify({ format: 'outrigger-settings', version: 1, settings }));
  const section = options.locator('.settings-file');
  await section.locator('[type=file]').setInputFiles({ name: 's.json', mimeType: 'application/json', buffer: file });
  await section.getByRole('button', { name: 'Make the ticked changes' }).click();
  await expect(section).toContainText('Settings imported.');

  await panel.page.bringToFront();
  await panel.command('delete this');
  await expect(panel.button('Undo')).toBeVisible();
  await panel.command('manage');
  await panel.page.getByRole('radio', { name: 'Deleted' }).click();
  await panel.page.getByRole('checkbox', { name: 'zqdoomed' }).check();
  await panel.button('Delete for good').click();
  await panel.page.getByRole('dialog').getByRole('button', { name: 'Delete for good' }).click();
  await expect(panel.page.getByRole('dialog')).toBeHidden();
  expect(await panel.button('Undo').count()).toBe(0);
  await options.bringToFront();
  await section.getByRole('button', { name: 'Undo the import' }).click();
  await expect(section).toContainText('The import is undone.');
  const left = await everything(app);
  expect(['zqdoomed', 'zqattached', 'Marram'].flatMap((marker) => placesOf(left, marker))).toEqual([]);

  for (const [name, marker] of [
    ['Skills', 'zqfirst'],
    ['Workflows', 'Recorded name'],
    ['Workspace trash', 'zqbinned'],
  ]) {
    expect(placesOf(await everything(app), marker), name).not.toEqual([]);
    await options.getByRole('button', { name: `Clear: ${name}`, exact: true }).click();
    await options.getByRole('dialog').getByRole('button', { name: 'Clear', exact: true }).click();
    await expect(options.getByRole('dialog')).toBeHidden();
    expect(placesOf(await everything(app), marker), name).toEqual([]);
  }
  expect(placesOf(await everything(app), 'zqkept')).toEqual(['outrigger-files/contents']);
});

test('a restore under a policy changes nothing that is locked, and says so @long', async ({
  app,
  launchManaged,
  model,
}, info) => {
  const file = info.outputPath('backup.zip');
  await backUp(app, file);
  const endpoint = { baseUrl: `${model.baseUrl}/firm`, apiKey: 'sk-firm', models: ['scripted'] };
  const managed = await launchManaged({ endpoint, masking: { enabled: true } });
  const page = await openRestore(managed);
  await chooseBackup(page, file);
  await expect(page.getByRole('region', { name: 'Check these first' })).toContainText('taken back: On → Off');
  await expect(page.getByRole('main')).not.toContainText(/AI provider: |Default model|API keys to enter/);
  await confirmRestore(page);
  await managed.call('send', { chat: 'new', id: 'one', text: 'Call 415-555-2671', look: 'off' });
  await expect.poll(() => model.requests[0]?.headers.authorization).toBe('Bearer sk-firm');
  expect(model.requests[0]?.raw).toContain('Call [PHONE_');
});
