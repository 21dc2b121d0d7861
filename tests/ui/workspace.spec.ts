import { readdirSync, readFileSync, truncateSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { utils, write } from '@e965/xlsx';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from '../support/fixtures.ts';
import { textOf } from '../support/model.ts';
import { lockedPdf } from '../support/pdf.ts';
import { audit } from './audit.ts';
import { WorkspaceView, writeTree } from './workspace.ts';

const sample = (name) => readFileSync(`testdata/attachments/${name}`);
const within = (folder) => readdirSync(folder).map((name) => join(folder, name));
const unzipped = (bytes) =>
  Object.fromEntries(Object.entries(unzipSync(bytes)).map(([name, data]) => [name, strFromU8(data)]));

for (const place of ['the browser', 'agentd']) {
  test(`files in ${place} are uploaded, arranged, downloaded and asked about`, async ({
    launch,
    model,
    agentd,
  }, info) => {
    const [app, daemon] = await Promise.all([launch(), place === 'agentd' ? agentd() : undefined]);
    await app.configure(model);
    const view = await WorkspaceView.over(app, daemon);
    const { page } = view;
    const [disk, odd] = [info.outputPath('disk'), '茶 & 100% #1.txt'];
    await writeTree(disk, { 'a10.txt': 'ten', 'a2.txt': 'the largest', [odd]: 'tea leaf', 'trip/day/map.md': 'north' });
    await view.drop(within(disk));
    await view.shows('trip', 'a2.txt', 'a10.txt', odd);
    await view.drop([join(disk, 'a10.txt')]);
    await view.shows('trip', 'a2.txt', 'a10 (2).txt', 'a10.txt', odd);

    await test.step('sort', async () => {
      await view.button(/^Size/).click();
      await view.shows('trip', 'a2.txt', odd, 'a10 (2).txt', 'a10.txt');
      await view.button(/^Changed/).click();
      await expect(view.tree.getByRole('treeitem').nth(1)).toHaveAccessibleName(/^a10 \(2\).txt 3 B/);
      await view.button(/^Name/).click();
    });

    await test.step('by keyboard', async () => {
      await view.tree.focus();
      await view.press('Home', 'ArrowRight');
      await view.shows('trip', ' day', 'a2.txt', 'a10 (2).txt', 'a10.txt', odd);
      await view.press('ArrowRight', 'Enter');
      await view.shows('map.md');
      await expect(page.getByRole('navigation', { name: 'Folder path' })).toContainText('tripday');
      await view.press('Backspace');
      await view.shows('day');
      await view.press('Backspace');
      await expect(view.row('trip')).toBeVisible();
      await view.press('a', '1', 'F2');
      await page.keyboard.type('a2\n');
      await expect(page.getByRole('dialog').getByRole('alert')).toContainText('exists');
      await page.getByRole('textbox', { name: 'Name' }).fill('copy.txt');
      await view.press('Enter');
      await view.shows('trip', 'a2.txt', 'a10.txt', 'copy.txt', odd);
      await view.press('Shift+ArrowUp', 'Delete');
      await view.shows('trip', 'a2.txt', odd);
      await view.press('ControlOrMeta+z');
      await view.shows('trip', 'a2.txt', 'a10.txt', 'copy.txt', odd);
      await view.press('ArrowUp', 'ControlOrMeta+x', 'Home', 'ControlOrMeta+v');
      await view.shows('trip', 'a2.txt', 'a10.txt', odd);
    });

    await test.step('by mouse', async () => {
      await view.button('New folder').click();
      await page.keyboard.type('box\n');
      await view.shows('box', 'trip', 'a2.txt', 'a10.txt', odd);
      await view.row('a2.txt').click();
      await view.row(odd).click({ modifiers: ['ControlOrMeta'] });
      await view.row(odd).dragTo(view.row('box'));
      await view.shows('box', 'trip', 'a10.txt');
      await view.row('box').click();
      await view.shows('box', ' a2.txt', ` ${odd}`, 'trip', 'a10.txt');
    });

    await view.row('trip').click({ modifiers: ['ControlOrMeta'] });
    expect(unzipped(await view.download())).toEqual({
      ...{ 'box/': '', 'box/a2.txt': 'the largest', [`box/${odd}`]: 'tea leaf' },
      ...{ 'trip/': '', 'trip/copy.txt': 'ten', 'trip/day/': '', 'trip/day/map.md': 'north' },
    });
    if (daemon) expect(readdirSync(join(daemon.workspace, 'box'))).toEqual(['a2.txt', odd]);
    await view.row(odd).click();
    await expect(view.preview).toContainText('tea leaf');
    expect(String(await view.download())).toBe('tea leaf');

    await view.button('Details').click();
    const details = page.getByRole('dialog', { name: 'Details' });
    await expect(details).toContainText(/Typetext\/plain.*Size8 bytes.*Changed/);
    if (daemon) await expect(details).toContainText(new RegExp(`Permissions-rw-.*Owner${userInfo().username}`));
    await view.press('Escape');

    await view.row('trip').click({ modifiers: ['ControlOrMeta'] });
    await view.button('Ask about these files').click();
    await page.keyboard.type('what is here?\n');
    await view.answered('OK');
    expect(textOf(model.requests[0].messages.at(-1))).toContain(`About "box/${odd}", "trip/" in the workspace`);
    expect(JSON.stringify(model.requests[0].body.tools)).toContain('agent_file');
  });
}

test('previews show each kind of file, or say why not, and follow what the agent writes @long', async ({
  launch,
  model,
}, info) => {
  const app = await launch();
  await app.configure(model);
  const printed = await app.open('about:blank');
  await printed.setContent('<h1 style="break-after: page">First leaf</h1><h1>Second leaf</h1>');
  const book = utils.book_new(utils.aoa_to_sheet(Array.from({ length: 2500 }, (_, row) => [`item ${row + 1}`, row])));
  const disk = info.outputPath('disk');
  await writeTree(disk, {
    'Main.java': 'package main\r\n\r\n// <b>bold</b>\r\n',
    'gbk.csv': new Uint8Array([0xb2, 0xe8, 0x2c, 0x31]),
    'huge.log': 'x'.repeat(2 ** 20 + 1),
    'leaves.pdf': await printed.pdf(),
    'locked.pdf': lockedPdf,
    'lease.docx': sample('lease.docx'),
    'orders.xlsx': sample('orders.xlsx'),
    'hidden.ods': readFileSync('testdata/documents/sheets/hidden-saved.ods'),
    'long.xlsx': write(book, { type: 'buffer' }),
    'shot.png': await printed.screenshot(),
    'broken.png': 'not a picture',
  });
  const view = await WorkspaceView.over(app);
  const { page, preview } = view;
  await view.button(/^Upload$/).click();
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), view.button('Upload files').click()]);
  await chooser.setFiles(within(disk));
  const open = async (name, text) => {
    await view.row(name).click();
    await expect(preview).toContainText(text);
  };

  await open('huge.log', 'larger than the 1 MB');
  await open('locked.pdf', 'password');
  await open('broken.png', 'damaged');
  await open('gbk.csv', 'not UTF-8');
  await preview.getByLabel('Encoding of gbk.csv').selectOption('gb18030');
  await expect(preview).toContainText('茶,1');
  await open('lease.docx', 'Rent is 900 950.');
  await expect(preview.locator('s')).toHaveText('900');
  await expect(preview.getByRole('cell', { name: 'Hall' })).toHaveAttribute('rowspan', '2');

  await open('leaves.pdf', '/ 2');
  await expect(preview.getByRole('img', { name: 'First leaf' })).toBeVisible();
  await view.button('Next page').click();
  await expect(preview.getByRole('img', { name: 'Second leaf' })).toBeVisible();

  await open('shot.png', '100%');
  const picture = preview.getByRole('img', { name: 'shot.png' });
  await view.button('Zoom in').click({ clickCount: 2 });
  await expect(preview).toContainText('200%');
  const before = await picture.boundingBox();
  await page.mouse.move(900, 400);
  await page.mouse.down();
  await page.mouse.move(800, 400, { steps: 2 });
  await page.mouse.up();
  await expect.poll(async () => (await picture.boundingBox()).x).toBe(before.x - 100);

  await open('long.xlsx', 'Only the first 2,000 rows');
  await preview.locator('.preview-grid').press('End');
  await expect(preview.getByRole('row').last()).toHaveText('2000item 20001999');
  await open('hidden.ods', 'Old46');
  await expect(preview.getByRole('rowheader', { name: 'hidden' })).toHaveText('3');
  await expect(preview.getByRole('columnheader', { name: 'hidden' })).toHaveText('B');
  await open('orders.xlsx', 'Tea, green2024-02-011,234.50');
  await preview.getByRole('combobox', { name: 'Sheet' }).selectOption('备注 (hidden)');
  await expect(preview).toContainText('2024年3月5日');

  await open('Main.java', '// <b>bold</b>');
  await expect(preview.locator('.line-numbers')).toHaveAttribute('data-numbers', '1\n2\n3');
  model.script({ calls: [['agent_file', { action: 'write', path: 'Main.java', content: 'package tide' }]] }, 'Done');
  await view.send('Rename the package in the file Main.java');
  await expect(preview).toContainText('package tide');

  await audit(page, 'preview', '.sheet');
  await view.button('Close the preview').click();
  await expect(view.tree).toBeFocused();
  await audit(page, 'workspace', '.sheet');
});

test('with agentd, transfers can be cancelled, long folders stay light, and attachments are kept', async ({
  launch,
  model,
  agentd,
}, info) => {
  const [app, daemon] = await Promise.all([launch(), agentd()]);
  await app.configure(model);
  const numbered = (count, folder = '') =>
    Object.fromEntries(Array.from({ length: count }, (_, n) => [`${folder}${n}.txt`, 'x']));
  await writeTree(daemon.workspace, { ...numbered(1000, 'many/'), 'vast/sparse.bin': '' });
  truncateSync(join(daemon.workspace, 'vast/sparse.bin'), 2 ** 36);
  const view = await WorkspaceView.over(app, daemon);
  const { page } = view;

  const held = [];
  await page.route(/upload-stream/, (route) => held.push(route));
  await writeTree(info.outputPath('disk'), numbered(5));
  await view.drop(within(info.outputPath('disk')));
  await expect(page.getByRole('progressbar', { name: 'Upload of 5 items' })).toBeVisible();
  await expect.poll(() => held.length).toBe(3);
  await held[0].continue();
  await expect.poll(() => held.length).toBe(4);
  await expect(page.getByRole('progressbar')).toHaveAttribute('value', '0.2');
  await view.button('Cancel: Upload').click();
  await expect(view.tree.getByRole('treeitem')).toHaveCount(3);
  expect(held).toHaveLength(4);
  expect(readdirSync(daemon.workspace)).toHaveLength(3);
  await page.unrouteAll();

  await view.row('vast').click();
  await view.button(/^Download$/).click();
  await expect(page.locator('.transfer')).toContainText(/\d [KM]B/);
  await view.button('Cancel: Download').click();
  await expect.poll(() => view.downloads()).toMatchObject([{ error: 'USER_CANCELED' }]);

  await view.row('many').dblclick();
  await expect(page.getByText('1,000 items')).toBeVisible();
  await view.press('End');
  await expect(view.row('999.txt')).toBeInViewport();
  expect(await view.tree.getByRole('treeitem').count()).toBeLessThan(50);

  const attach = (text) =>
    page
      .locator('.composer input[type=file]')
      .setInputFiles({ name: 'note.txt', mimeType: 'text/plain', buffer: Buffer.from(text) });
  await view.button('Back to the conversation').click();
  await attach('low tide');
  await view.send('Keep this');
  await view.answered('OK');
  const copy = join(daemon.workspace, 'attachments', 'note.txt');
  expect(readFileSync(copy, 'utf8')).toBe('low tide');
  expect(textOf(model.requests[0].messages.at(-1))).toContain(JSON.stringify(copy));

  await daemon.stop();
  await attach('high tide');
  await view.send('And this');
  await expect(view.alert).toContainText('Sent, but not saved to the workspace: note.txt');
  await expect.poll(() => JSON.stringify(model.requests)).toContain('high tide');
  await view.command('Workspace');
  const failure = page.getByRole('region', { name: 'Workspace' }).getByRole('alert');
  await expect(failure).toContainText('agentd start');
  await daemon.start();
  await view.button('Refresh').click();
  await expect(failure).toBeHidden();
});
