import { utils, write } from '@e965/xlsx';
import { chooseFile, clubRoutes, exportedSheet, membersOf, openBatchForm } from '../support/batch.ts';
import { expect, test } from '../support/fixtures.ts';
import { audit } from './audit.ts';
import { heldTurn } from './panel.ts';

test('files as people save them give the same rows or name the cause, and the export stays text', async ({
  launch,
  site,
}) => {
  const club = await site(clubRoutes());
  const panel = await openBatchForm(await launch(), club);
  const { page } = panel;
  const name = 'Zoë, Jr, MD, PhD';
  const sheet = utils.aoa_to_sheet([
    ['Members'],
    [],
    ['', 'Code', 'Full name'],
    ['', { t: 'n', v: 7, z: '000' }, name],
  ]);
  const western = Buffer.from(`full_name;code\n${name};007`, 'latin1');
  const same = {
    'id.csv': `ID,full_name,code\n1,"${name}",007\n`,
    'semicolons.csv': `\ufeffMembers, 2026;\r\n;\r\nFULL NAME;Code\r\n\r\n${name};007\r\n;\r\n`,
    'unicode.txt': Buffer.from(`\ufeffCode\t Full-Name \n007\t${name}`, 'utf16le'),
    'zeros.csv': `full_name;code\n${name};="007"`,
    'separator.csv': `sep=;\r\nfull_name;code\r\n${name};007`,
    'bars.txt': ['```csv', 'full_name|code', `${name}|007`, '```'].join('\r'),
    'padded.csv': `full_name;code${`\n${' '.repeat(50)}`.repeat(21_000)}\n${name};007`,
    'book.xlsx': write(utils.book_new(sheet), { type: 'buffer' }),
  };
  const refused = [
    ['who,what\na,b', 'No header names a parameter'],
    ['code,Code\n1,2', 'Two columns are named “code”'],
    [`full_name,code\n${name},007`, 'Row 2 has more cells than the header'],
    ['full_name,code\nAnn,1\nTotal:,1', 'Row 3 looks like a total'],
    ['full_name,code\n,(digits)\nAnn,1', 'Row 2 looks like units'],
    ['full_name,code\n"Ann,1\nBo,2', 'Row 2 opens a quote that is never closed'],
    [`code\n${'1\n'.repeat(1 << 20)}`, 'a batch may have 10,000'],
    [`code\n${'1\n'.repeat(10_001)}`, 'a batch may have 10,000'],
  ];
  for (const [index, [file, content]] of Object.entries(same).entries()) {
    await chooseFile(page, 'bad.csv', refused[index][0]);
    await expect(panel.alert).toContainText(refused[index][1]);
    await chooseFile(page, file, content);
    await expect(panel.button('Run 1 row'), file).toBeVisible();
    expect((await page.getByRole('cell').allTextContents()).sort(), file).toEqual(['007', name]);
  }
  await chooseFile(page, 'western.csv', western);
  await page.getByRole('combobox', { name: 'western.csv' }).selectOption('windows-1252');
  await expect(page.getByRole('cell')).toHaveText([name, '007']);

  await chooseFile(page, 'members.csv', 'Members\nFull name,Code,Notes\n=1+1,007,new\n\n,008\nMary,009');
  await expect(page.getByText('Columns not used: Notes.')).toBeVisible();
  await audit(page, 'the batch form');
  await panel.button('Run 3 rows').click();
  await expect(page.getByText('3 in all: 2 succeeded, 1 failed, 0 unknown, 0 to go')).toBeVisible();
  expect(membersOf(club)).toEqual(['=1+1|007', 'Mary|009']);
  await panel.button('Back to the conversation').click();
  await panel.button('Results by row').click();
  const exported = await exportedSheet(panel);
  expect(utils.sheet_to_json(exported, { header: 1 }).slice(1)).toEqual([
    [3, 'Succeeded', '=1+1', '007', expect.stringContaining('member 7')],
    [5, 'Failed', undefined, '008', expect.stringContaining('“full_name” needs a value')],
    [6, 'Succeeded', 'Mary', '009', expect.stringContaining('member 9')],
  ]);
  expect(exported.C2.f).toBeUndefined();
  await page.getByLabel('Only failed and unknown rows').check();
  await expect(page.getByRole('rowheader')).toHaveText(['5']);
  await audit(page, 'the results of a batch');
});

test('a sheet is picked, a batch is stopped and resumed, and its results come in pages', async ({ launch, site }) => {
  const held = heldTurn('');
  const club = await site(clubRoutes(held.turn));
  const panel = await openBatchForm(await launch(), club);
  const { page } = panel;
  const nameless = Array.from({ length: 100 }, (_, code) => ['', code]);
  const book = utils.book_new(utils.aoa_to_sheet([['Full name'], ['Last year']]), '2025');
  utils.book_append_sheet(
    book,
    utils.aoa_to_sheet([['Full name', 'Code'], ['Ada', 1], ...nameless, ['Bo', 2]]),
    '2026',
  );
  await chooseFile(page, 'years.xlsx', write(book, { type: 'buffer' }));
  await page.getByRole('combobox', { name: 'Sheet' }).selectOption('2026');
  await panel.button('Run 102 rows').click();
  await expect.poll(() => membersOf(club)).toEqual(['Ada|1']);
  await page.bringToFront();
  await panel.button('Back to the conversation').click();
  await panel.button(/^Stop$/).click();
  await expect(panel.button('Resume')).toBeVisible();
  held.release();
  await panel.button('Resume').click();
  await expect.poll(() => membersOf(club)).toEqual(['Ada|1', 'Bo|2']);
  await panel.button('Results by row').click();
  await expect(page.getByText(/^102 in all: .* 100 failed, .*, 0 to go$/)).toBeVisible();
  await panel.button('Later rows').click();
  await expect(page.getByRole('rowheader')).toHaveText(['102', '103']);
});
