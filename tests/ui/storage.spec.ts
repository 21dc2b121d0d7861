import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { kindOf, type Place } from '../../extension/storage/kinds.ts';
import { projectDir } from '../../scripts/lib/paths.ts';
import { withFile } from '../../scripts/samples/stage.ts';
import { saveClubWorkflow } from '../support/batch.ts';
import { everything, placesOf } from '../support/everything.ts';
import { expect, test } from '../support/fixtures.ts';
import { audit } from './audit.ts';
import { Panel } from './panel.ts';

const read = (...path: string[]) => readFileSync(join(projectDir, ...path), 'utf8');

test('every kind of record, and all that any release has stored, is of a kind that settings show', () => {
  // The core's tests refuse a key that is not in this list.
  const listed = read('wasm/store/storetest/memory.go').match(/var Kinds = \[\]string\{([^}]+)/)[1];
  const entries = [...listed.matchAll(/"(.+?)"/g)].map(([, key]) => ['outrigger/records', key]);
  for (const version of readdirSync(join(projectDir, 'testdata/stored'))) {
    const folder = join('testdata/stored', version, 'browser');
    for (const file of readdirSync(join(projectDir, folder)).filter((name) => name.endsWith('.jsonl'))) {
      const rows = read(folder, file)
        .trimEnd()
        .split('\n')
        .slice(1)
        .map((line) => JSON.parse(line));
      entries.push(...rows.map(({ store, key }) => [`${basename(file, '.jsonl')}/${store}`, key]));
    }
    const { local, localStorage: page } = JSON.parse(read(folder, 'pages.json'));
    for (const [place, area] of Object.entries({ local, page }))
      entries.push(...Object.keys(area).map((key) => [place, key]));
  }
  entries.push(['outrigger/records', 'unheard-of/1'], ['outrigger/unheard-of', '1']);
  expect(entries.filter(([place, key]) => !kindOf(place as Place, key))).toEqual(entries.slice(-2));
});

test('once the “always” permissions are cleared, the same call asks again @long', async ({ app, model, site }) => {
  const [home, other] = [await site({ '/': 'Home' }), await site({ '/': 'Next door' })];
  const page = await app.open(home.url());
  const panel = await Panel.open(app);
  async function goNextDoor() {
    await page.goto(home.url());
    other.requests.length = 0;
    model.script({ calls: [['manage_tab', { action: 'navigate', url: other.url() }]] }, 'Over.');
    await panel.send('Go next door');
  }
  await goNextDoor();
  await panel.button('Always allow').click();
  await panel.answered('Over.');
  await panel.button('New chat').click();
  await goNextDoor();
  await panel.answered('Over.');
  expect(page.url()).toBe(other.url());

  const options = await app.openOptions('storage');
  const grant = options.locator('#permissions').getByRole('listitem').filter({ hasText: other.host });
  await expect(grant).toHaveCount(1);
  await options.getByRole('button', { name: 'Clear: “Always” permissions' }).click();
  await options.getByRole('dialog').getByRole('button', { name: 'Clear', exact: true }).click();
  await expect(grant).toHaveCount(0);

  await panel.button('New chat').click();
  await goNextDoor();
  await expect(panel.log.getByRole('group', { name: 'Approval' })).toContainText(other.host);
  await panel.button('Deny').click();
  await panel.answered('Over.');
  expect([page.url(), other.requests]).toEqual([home.url(), []]);
});

test('settings show each kind by its size, and clear that kind alone @long', async ({ launch, model, site }) => {
  const app = await launch();
  await app.configure(model);
  const shop = await site({ '/': '<p>Open' });
  const put = (name: string, text: string, use) => withFile({ app } as never, name, text, use);
  await app.call('saveMemory', { id: 'm', type: 'fact', category: 'preference', content: 'zqmemory', importance: 1 });
  await app.call('saveSkill', { text: '---\nname: tea\ndescription: Tea.\n---\n\nzqskill\n' });
  await app.call('saveSignIn', {
    info: { id: 's', name: 'shop', site: 'https://shop.test', user: 'ada' },
    password: 'sample-password',
  });
  await saveClubWorkflow(app, shop);
  const [{ ref }] = (await app.call('listWorkflows', {})).list;
  await app.call('addWatch', {
    id: 'w',
    name: 'zqwatch',
    url: shop.url(),
    condition: { kind: 'changes' },
    timing: { repeat: 'hours', every: 6 },
  });
  await app.call('saveCollection', { id: 'c', name: 'Handbook' });
  await put('a.md', 'zqknowledge', (text) => app.call('addDocument', { collection: 'c', text }));
  await put('b.txt', 'zqworkspace', (file) => app.call('uploadFile', { path: 'b.txt', file }));
  await app.call('exportMemory', {});
  model.script('zqinbox', { calls: [['preview_ui', { action: 'preview', html: '<p>zqprototype' }]] }, 'Drawn.');
  await app.call('addSchedule', {
    id: 'later',
    task: { prompt: 'zqschedule' },
    timing: { repeat: 'once', at: Date.UTC(2100, 0, 1) },
    sites: '',
  });
  await app.call('runSchedule', { id: 'later', chat: 'run' });
  await expect.poll(async () => (await app.call('listInbox', {})).entries).toHaveLength(1);
  const panel = await Panel.open(app);
  const buffer = Buffer.concat([Buffer.from('zqfile'), Buffer.alloc(30 << 10)]);
  await panel.page.locator('[type=file]').first().setInputFiles({ name: 'big.bin', mimeType: '', buffer });
  await panel.send('zqsaid');
  await panel.answered('Drawn.');
  await panel.message.fill('zqdraft');
  await app.call('runWorkflow', {
    chat: 'batch',
    id: 'b',
    workflow: ref,
    passes: [{ full_name: 'Ada', code: 'zqkey' }],
    key: 'code',
  });
  await expect.poll(async () => (await app.call('listKeys', { workflow: ref, text: '' })).total).toBe(1);
  await app.call('shelveChat', { chat: 'batch', shelf: 'deleted' });

  const options = await app.openOptions();
  await options.getByRole('link', { name: 'Storage' }).click();
  const clearButton = (name: string) => options.getByRole('button', { name: `Clear: ${name}`, exact: true });
  const row = (name: string) => options.getByRole('listitem').filter({ has: clearButton(name) });
  await expect(row('Chats’ files')).toContainText('30 KB');
  await expect(row('Workspace files')).toContainText('11 B');
  await audit(options, 'storage', '#storage');
  const stored = await everything(app);
  const outside = ['groups', 'notifications', 'alarms', 'rules'];
  expect(stored.filter(({ place, key }) => !outside.includes(place) && !kindOf(place as Place, key))).toEqual([]);

  const steps = [
    ['Leftover files', 'zqmemory', 'outrigger/files'],
    ['Chats’ files', 'zqfile', 'outrigger/files'],
    ['Prototypes', 'zqprototype', 'outrigger-prototypes/prototypes'],
    ['Unsent messages', 'zqdraft', 'local draft'],
    ['Recent input and searches', 'zqsaid', 'local recentInput'],
    ['What was sent to models', 'zqsaid', 'outrigger/records sent'],
    ['Token counts', 'input', 'outrigger/records usage'],
    ['Workspace files'],
    ['Workspace trash', 'zqworkspace', 'outrigger-files/contents'],
    ['Knowledge base', 'zqknowledge', 'outrigger/records knowledge'],
    ['Memory', 'zqmemory', 'outrigger-files/contents'],
    ['Skills', 'zqskill', 'outrigger-files/contents'],
    ['Deleted chats', 'zqkey', 'outrigger/records event'],
    ['Keys that workflows have sent', 'zqkey', 'outrigger/records once'],
    ['Workflows', 'full_name', 'outrigger-files/contents'],
    ['Schedules', 'zqschedule', 'outrigger/records schedules'],
    ['Watches', 'zqwatch', 'outrigger/records watches'],
    ['Audit trail', 'scripted', 'outrigger/records audit'],
    ['Inbox', 'zqinbox', 'outrigger/records inbox'],
    ['Chats', 'zqsaid', 'outrigger/records event'],
    ['Settings, keys and sign-ins', model.baseUrl, 'outrigger/records settings'],
  ];
  const dialog = options.getByRole('dialog');
  for (const [name, marker, place] of steps) {
    const moves = name === 'Workspace files';
    // Nothing that was cleared before has taken this with it.
    if (!moves) expect(placesOf(await everything(app), marker), name).toContain(place);
    await clearButton(name).click();
    await expect(dialog).toContainText(moves ? 'can be restored' : 'cannot be undone');
    if (name.startsWith('Keys')) await expect(dialog).toContainText('submit the same thing again');
    await dialog.getByRole('button', { name: 'Clear', exact: true }).click();
    await expect(dialog).toBeHidden();
    if (moves) await expect(row(name)).toContainText(/files0 B/);
    else expect(placesOf(await everything(app), marker), name).not.toContain(place);
    if (name === 'Unsent messages') await expect(panel.message).toHaveValue('');
  }
  const left = await everything(app);
  expect(steps.flatMap(([, marker]) => (marker?.startsWith('zq') ? placesOf(left, marker) : []))).toEqual([]);
  expect((await app.call('listSignIns', {})).list).toEqual([]);
});
