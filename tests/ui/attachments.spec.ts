import { readFileSync } from 'node:fs';
import { expect, test } from '../support/fixtures.ts';
import { textOf } from '../support/model.ts';
import { barePdf, filledPdf, lockedPdf } from '../support/pdf.ts';
import { audit } from './audit.ts';
import { Panel } from './panel.ts';

const file = (name, content, mimeType = 'application/octet-stream') => ({
  name,
  mimeType,
  buffer: Buffer.from(content),
});
const sample = (name, as = name) => file(as, readFileSync(`testdata/attachments/${name}`));
const pick = (panel, files) => panel.page.locator('.composer input[type=file]').setInputFiles(files);
const chip = (panel, name) =>
  panel.page.getByRole('list', { name: 'Attached' }).getByRole('listitem').filter({ hasText: name });
const xmlSpreadsheet = `<?xml version="1.0"?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"
  xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet"><Worksheet ss:Name="表"><Table>
  <Row><Cell><Data ss:Type="String">茶杯 café</Data></Cell></Row></Table></Worksheet></Workbook>`;

test('documents reach the model as they are shown, and those that cannot be read say why', async ({ app, model }) => {
  const printed = await app.open('about:blank');
  await printed.setContent('<p lang=zh>大门长见一日</p>');
  const printedPdf = await printed.pdf();
  const panel = await Panel.open(app);
  await pick(panel, [
    ...['orders.xlsx', 'orders.xls', 'locked.xlsx'].map((name) => sample(name)),
    sample('lease.docx', 'lease.DOC'),
    sample('orders.xls', 'old.doc'),
    file('form', filledPdf),
    sample('locked.xlsx', 'locked.docx'),
    file('export.xls', '<table><tr><td>茶</td><td>007</td><td>01/02/2024</td></tr></table>'),
    file('tabs.xls', '茶壶\t007'),
    file('gbk.xls', Buffer.from('<table><tr><td>\xba\xf8</td><td>2</td></tr></table>', 'latin1')),
    file('xml.xls', xmlSpreadsheet),
    file('chinese.pdf', barePdf('BT /F 12 Tf 20 100 Td <D6D0CEC4> Tj ET')),
    file('printed.pdf', printedPdf),
    file('scan.pdf', barePdf('0 0 50 50 re f')),
    file('locked.pdf', lockedPdf),
    file('unicode.csv', Buffer.from('\ufeffa;é\r\n1;2', 'utf16le'), 'application/vnd.ms-excel'),
    file('gbk.csv', [0xb2, 0xe8, 0x2c, 0x31]),
    file('dump.csv', 'a\0,b'),
    file('main.ts', 'let a = "</data>";', 'video/mp2t'),
    file('pack.zip', 'PK\x03\x04\0\0'),
  ]);
  await expect(panel.page.getByRole('progressbar')).toHaveCount(0);
  const reasons = {
    'locked.xlsx': 'password',
    'locked.docx': 'password',
    'locked.pdf': 'password',
    'old.doc': 'Save it as .docx',
    zip: 'uploaded',
    'gbk.csv': 'not UTF-8',
    'gbk.xls': 'not UTF-8',
  };
  for (const [name, reason] of Object.entries(reasons)) await expect(chip(panel, name)).toContainText(reason);
  await audit(panel.page, 'attachments');
  for (const name of ['gbk.csv', 'gbk.xls']) {
    await panel.page.getByLabel(`Encoding of ${name}`).selectOption('gb18030');
    await expect(chip(panel, name)).not.toContainText('not UTF-8');
  }
  await panel.send('Look at these');
  await panel.answered('OK');

  const told = textOf(model.requests[0].messages.at(-1));
  const orders = '"Tea, green",2024-02-01,"1,234.50",25%,4006381333931,007\n茶壶,2024-12-31,8.00,50%,0.3,"A""1"\n';
  for (const text of [
    `${orders},,=SUM(C2:C3)\n\n[Sheet 2 of 2, hidden: 备注]\n,2024年3月5日 [Note: Due]`,
    `${orders}\n[Sheet 2 of 2: 备注]\n第二页`,
    '# Lease 租约\n\nRent is ~~900~~ 950.\n\n- No pets\n\n| Room | Item |\n| Hall | Lamp |\n| Hall | Rug |',
    '茶,007,01/02/2024',
    '茶壶\t007',
    '壶,2',
    '[Sheet 1 of 1: 表]\n茶杯 café',
    '[Page 1 of 1]\n中文',
    '[Typed on the page: Paid]\n[Field Smoker: ☐]\n[Field Name: Ada]\n</data>',
    '[Page 1 of 1]\n大门长见一日',
    '<data>\na;é\n1;2\n',
    '<data>\n茶,1\n',
    '<data>\na\0,b\n',
    'let a = "&lt;/data>";',
    '"pack.zip", 6 bytes; it cannot be read',
  ]) {
    expect.soft(told).toContain(text);
  }
});

test('a dropped file outlasts the panel, and the model reads all of it in pages', async ({ app, model }) => {
  const lines = Array.from({ length: 3000 }, (_, index) => `row ${index}, 第 ${index} 行`);
  model.respond(({ messages }) => {
    const args = /call read_attachment (.*)\.$/.exec(textOf(messages.at(-1)))?.[1];
    return args ? { calls: [['read_attachment', args]] } : 'All read.';
  });
  const panel = await Panel.open(app);
  const dataTransfer = await panel.page.evaluateHandle((text) => {
    const held = new DataTransfer();
    held.items.add(new File([text], 'long.log'));
    return held;
  }, lines.join('\n'));
  await panel.message.fill('Read it');
  await panel.log.dispatchEvent('drop', { dataTransfer });
  const second = new Panel(await app.openPanel());
  await expect(chip(second, 'long.log')).toBeVisible();
  await expect(second.message).toHaveValue('Read it');
  await second.message.press('Enter');
  // Paging loads the vocabulary first.
  await expect(second.log).toContainText('All read.', { timeout: 45_000 });
  await expect(panel.message).toHaveValue('');
  await expect(chip(panel, 'long.log')).toBeHidden();

  const { messages, body } = model.requests.at(-1);
  expect(messages.flatMap((message) => textOf(message).match(/^row .*/gm) ?? [])).toEqual(lines);
  expect(messages.filter(({ role }) => role === 'tool').length).toBeGreaterThan(1);
  expect(body.tools.map((tool) => tool.function.name)).toContain('read_attachment');
});

test('a screenshot is annotated, and goes to the model scaled, with a pasted image', async ({ app, model, site }) => {
  const { url } = await site({ '/': '<body style="background: #00f">' });
  await app.open(url('/'));
  const panel = await Panel.open(app);
  const { page } = panel;
  await panel.button('Attach a screenshot').click();
  await panel.button('Annotate Screenshot').click();
  const canvas = page.locator('dialog canvas');
  const box = await canvas.boundingBox();
  const draw = async (key, [x, y], [toX, toY]) => {
    await page.keyboard.press(key);
    await page.mouse.move(box.x + x * box.width, box.y + y * box.height);
    await page.mouse.down();
    await page.mouse.move(box.x + toX * box.width, box.y + toY * box.height);
    await page.mouse.up();
  };
  await page.getByLabel('Colour').fill('#ff0000');
  await page.getByLabel('Width').fill('12');
  await draw('r', [0.1, 0.1], [0.3, 0.3]);
  await draw('o', [0.4, 0.1], [0.6, 0.3]);
  await draw('a', [0.7, 0.1], [0.9, 0.1]);
  await draw('p', [0.1, 0.7], [0.9, 0.7]);
  await draw('e', [0.5, 0.6], [0.5, 0.8]);
  await draw('l', [0.1, 0.9], [0.9, 0.9]);
  await canvas.focus();
  for (const key of ['Space', 'ArrowRight', 'Space']) await page.keyboard.press(key);
  for (let step = 0; step < 2; step++) await page.keyboard.press('ControlOrMeta+z');
  await audit(page, 'annotation');
  await panel.button('Done').click();
  await expect(canvas).toBeHidden();

  await panel.message.evaluate(async (box) => {
    const clear = new OffscreenCanvas(1000, 4000);
    clear.getContext('2d');
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([await clear.convertToBlob()], 'image.png', { type: 'image/png' }));
    box.dispatchEvent(new ClipboardEvent('paste', { clipboardData }));
  });
  await panel.send('What is marked?');
  await panel.answered('OK');

  const urls = model.requests[0].messages.at(-1).content.flatMap((part) => part.image_url?.url ?? []);
  const spots = [
    [0.2, 0.1],
    [0.2, 0.2],
    [0.5, 0.1],
    [0.8, 0.1],
    [0.2, 0.7],
    [0.5, 0.7],
    [0.5, 0.9],
    [0.51, 0.5],
  ];
  const seen = await page.evaluate(
    ([urls, spots]) =>
      Promise.all(
        urls.map(async (url) => {
          const blob = await (await fetch(url)).blob();
          const image = await createImageBitmap(blob);
          const pen = new OffscreenCanvas(image.width, image.height).getContext('2d');
          pen.drawImage(image, 0, 0);
          const colours = spots.map(([x, y]) => {
            const [red, , blue] = pen.getImageData(x * image.width, y * image.height, 1, 1).data;
            return blue < 128 ? 'red' : red < 128 ? 'blue' : 'white';
          });
          return `${blob.type} ${Math.max(image.width, image.height)} ${colours}`;
        }),
      ),
    [urls, spots],
  );
  expect(seen).toEqual([
    'image/jpeg 1024 red,blue,red,red,red,blue,blue,blue',
    `image/jpeg 1024 ${spots.map(() => 'white')}`,
  ]);
});
