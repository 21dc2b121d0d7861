import { join } from 'node:path';
import { projectDir } from '../../scripts/lib/paths.ts';
import { expect, test } from '../support/fixtures.ts';
import { textOf } from '../support/model.ts';
import { audit } from './audit.ts';
import { downloaded, heldReply, Panel, shop } from './panel.ts';

const sample = (name: string) => join(projectDir, 'testdata/imports', name);
const json = (content: unknown) => ({
  name: 'chats.json',
  mimeType: 'application/json',
  buffer: Buffer.from(typeof content === 'string' ? content : JSON.stringify(content)),
});

async function importFile(page, file) {
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    page.getByRole('button', { name: 'Import', exact: true }).click(),
  ]);
  await chooser.setFiles(file);
}

test('chats have tabs, and are renamed, archived, deleted and restored, in step across windows @long', async ({
  launch,
  model,
}) => {
  const app = await launch();
  await app.configure(model);
  const panel = await Panel.open(app);
  const slow = heldReply();
  model.script(slow.turn, 'Quick answer.');
  await panel.send('Slow question');
  await slow.requested;
  await panel.button('New chat').click();
  await panel.send('Quick question');
  await panel.answered('Quick answer.');
  await slow.end('Slow answer.');
  const tab = (name: string, { page } = panel) => page.getByRole('tab', { name });
  await expect(tab('Slow question').getByRole('img', { name: 'Done' })).toBeVisible();
  await expect(panel.log).not.toContainText('Slow answer.');
  await panel.button('Menu').click();
  await audit(panel.page, 'tabs and menu');

  await panel.button('Rename').click();
  await panel.page.getByRole('textbox', { name: 'Title' }).fill('Renamed');
  await panel.page.keyboard.press('Enter');
  const other = new Panel(await app.openPanel());
  await expect(tab('Renamed', other)).toBeVisible();
  await tab('Slow question', other).click();
  await expect(other.log).toContainText('Slow answer.');
  await expect(tab('Slow question').getByRole('img')).toBeHidden();

  await panel.command('delete');
  await expect(tab('Renamed', other)).toBeHidden();
  await panel.button('Undo').click();
  await panel.command('renamed');
  await expect(panel.log).toContainText('Quick answer.');
  await panel.command('archive');
  await expect(panel.log).toContainText('Slow answer.');
  await panel.command('manage');
  await panel.page.getByRole('radio', { name: 'Archived' }).click();
  await panel.page.getByRole('checkbox', { name: 'Renamed' }).check();
  await audit(panel.page, 'all chats');
  await panel.button('Restore').click();
  await panel.page.getByRole('radio', { name: 'Current' }).click();
  await panel.page.getByRole('checkbox', { name: 'Renamed' }).check();
  await panel.button(/^Delete$/).click();
  await panel.page.getByRole('radio', { name: 'Deleted' }).click();
  await panel.page.getByRole('checkbox', { name: 'Renamed' }).check();
  await panel.button('Delete for good').click();
  await panel.page.getByRole('dialog').getByRole('button', { name: 'Delete for good' }).click();
  await expect(panel.page.getByText('No chats here.')).toBeVisible();
  await app.stopWorker();
  expect(await app.call('search', { id: 1, query: 'quick | slow answer' })).toEqual({ total: 1 });
});

test('imports are searchable, never doubled, and a hit leads to its message @long', async ({ launch, model }) => {
  const app = await launch();
  await app.configure(model);
  const panel = await Panel.open(app);
  const { page } = panel;
  await panel.command('import');
  await importFile(
    page,
    json({ sessions: [{ title: 'Half', messageHistory: [{ content: 'A ferry' }] }, { messageHistory: 7 }] }),
  );
  await expect(panel.alert).toContainText('Nothing was changed');
  await importFile(page, sample('ai-helper-chats.json'));
  await expect(page.getByText('Chats imported: 2. Images left out: 1.')).toBeVisible();
  await importFile(page, sample('ai-helper-chats.json'));
  await expect(page.getByText('Chats imported: 0. Already here: 2.')).toBeVisible();
  await importFile(
    page,
    json(Array.from({ length: 400 }, (_, i) => ({ role: i % 2 ? 'assistant' : 'user', content: `Line ${i}.` }))),
  );
  await expect(page.getByRole('checkbox', { name: 'Choose' })).toHaveCount(3);

  await page.keyboard.press('Control+Shift+F');
  await page.getByRole('searchbox').fill('FERRY & 06:40 | 半价');
  await expect(page.locator('mark')).toHaveText(['半价', 'ferry']);
  await expect(page.locator('.hits').last()).toContainText('The first ferry leaves');
  await audit(page, 'search');
  await page.locator('mark').last().click();
  await expect(panel.log.locator('.flash')).toContainText('leaves at 06:40');
  await expect(panel.log).toContainText(/Read the page.*8\.5 \/ 10/s);

  await panel.button('More actions').last().click();
  await panel.button(/^Bookmark$/).click();
  await panel.command('Line 0');
  await expect(panel.log).toContainText('Line 399.');
  await expect(panel.log).not.toContainText('Line 320.');
  await panel.button('Show earlier').click();
  await expect(panel.log).toContainText('Line 320.');
  await page.keyboard.press('Alt+Shift+ArrowUp');
  await expect(panel.log.locator(':focus')).toContainText('Line 0.');
  await panel.command('bookmarks');
  await expect(page.locator('.hits')).toHaveText([/^Ferry times.*leaves at 06:40\.$/]);
  await audit(page, 'bookmarks');
  await page.getByRole('searchbox').fill('line');
  await expect(page.getByText('No bookmarks found')).toBeVisible();
  await panel.command('search');
  await expect(panel.button('FERRY & 06:40')).toBeVisible();
  await page.getByRole('searchbox').fill('line 7.');
  await page.locator('mark').click();
  await expect(panel.log.locator('.flash').getByText('Line 7.')).toBeInViewport();

  model.script({ calls: [['search_chats', { query: 'ferry & leaves' }]] }, 'At 06:40.');
  await panel.send('When did we say that it goes?');
  await panel.answered('At 06:40.');
  expect(textOf(model.requests[0].messages[400])).toBe('Line 399.');
  expect(model.requests[1].results[0]).toMatch(/# Ferry times.*\nYou: The first ferry leaves/);
  await page.keyboard.press('Control+k');
  await audit(page, 'palette');
});

test('an export opens whole elsewhere, without its grants, and settings leave their keys behind @long', async ({
  app,
  launch,
  model,
  site,
}) => {
  const corner = await site(shop);
  await app.open(corner.url());
  const panel = await Panel.open(app);
  model.script({ calls: [['interact_element', { text: 'Buy' }]] }, 'Bought the teapot.');
  await panel.send('Buy a teapot');
  await panel.answered('Bought the teapot.');
  const chats = String(await downloaded(panel.page, () => panel.command('export as')));
  const options = await app.openOptions();
  const settings = String(
    await downloaded(options, () => options.getByRole('button', { name: 'Export settings' }).click()),
  );
  expect(settings).not.toContain('sk-test');

  const elsewhere = await launch();
  const there = await elsewhere.openOptions();
  await importFile(there, json(chats.replace(/"call":"call_\d+"/, '"call":"lost"')));
  await expect(there.getByRole('alert')).toContainText('damaged');
  await importFile(there, json(settings));
  await there.getByRole('checkbox', { name: 'Default model' }).check();
  await there.getByRole('button', { name: 'Make the ticked changes' }).click();
  await expect(there.getByText('Settings imported.')).toBeVisible();
  await audit(there, 'backup', '.settings-file');
  await importFile(there, json(chats));
  await expect(there.getByText('Chats imported: 1.')).toBeVisible();
  const tab = await elsewhere.tabId(await elsewhere.open(corner.url()));
  await elsewhere.open((await site({ '/': 'Another site' })).url());
  const copy = await Panel.open(elsewhere);
  await copy.command('teapot');
  await expect(copy.log).toContainText(/Click “Buy”.*Bought the teapot/);
  model.script({ calls: [['page_content', { tabId: tab }]] });
  await copy.send('And now?');
  await expect(copy.button('Allow for this chat')).toBeVisible();
  expect(corner.requests.filter(({ method }) => method === 'POST')).toHaveLength(1);
});
