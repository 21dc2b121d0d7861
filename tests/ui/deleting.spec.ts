import type { App } from '../support/app.ts';
import { answerApprovals } from '../support/approvals.ts';
import { everything, placesOf } from '../support/everything.ts';
import type { ToolCall } from '../support/model.ts';
import { expect, test } from '../support/policy.ts';
import { audit } from './audit.ts';
import { Panel } from './panel.ts';

const calling = (...call: ToolCall) => ({ calls: [call] });

async function openOn(app: App, openChat: string) {
  await app.control.evaluate((openChat) => chrome.storage.local.set({ openChat }), openChat);
  return new Panel(await app.openPanel());
}

async function attach(panel: Panel, name: string, text: string) {
  await panel.page
    .locator('[type=file]')
    .first()
    .setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
}

/** Leaves the question open. */
async function askToPurge(panel: Panel, title: string) {
  await expect(panel.button('Undo')).toBeVisible();
  await panel.command('manage');
  await panel.page.getByRole('radio', { name: 'Deleted' }).click();
  await panel.page.getByRole('checkbox', { name: title }).check();
  await panel.button('Delete for good').click();
  const dialog = panel.page.getByRole('dialog');
  return { dialog, confirm: () => dialog.getByRole('button', { name: 'Delete for good' }).click() };
}

/** Each marker, with places where it must be before the chat is deleted. */
const markers = {
  zqmessage: ['outrigger/records event', 'outrigger/records text', 'outrigger/records sent', 'local recentInput'],
  zqtitle: ['outrigger/records chat', 'groups'],
  zqscheduled: ['outrigger/records inbox'],
  zqreasoning: ['outrigger/records event'],
  zqanswer: ['outrigger/records text', 'page recentSearches'],
  zqattached: ['outrigger/files'],
  zqhost: ['outrigger/records audit', 'session sent'],
  zqpath: ['outrigger/records audit'],
  zqpagetext: ['outrigger/records event'],
  zqdownloaded: ['outrigger/files'],
  zqscripted: ['outrigger/files'],
  zqprototype: ['outrigger-prototypes/prototypes'],
  zqunsenttext: ['local draft'],
  zqunsentfile: ['outrigger/files'],
  zqoldinput: ['local recentInput'],
  JFIF: ['outrigger/files'],
  doomed: ['notifications said', 'outrigger/records schedules', 'local chatTabs', 'session chat-refs'],
};

test('a chat that is deleted for good leaves nothing anywhere, and takes nothing else', async ({
  launch,
  model,
  site,
}) => {
  const app = await launch();
  await app.configure(model);
  const shop = await site(
    {
      '/zqpath': `<p>zqpagetext</p><button onclick="fetch('/order', { method: 'POST' })">Order</button>
        <a href="/report">Report</a>`,
      '/order': 'ok',
      '/report': (_, response) =>
        response.setHeader('content-disposition', 'attachment; filename=r.txt').end('zqdownloaded'),
    },
    'zqhost.test',
  );
  // As release 0.1.0 stored them.
  await app.control.evaluate(() => chrome.storage.local.set({ recentInput: ['zqoldinput', 'Old words'] }));

  const other = await openOn(app, 'spared');
  model.script(
    'Yes.',
    calling('preview_ui', { action: 'preview', title: 'Kept', html: '<p>Kept page' }),
    'Kept answer',
  );
  await app.call('send', { chat: 'spared', id: 'old', text: 'Old words' });
  await other.answered('Yes.');
  await attach(other, 'kept.txt', 'Kept file');
  await other.send('Kept message');
  await other.answered('Kept answer');
  await other.message.fill('Kept draft');
  await other.command('search');
  await other.page.getByRole('searchbox').fill('Kept a');
  await other.page.keyboard.press('Enter');
  await other.page.close();
  const isSpared = ({ place, key, text }) =>
    place.startsWith('outrigger') ? /spared|Kept/.test(key + text) : key === 'draft/spared';
  const spared = (await everything(app)).filter(isSpared);

  model.script('zqscheduled');
  const timing = { repeat: 'once', at: Date.UTC(2100, 0, 1) } as const;
  await app.call('addSchedule', { id: 'later', task: { prompt: 'Begin' }, timing, sites: '' });
  await app.call('runSchedule', { id: 'later', chat: 'doomed' });
  const panel = await openOn(app, 'doomed');
  await panel.answered('zqscheduled');
  await app.call('renameChat', { chat: 'doomed', title: 'zqtitle' });
  await answerApprovals(app, 'doomed', 'chat');
  model.script(
    { reasoning: 'zqreasoning', ...calling('manage_tab', { action: 'open', url: shop.url('/zqpath') }) },
    calling('page_content'),
    calling('interact_element', { text: 'Order' }),
    calling('interact_element', { text: 'Report' }),
    calling('capture_page', { action: 'analyze' }),
    calling('run_script', { code: `await files.write('out.txt', 'zqscripted');` }),
    calling('preview_ui', { action: 'preview', title: 'Card', html: '<p>zqprototype' }),
    calling('notify', { title: 'Ready', message: 'Done.' }),
    'zqanswer',
  );
  await attach(panel, 'notes.txt', 'zqattached');
  await panel.send('zqmessage');
  await expect(panel.log).toContainText('zqanswer', { timeout: 30_000 });
  await panel.answered('zqanswer');
  await panel.page.bringToFront();
  await panel.message.fill('zqunsenttext');
  await attach(panel, 'unsent.txt', 'zqunsentfile');
  await panel.command('search');
  await panel.page.getByRole('searchbox').fill('ZQanswer');
  await panel.page.keyboard.press('Enter');
  await expect(async () => {
    const before = await everything(app);
    for (const [marker, places] of Object.entries(markers)) {
      expect(placesOf(before, marker), marker).toEqual(expect.arrayContaining(places));
    }
  }).toPass({ timeout: 5000 });

  await panel.command('delete this');
  const { dialog, confirm } = await askToPurge(panel, 'zqtitle');
  await expect(dialog.getByRole('list', { name: 'What goes' })).toContainText('audit trail');
  await expect(dialog.getByRole('list', { name: 'What stays' })).toContainText('workspace files');
  await audit(panel.page, 'deleting for good', 'dialog');
  await confirm();
  await expect(dialog).toBeHidden();

  const after = await everything(app);
  const left = Object.keys(markers).flatMap((marker) =>
    placesOf(after, marker).map((place) => `${marker} in ${place}`),
  );
  // A day's token counts are filed under the chat's ID.
  expect(left).toEqual(['doomed in outrigger/records usage']);
  expect(after.filter(isSpared)).toEqual(spared);
  expect(after.filter(({ place }) => place === 'outrigger/files')).toEqual(
    spared.filter(({ place }) => place === 'outrigger/files'),
  );
  expect(placesOf(after, 'Kept a')).toContain('page recentSearches');
  await panel.button('New chat').click();
  for (const recalled of ['Kept message', 'Old words']) {
    await panel.message.press('ArrowUp');
    await expect(panel.message).toHaveValue(recalled);
  }
});

test('a deleted chat that is open elsewhere says so, takes no message, and loses no unsent text @long', async ({
  app,
  model,
}) => {
  const here = await Panel.open(app);
  model.script('Noted.');
  await here.send('Shared between windows');
  await here.answered('Noted.');
  const there = new Panel(await app.openPanel());
  await expect(there.log).toContainText('Noted.');
  await here.command('delete this');
  await expect(there.page.getByText('This chat is deleted, and takes no messages.')).toBeVisible();
  await attach(there, 'half.txt', 'Half a file');
  await there.send('Half a thought');
  await expect(there.alert).toContainText('nothing was sent');
  await expect(there.message).toHaveValue('Half a thought');
  expect(model.requests).toHaveLength(1);
  await audit(there.page, 'a deleted chat');

  const { dialog, confirm } = await askToPurge(here, 'Shared between windows');
  await confirm();
  await expect(dialog).toBeHidden();
  await expect(there.page.getByText('has been deleted for good. What you had not sent')).toBeVisible();
  await here.page.close();
  await there.page.reload();
  await expect(there.message).toHaveValue('Half a thought');
  await there.message.press('Enter');
  await expect.poll(() => model.requests[1]?.raw).toContain('Half a file');
  expect(model.requests[1].raw).not.toContain('Shared between windows');
});

test('a purge is finished with no panel open, by the worker after the one that began it @long', async ({
  launch,
  model,
}) => {
  const app = await launch();
  await app.configure(model);
  const panel = await openOn(app, 'doomed');
  await attach(panel, 'notes.txt', 'zqmarker');
  await panel.send('zqmarker');
  await panel.answered('OK');
  await panel.message.fill('zqmarker, unsent');
  await panel.command('delete this');
  // The worker waits for a window that seems to show the chat, half-way through.
  await app.control.evaluate(() => void navigator.locks.request('draft/doomed', () => new Promise(() => undefined)));
  await (await askToPurge(panel, 'zqmarker')).confirm();
  const places = async () => placesOf(await everything(app), 'zqmarker');
  await expect.poll(places, { intervals: [20] }).not.toContain('outrigger/files');
  await panel.page.close();
  await app.stopWorker();
  expect(await places()).toEqual(expect.arrayContaining(['outrigger/records event', 'local draft']));
  await expect.poll(places, { timeout: 40_000 }).toEqual([]);
});

test('what a policy keeps is said before deleting, and cannot be cleared @long', async ({ launchManaged, model }) => {
  const app = await launchManaged({ endpoint: { baseUrl: model.baseUrl, apiKey: 'sk-test', models: ['scripted'] } });
  const panel = await openOn(app, 'doomed');
  await panel.send('zqmarker');
  await panel.answered('OK');
  await panel.command('delete this');
  const { dialog, confirm } = await askToPurge(panel, 'zqmarker');
  const kept = dialog.getByRole('list', { name: 'What your organisation keeps' }).getByRole('listitem');
  await expect(kept).toContainText(['audit trail’s entries, for 90 days', model.baseUrl]);
  await expect(dialog.getByRole('list', { name: 'What goes' })).not.toContainText('audit trail');
  await confirm();
  await expect(dialog).toBeHidden();
  const after = await everything(app);
  expect(placesOf(after, 'zqmarker')).toEqual([]);
  expect(placesOf(after, 'doomed')).toContain('outrigger/records audit');
  await expect((await app.openOptions()).getByRole('button', { name: 'Clear: Audit trail' })).toBeDisabled();
});

test('a replaced answer, a replaced prototype and a cleared inbox entry can be had back @long', async ({
  launch,
  model,
}) => {
  const app = await launch();
  await app.configure(model);
  const timing = { repeat: 'once', at: Date.UTC(2100, 0, 1) } as const;
  await app.call('addSchedule', { id: 'later', task: { prompt: 'Begin' }, timing, sites: '' });
  model.script('The news.');
  await app.call('runSchedule', { id: 'later', chat: 'run' });
  const panel = await openOn(app, 'run');
  await panel.answered('The news.');
  await panel.command('inbox');
  await panel.button(/^Clear: “Begin”/).click();
  await expect(panel.page.locator('.inbox-entry')).toHaveCount(0);
  await panel.button('Undo').click();
  await expect(panel.page.locator('.inbox-entry')).toContainText('The news.');

  await panel.button('New chat').click();
  model.script(
    calling('preview_ui', { action: 'preview', title: 'First card', html: '<p>One' }),
    'First answer.',
    'Second answer.',
  );
  await panel.send('Draw a card');
  await panel.answered('First answer.');
  await panel.button('Regenerate').click();
  await panel.answered('Second answer.');
  await panel.button('Open the replaced version').first().click();
  await expect(panel.log).toContainText('First answer.');

  await panel.command('prototypes');
  const dialog = panel.page.getByRole('dialog');
  await dialog.getByRole('button', { name: /^First card/ }).click();
  await dialog.getByRole('button', { name: 'Edit' }).click();
  await dialog.getByRole('textbox', { name: 'Title' }).fill('Second card');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(dialog.getByRole('heading')).toHaveText('Second card');
  await dialog.getByRole('button', { name: 'Swap with the version before' }).click();
  await expect(dialog.getByRole('heading')).toHaveText('First card');
});
