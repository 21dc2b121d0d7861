import { utils, write } from '@e965/xlsx';
import { chooseFile, clubRoutes, exportedSheet, membersOf, openBatchForm } from '../support/batch.ts';
import { expect, test } from '../support/fixtures.ts';
import { audit } from './audit.ts';
import { heldTurn, Panel } from './panel.ts';

test('files as people save them give the same rows or name the cause, and the export stays text @long', async ({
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
    'id.csv': `ID, code, full_name\n, 007, "${name}" \n`,
    'semicolons.csv': `\ufeffMembers, 2026;\r\n;\r\nFULL NAME;Code\r\n\r\n${name};007\r\n;\r\n`,
    'unicode.txt': Buffer.from(`\ufeffCode\t Full-Name \n007\t${name}`, 'utf16le'),
    'zeros.csv': `full_name;code\n${name};="007"`,
    'separator.csv': `sep=;\r\nfull_name;code\r\n${name};007`,
    'bars.txt': ['```csv', 'full_name|code', `${name}|007`, '```'].join('\r'),
    'padded.csv': `full_name;code${`\n${' '.repeat(50)}`.repeat(21_000)}\n${name};007`,
    'book.xlsx': write(utils.book_new(sheet), { type: 'buffer' }),
  };
  const refused = [
    ['Ann,1\nBo,2', 'no header names the columns'],
    ['full_name,code', 'No rows show under a header'],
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
  await expect(panel.button('Run 3 rows')).toBeDisabled();
  await page.getByLabel('Column “Notes”').selectOption('Leave it out');
  await audit(page, 'the batch form');
  await panel.button('Run 3 rows').click();
  await expect(page.getByText('3 in all: 2 succeeded, 1 failed, 0 unconfirmed, 0 to go')).toBeVisible();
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
  await page.getByLabel('Only failed and unconfirmed rows').check();
  await expect(page.getByRole('rowheader')).toHaveText(['5']);
  await audit(page, 'the results of a batch');
});

test('a sheet is picked, a batch is stopped and resumed, and its results come in pages @long', async ({
  launch,
  site,
}) => {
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

test('a workbook is mapped, previewed, converted, retried, and never sent twice', async ({ launch, site }) => {
  let isShut = true;
  const office = await site({
    '/': `<title>Bills</title><form method="post" action="/bills"><label>Invoice <input name="no" maxlength="5"></label>
      <label>Client <input name="client"></label><label>Amount <input name="amount" type="number" step="0.01"></label>
      <label>Due <input name="due" type="date"></label><label>Issued <input name="issued"></label>
      <label><input name="paid" type="checkbox"> Paid</label><button>File</button></form>`,
    '/bills': ({ body }, response) => {
      const isRefused = isShut && body.includes('Shut');
      response.writeHead(isRefused ? 422 : 200, { 'content-type': 'text/html' });
      response.end(isRefused ? '<p role="alert">That account is closed.</p>' : '<h1>Filed</h1>');
    },
  });
  const labels = ['Invoice', 'Client', 'Amount', 'Due', 'Issued', 'Paid'];
  const fields = labels.map((text) => ({ text, value: `{{${text.toLowerCase()}}}` }));
  const steps = [
    { id: 'open', tool: 'manage_tab', args: { action: 'open', url: office.url('/') } },
    { id: 'fill', tool: 'fill_form', args: { fields } },
    { id: 'file', tool: 'interact_element', targets: [{ role: 'button', name: 'File' }], expect: { text: 'Filed' } },
  ];
  // Amount and due have no type, as in a file of format 1: their fields say what they take.
  const issued = { type: 'date', example: '25/12/2026', default: '25/12/2026' };
  const parameters = { invoice: {}, client: {}, amount: {}, due: {}, issued, paid: { type: 'boolean', default: true } };
  const app = await launch();
  await app.call('saveWorkflow', { text: JSON.stringify({ format: 1, name: 'Bills', parameters, steps }) });

  const firstOfFebruary = { t: 'n', v: 46_419, z: 'dd/mm/yyyy' };
  const sheet = utils.aoa_to_sheet([
    ['No.', 'Client', 'Amount', 'Due', 'Paid'],
    ['A-1', 'Acme', { t: 'n', v: 1234.5, z: '#,##0.00' }, firstOfFebruary, 'x'],
    ['A-2', '', '($5.00)', '2027年3月2日', ''],
    ['A-3', 'Hidden', '1', '2-Mar-27', 'Yes'],
    ['a-1 ', 'Again', '1', '2-Mar-27', 'Yes'],
    ['A-4', 'Unclear', '1', '01/02/2027', 'Yes'],
    ['A-500!', 'Long', '1', '2-Mar-27', 'Yes'],
    ['A-6', 'Odd', '1', '2-Mar-27', 'perhaps'],
    ['A-7', 'Shut', '€ 19.9', 'March 2, 2027', '否'],
  ]);
  Object.assign(sheet, { '!merges': [utils.decode_range('B2:B3')], '!rows': [{}, {}, {}, { hidden: true }] });
  const book = utils.book_new(utils.aoa_to_sheet([labels, ['old', 'Last year']]), '2025');
  utils.book_append_sheet(book, sheet, '2027');
  utils.book_set_sheet_visibility(book, 0, 1);

  const panel = new Panel(await app.openPanel());
  const { page } = panel;
  const fillInForm = async (): Promise<void> => {
    await panel.button('Run Bills').click();
    await panel.button('Run for each row of a file').click();
    await chooseFile(page, 'bills.xlsx', write(book, { type: 'buffer' }));
    await page.getByLabel('Column “No.”').selectOption('invoice');
    await expect(panel.button(/^Run \d rows?$/)).toBeDisabled();
    await page.getByLabel('issued', { exact: true }).selectOption('Type a value…');
    await page.getByLabel('Value of issued').fill('2-Mar-27');
  };
  await panel.button('Use workflows without a model').click();
  await fillInForm();
  await expect(page.getByText('1 hidden or filtered row is left out.')).toBeVisible();
  await page.getByLabel('Send once for each').selectOption('invoice');
  await expect(page.getByRole('definition')).toHaveText([
    office.url('/'),
    'A-1',
    'Acme',
    /1234.50/,
    /2027-02-01/,
    '02/03/2027',
    'true',
  ]);
  await expect(page.getByText(/^Row 8: “paid” must be .* not “perhaps”/)).toBeVisible();
  await audit(page, 'a mapped batch');
  await panel.button('Run 6 rows').click();
  await expect(page.getByText('7 in all: 2 succeeded, 4 failed, 0 unconfirmed, 1 already done, 0 to go')).toBeVisible({
    timeout: 30_000,
  });
  await expect(page.getByRole('row', { name: /^9 Failed/ })).toContainText('That account is closed.');
  await audit(page, 'results with reasons');
  isShut = false;
  await panel.button('Retry the failed rows (4)').click();
  await expect(page.getByText('7 in all: 3 succeeded, 3 failed, 0 unconfirmed, 1 already done, 0 to go')).toBeVisible({
    timeout: 30_000,
  });
  const shut = 'A-7|Shut|19.9|2027-03-02|02/03/2027';
  expect(membersOf(office)).toEqual([
    'A-1|Acme|1234.50|2027-02-01|02/03/2027|on',
    'A-2|Acme|-5.00|2027-03-02|02/03/2027',
    shut,
    shut,
  ]);

  await panel.button('Back to the conversation').click();
  await panel.command('Workflows');
  await fillInForm();
  await expect(page.getByText(/^3 rows were done before/)).toBeVisible();
  await page.getByText('Keys already sent (3)').click();
  await panel.button('Forget A-2').click();
  await expect(page.getByText(/^2 rows were done before/)).toBeVisible();
  await expect(page.getByRole('heading', { name: 'What row 3 will send' })).toBeVisible();
  await page.getByLabel('Send them again').check();
  await expect(page.getByRole('heading', { name: 'What row 2 will send' })).toBeVisible();
});
