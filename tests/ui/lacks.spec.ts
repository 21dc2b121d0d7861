import { readFileSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import { settingsFor } from '../support/app.ts';
import { chooseFile, clubRoutes, openBatchForm } from '../support/batch.ts';
import { expect, test } from '../support/fixtures.ts';
import { textOf } from '../support/model.ts';
import { barePdf } from '../support/pdf.ts';
import { audit } from './audit.ts';
import { Panel } from './panel.ts';

const file = (name, content, mimeType = 'application/octet-stream') => ({
  name,
  mimeType,
  buffer: Buffer.from(content),
});
const specimen = (path) => file(path.split('/')[1], readFileSync(`testdata/documents/${path}`));

test('chips and steps say what the model did not get, and open what it sees', async ({ app, model }) => {
  const [provider] = settingsFor(model).providers;
  await app.configure(model, { providers: [{ ...provider, models: [{ ...provider.models[0], vision: false }] }] });
  const panel = await Panel.open(app);
  const { page } = panel;
  await page
    .locator('.composer input[type=file]')
    .setInputFiles([
      file('whole.txt', 'All of it'),
      specimen('mail/attached.eml'),
      file('long.log', Array.from({ length: 3000 }, (_, index) => `row ${index} of the log\n`).join('')),
      file('photo.png', await page.screenshot(), 'image/png'),
      file('locked.xlsx', readFileSync('testdata/attachments/locked.xlsx')),
    ]);
  const notes = [
    /^whole.txt9 B$/,
    /Not read: the attached 发票 7.pdf, rows.csv; 1 picture/,
    /only its start goes with the message/,
    /does not see the picture/,
    /it has a password/,
  ];
  const dialog = page.getByRole('dialog', { name: 'What the model sees' });
  /** The last row before the mark of where the text is cut. */
  const lastRowSeen = async () => {
    await panel.button('What the model sees of long.log').press('Enter');
    const [, row] = /(row \d+) of the log\nThe model gets the rest/.exec(await dialog.locator('pre').textContent());
    await audit(page, 'what the model sees');
    await page.keyboard.press('Escape');
    return row;
  };
  await expect(page.getByRole('list', { name: 'Attached' }).getByRole('listitem')).toHaveText(notes, {
    timeout: 30_000,
  });
  const foreseen = await lastRowSeen();
  await panel.send('Look at these');
  await panel.answered('OK');

  const told = textOf(model.requests[0].messages.at(-1));
  expect(told.match(/row \d+/g).at(-1)).toBe(foreseen);
  expect(told).toContain("The file's text lacks: attached files (2), pictures (1).");
  expect(told).toContain('cannot be read, only uploaded: it is locked with a password');
  await expect(panel.log.locator('.user-message').getByRole('listitem')).toHaveText(notes);
  await expect(panel.log.locator('.step summary')).toHaveText([/Succeeded/, /In part/, /In part/, /Not seen/]);
  expect(await lastRowSeen()).toBe(foreseen);
  await panel.button('What the model sees of photo.png').click();
  await expect(dialog).toContainText('You cannot see images');
});

test('a scan is a warning only for a model that cannot see', async ({ app, model }) => {
  const panel = await Panel.open(app);
  const scan = file('scan.pdf', barePdf('0 0 50 50 re f'));
  await panel.page.locator('.composer input[type=file]').setInputFiles(scan);
  const chip = panel.page.getByRole('listitem').filter({ hasText: 'scan.pdf' });
  await expect(chip).toContainText('Scanned page 1 goes as a picture');
  await expect(chip).not.toHaveAttribute('data-lacking');
  await panel.send('Read it');
  await panel.answered('OK');
  await expect(chip).toContainText('goes as a picture');
  await expect(panel.log.locator('.step summary')).toContainText('Succeeded');

  const [provider] = settingsFor(model).providers;
  await app.configure(model, { providers: [{ ...provider, models: [{ ...provider.models[0], vision: false }] }] });
  await panel.page.locator('.composer input[type=file]').setInputFiles(scan);
  await expect(chip.last()).toContainText('Not read: scanned page 1.');
});

test('a script gets a workbook’s values, links and hidden rows as they are', async ({ app, model }) => {
  const names = ['signs.xlsx', 'scaled-saved.ods', 'links-saved.xls', 'hidden.xlsx'];
  const code = `const all = []; for (const name of ${JSON.stringify(names)}) all.push(await files.rows(name)); return all`;
  model.script({ calls: [['run_script', { code }]] }, 'Done');
  const panel = await Panel.open(app);
  await panel.page.locator('.composer input[type=file]').setInputFiles(names.map((name) => specimen(`sheets/${name}`)));
  await panel.send('Add these up with a script');
  await panel.answered('Done');
  const told = textOf(model.requests.at(-1).messages.at(-1));
  for (const part of [
    '{"Case":"Red","Amount":-250.5}',
    '{"Case":"Thousands","Amount":1234567}',
    '{"Case":"Unseen","Amount":42}',
    '"Paper":"Terms","Paper link":"https://example.com/terms"',
    '1 of 3 rows are hidden',
    'The sheet hides these columns',
  ]) {
    expect.soft(told).toContain(part);
  }
});

test('a batch, the knowledge base and an import of skills lose nothing in silence @long', async ({
  launch,
  model,
  site,
}) => {
  const app = await launch();
  const panel = await openBatchForm(app, await site(clubRoutes()));
  const { page } = panel;
  const { name, buffer } = specimen('sheets/links.xlsx');
  await chooseFile(page, name, buffer);
  await expect(page.getByRole('region', { name: 'Workflows' })).toContainText('Paper link');

  await app.configure(model);
  await page.reload();
  await expect(panel.message).toBeFocused();
  await panel.command('Knowledge base');
  await panel.button('New collection').click();
  await page.getByLabel('Name of the collection').fill('Post');
  await page.keyboard.press('Enter');
  const collection = page.getByRole('region', { name: 'Post' });
  await collection
    .locator('[type=file][multiple]')
    .setInputFiles([specimen('mail/attached.msg'), specimen('sheets/drawn.xlsx')]);
  await expect(collection.getByRole('listitem')).toHaveText([
    /Not read: 1 picture; 1 chart/,
    /Not read: the attached 平面图.pdf/,
  ]);

  const skill = (name, description) => strToU8(`---\nname: ${name}\ndescription: ${description}\n---\nDo it.`);
  const zip = zipSync({
    'greet/SKILL.md': skill('greet', 'Greets'),
    'wordy/SKILL.md': skill('wordy', 'word '.repeat(300)),
    'torn/SKILL.md': skill('[torn', 'Tears'),
  });
  const options = await app.openOptions();
  const screen = options.locator('#skills');
  await screen.locator('[type=file]').setInputFiles(file('all.zip', zip));
  await expect(screen).toContainText('Imported: greet, wordy');
  await expect(screen).toContainText('1,024 characters of the description of: wordy');
  await expect(screen.getByRole('alert')).toContainText(
    'Not imported: torn/SKILL.md. The front matter is not valid YAML',
  );
  await audit(options, 'imported skills', '#skills');
});
