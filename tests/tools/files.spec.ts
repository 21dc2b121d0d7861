import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { read } from '@e965/xlsx';
import { expect, test } from './support.ts';

const uploadField = `<input type="file" onchange="Promise.resolve(files[0]).then(async (file) =>
  log.push([file.name, [...new Uint8Array(await file.arrayBuffer())]]))">`;

async function uploaded(page, agent, args: object): Promise<{ name: string; bytes: Buffer }> {
  await page.evaluate('log.length = 0');
  expect(await agent.call('file_upload', args)).toMatch(/^Gave the file/);
  await page.waitForFunction('log.length');
  const [name, bytes] = await page.evaluate('log[0]');
  return { name, bytes: Buffer.from(bytes) };
}

/** Each column's cells under its heading, as "type value shown". */
function columnsOf(bytes: Buffer): Record<string, string[]> {
  expect(bytes.subarray(0, 2).toString()).toBe('PK');
  const [heading, ...rows] = read(bytes, { dense: true }).Sheets.Table['!data'];
  const described = (cell): string =>
    cell?.f ? 'formula' : cell?.t === 'n' ? `${cell.v} as ${cell.w}` : (cell?.v ?? '');
  return Object.fromEntries(heading.map(({ v }, column) => [v, rows.map((row) => described(row[column]))]));
}

const orders = [
  'ID,Code,Note,Total,Share,Day,Card,Version,Mixed,Euro',
  '1,007,=1+1,"$1,234.50",12.5%,2024-02-01,4111111111111111,1.9,5,"1.234,50 €"',
  '-5,12,@SUM(A1),-$80.00,,2024-12-31 08:00,1,1.10,five,"5,00 €"',
].join('\n');

test('CSV text under a workbook’s name is a workbook with numbers, dates and no formula', async ({ visit }) => {
  const { page, agent } = await visit(uploadField);
  expect(await agent.call('agent_file', { action: 'write', path: 'out/report.xlsx', content: orders })).toMatch(
    /^Created/,
  );
  const { name, bytes } = await uploaded(page, agent, { fileName: 'out/report.xlsx' });
  expect(name).toBe('report.xlsx');
  expect(columnsOf(bytes)).toEqual({
    ID: ['1 as 1', '-5 as -5'],
    Code: ['007', '12'],
    Note: ['=1+1', '@SUM(A1)'],
    Total: ['1234.5 as $1,234.50', '-80 as -$80.00'],
    Share: ['0.125 as 12.5%', ''],
    Day: ['45323 as 2024-02-01', expect.stringMatching(/^45657.33\d+ as 2024-12-31 08:00$/)],
    Card: ['4111111111111111', '1'],
    Version: ['1.9', '1.10'],
    Mixed: ['5', 'five'],
    Euro: ['1234.5 as 1,234.50 €', '5 as 5.00 €'],
  });
  const direct = await uploaded(page, agent, {
    fileName: 'a.xlsx',
    fileContent: '| A | B |\n|--|--|\n| x \\| y | 2 |',
  });
  expect(columnsOf(direct.bytes)).toEqual({ A: ['x | y'], B: ['2 as 2'] });

  const write = (path: string, content: string) => agent.call('agent_file', { action: 'write', path, content });
  expect(await write('a.xls', 'a,b')).toMatch(/^Error.*End the name in .xlsx/);
  expect(await write('a.docx', 'Dear Ann')).toMatch(/^Error.*End the name in .md/);
  expect(await write('a.csv', 'n;note\n-5;=A1\n-$2.50;"+cmd|x"')).toContain('would be formulas');
  expect(`${(await uploaded(page, agent, { fileName: 'a.csv' })).bytes}`).toBe(
    `n;note\r\n-5;'=A1\r\n-$2.50;"'+cmd|x"\r\n`,
  );
  await write('b.csv', 'n,m\n-5, 6');
  expect(`${(await uploaded(page, agent, { fileName: 'b.csv' })).bytes}`).toBe('n,m\n-5, 6');
});

test('agentd’s files are written as workbooks, read as rows however they were saved, and uploaded', async ({
  app,
  agentd,
  visit,
}) => {
  const daemon = await agentd();
  await app.call('pairDaemon', { code: await daemon.pairCode(), address: daemon.url, name: '' });
  const { page, agent } = await visit(uploadField);
  const onDisk = (name: string): string => join(daemon.workspace, name);
  await agent.call('agent_file', { action: 'write', path: 'report.xlsx', content: orders });
  const report = await readFile(onDisk('report.xlsx'));
  expect(columnsOf(report).ID).toEqual(['1 as 1', '-5 as -5']);
  expect((await uploaded(page, agent, { fileName: 'report.xlsx' })).bytes.equals(report)).toBe(true);
  expect(await agent.call('read_attachment', { name: 'report.xlsx' })).toContain('1,007,=1+1,"$1,234.50"');
  expect(await agent.call('agent_file', { action: 'write', path: 'report.xlsx', content: 'a\n1' })).toMatch(
    /^Replaced/,
  );
  await agent.call('agent_file', { action: 'undo', path: 'report.xlsx' });
  expect(report.equals(await readFile(onDisk('report.xlsx')))).toBe(true);

  const rowsOf = async (content: string | Buffer, from = 'in.csv'): Promise<unknown> => {
    await writeFile(onDisk(from), content);
    const path = `${crypto.randomUUID()}.json`;
    const said = await agent.call('agent_file', { action: 'write', path, from });
    return said.startsWith('Error') ? said : JSON.parse(await readFile(onDisk(path), 'utf8'));
  };
  const rows = [
    { Name: 'Müller, Ann', Code: '007', Total: 1234.5 },
    { Name: 'Bob', Code: '012', Total: -5 },
  ];
  for (const content of [
    'Name,Code,Total\n"Müller, Ann",007,"$1,234.50"\nBob,012,($5.00)\nTotal,,"$1,229.50"',
    '\ufeffSales, 2024;;\r\n;;\r\nName;Code;Total;\r\n\r\nMüller, Ann;="007";1.234,50;\r\nBob;012;-5;\r\n;;1.229,50',
    Buffer.from('\ufeffName\tCode\tTotal\r\nMüller, Ann\t007\t1234.5\r\nName\tCode\tTotal\r\nBob\t012\t5-', 'utf16le'),
  ]) {
    expect(await rowsOf(content)).toEqual(rows);
  }
  expect(await rowsOf('A,A,,B\nx,y,z,1\nx,y,z,n/a')).toEqual([
    { A: 'x', 'A 2': 'y', 'Column 3': 'z', B: 1 },
    { A: 'x', 'A 2': 'y', 'Column 3': 'z', B: null },
  ]);
  expect(await rowsOf(await readFile('testdata/attachments/orders.xls'), 'in.xls')).toMatchObject([
    { Item: 'Tea, green', Date: '2024-02-01', Price: 1234.5, Share: 0.25, Code: '007' },
    { Item: '茶壶', Price: 8 },
  ]);
  for (const unclear of [
    'Name;Total\nAnn;1.234',
    'Name,Total\nAnn,1,234\nBob,5\nCy,6\nDi,7',
    'Name,Total\nAnn,1,234',
    '1,2\n3,4',
    '',
  ]) {
    expect(await rowsOf(unclear)).toContain('cannot be read as rows');
  }
});

test('a script totals a download, and its workbook goes back to the site unasked', async ({ visit }) => {
  const { page, agent } = await visit(`<a href="/export">Export</a>${uploadField}`, {
    '/export': (_, response) =>
      void response.writeHead(200, { 'content-disposition': 'attachment; filename=Orders.csv' }).end(orders),
  });
  await agent.call('interact_element', { text: 'Export' });
  expect(await agent.call('read_attachment', { name: 'orders.csv' })).toContain('ID,Code,Note');
  const said = await agent.call('run_script', {
    code: `const rows = await files.rows('orders.csv');
      const made = await files.write('totals.xlsx', rows.map(({ Code, Total, Day }) => ({ Code, Total, Day })));
      await files.write('t.tsv', { columns: ['a', 'b'], rows: [[-5, '=1']] });
      const refused = await files.write('t.pdf', 'x').catch((error) => error.message);
      const [again] = await files.rows('totals.xlsx');
      return [rows.reduce((sum, row) => sum + Number(row.Total), 0), made.rows, again, await files.read('t.tsv'), refused];`,
  });
  expect(said).toContain(String.raw`[1154.5,2,{"Code":"007","Total":1234.5,"Day":"2024-02-01"},"a\tb\n-5\t'=1\n",`);
  expect(said).toContain('Text does not make a .pdf file');
  expect(columnsOf((await uploaded(page, agent, { fileName: 'totals.xlsx' })).bytes).Total).toEqual([
    '1234.5 as 1234.5',
    '-80 as -80',
  ]);
  expect(await agent.approvals()).toEqual([]);
  expect(await agent.call('write_file', { name: 'a.txt', from: 'x' })).toMatch(/^Refused/);
});

test('with masking on, a script’s file holds the real values and the model sees none', async ({
  app,
  model,
  visit,
}) => {
  await app.configure(model, { masking: true });
  const { page, agent } = await visit(`<p>Write to ann@example.com</p>${uploadField}`);
  const code = `await files.write('a.csv', [{ To: JSON.stringify(await tools.page_content({})).match(/\\[EMAIL_\\w+\\]/)[0] }])`;
  await agent.call('run_script', { code });
  expect(await agent.call('read_attachment', { name: 'a.csv' })).toMatch(/To\n\[EMAIL_/);
  expect(`${(await uploaded(page, agent, { fileName: 'a.csv' })).bytes}`).toBe('To\r\nann@example.com\r\n');
  expect(JSON.stringify(agent.request.messages)).not.toContain('ann@example.com');
});
