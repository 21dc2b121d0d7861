import { read, utils } from '@e965/xlsx';
import { strFromU8, unzipSync } from 'fflate';
import { getDocument } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { expect, test } from '../support/fixtures.ts';
import { sendDelta, type Turn, textOf } from '../support/model.ts';
import { audit } from './audit.ts';
import { downloaded, heldReply, Panel, wrongKey } from './panel.ts';

const table = '| Item | Count |\n| --- | --: |\n| **=1+2** | 1,200 |\n| a \\| `b` | 007 |\n| 茶壶 | 2.5 |';
const code = 'const tea = "<b>";\nbrew(tea);';
const answer = [
  '## 茶壶价格',
  'It costs $5 and $6, where $a_1 * b_2$ holds.',
  '$$\nx\n=\n\\frac{1}{2}\n$$',
  '## Code',
  `\`\`\`js\n${code}\n\`\`\``,
  table,
  '3. Boil\n   - slowly\n4. Pour',
  '## Flow',
  '```mermaid\nflowchart LR\n  A[开始] --> B[Brew] --> C[Pour]\n```',
  '```mermaid\nflowchart LR\n  A --> [\n```',
  'Tea takes time. '.repeat(100),
  'The end.',
].join('\n\n');

async function answered(app, model, text: Turn = answer) {
  model.script(text);
  const panel = await Panel.open(app);
  await panel.send('About tea');
  await panel.answered('The end.');
  return panel;
}

async function choose(panel, action, message = -1) {
  await panel.button('More actions').nth(message).click();
  await panel.page.getByRole('button', { name: action, exact: true }).click();
}

async function copied(panel, name) {
  await panel.button(name).first().click();
  await expect(panel.button('Copied').first()).toBeVisible();
  return panel.page.evaluate(() => navigator.clipboard.readText());
}

const pngWidth = (bytes) => bytes.subarray(1, 4).toString() === 'PNG' && bytes.readUInt32BE(16);

test('an answer shows code, tables, maths, diagrams and its contents', async ({ app, model }) => {
  const panel = await answered(app, model);
  await expect(panel.log.locator('.hljs-keyword')).toHaveText('const');
  await expect(panel.log.locator('.line-numbers').first()).toHaveAttribute('data-numbers', '1\n2');
  await expect(panel.log.locator('math annotation')).toHaveText(['a_1 * b_2', 'x = \\frac{1}{2}']);
  await expect(panel.log).toContainText('It costs $5 and $6,');
  await expect(panel.log).toContainText(/A --> \[\s*This diagram could not be drawn/);
  const diagram = panel.log.getByRole('img', { name: 'Diagram' });
  await expect(diagram).toBeVisible();
  await panel.log.getByText('Contents').click();
  await audit(panel.page, 'a rich answer');
  await panel.button('Flow').click();
  await expect(panel.log.getByRole('heading', { name: 'Flow' })).toBeFocused();
  await expect(panel.log.getByRole('heading', { name: 'Code' })).not.toBeInViewport();

  const fitted = await diagram.boundingBox();
  await panel.button('Zoom in').dblclick();
  await expect.poll(async () => (await diagram.boundingBox()).width).toBeCloseTo(2 * fitted.width, 0);
  const zoomed = await diagram.boundingBox();
  await panel.page.mouse.move(150, zoomed.y + 20);
  await panel.page.mouse.down();
  await panel.page.mouse.move(110, zoomed.y + 20);
  await panel.page.mouse.up();
  expect((await diagram.boundingBox()).x).toBeCloseTo(zoomed.x - 40, 0);
  expect(pngWidth(await downloaded(panel.page, () => panel.button('Download as PNG').click()))).toBeGreaterThan(400);
  await panel.button('Show the source').click();
  await expect(panel.log).toContainText('A[开始] --> B');

  expect(await copied(panel, 'Copy the code')).toBe(code);
  await expect.poll(() => copied(panel, 'Copy the table')).toBe(table);
  const book = read(await downloaded(panel.page, () => panel.button('Export the table').click()), { cellNF: true });
  const cells = utils.sheet_to_json(book.Sheets.Table, { header: 1 }).flat();
  expect(cells).toEqual(['Item', 'Count', '=1+2', '1,200', 'a | b', '007', '茶壶', '2.5']);
  expect(book.Sheets.Table.A2).toMatchObject({ t: 's', z: '@' });
  expect(book.Sheets.Table.A2.f).toBeUndefined();
});

test('a message exports as Word, PDF, an image and Markdown, and nothing in it loads @long', async ({
  app,
  model,
  site,
}) => {
  const remote = await site();
  const text = [
    `\`\`\`mermaid\nflowchart LR\n  A["<img src='${remote.url('/label')}'>"] --> B\n  click A "${remote.url('/link')}"\n\`\`\``,
    `\`\`\`mermaid\nflowchart LR\n  A@{ img: "${remote.url('/shape')}" }\n\`\`\``,
    `$\\includegraphics{${remote.url('/formula')}}$`,
    answer,
  ].join('\n\n');
  const panel = await answered(app, model, text);
  const exported = (format) => downloaded(panel.page, () => choose(panel, `Export as ${format}`));
  expect((await exported('Markdown')).toString()).toBe(text);
  expect(pngWidth(await exported('an image'))).toBe(1520);

  const word = unzipSync(await exported('Word'));
  const body = strFromU8(word['word/document.xml']);
  for (const part of ['"Heading2"', '茶壶价格', '<w:tbl>', '<w:numPr>', '&lt;b&gt;', '<w:drawing>']) {
    expect(body).toContain(part);
  }
  expect(strFromU8(word['word/numbering.xml'])).toContain('<w:start w:val="3"/>');

  const pdf = await getDocument({ data: new Uint8Array(await exported('PDF')) }).promise;
  const { items } = await (await pdf.getPage(1)).getTextContent();
  expect(items.map(({ str }) => str).join('')).toMatch(/茶壶价格.*It costs \$5/);
  expect(remote.requests).toEqual([]);
});

const tableOf = (rows: string[][]): string =>
  rows
    .toSpliced(
      1,
      0,
      rows[0].map(() => '---'),
    )
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');

test('an export says that the content filter cut its answer short', async ({ app, model }) => {
  const panel = await answered(app, model, (_, response) => {
    sendDelta(response, { content: 'The end.' }, 'content_filter');
    response.end('data: [DONE]\n\n');
  });
  const exported = (format) => downloaded(panel.page, () => choose(panel, `Export as ${format}`));
  expect(String(await exported('Markdown'))).toMatch(/The end\.\n\n\[The provider's content filter/);
  expect(strFromU8(unzipSync(await exported('Word'))['word/document.xml'])).toContain('cut this answer short');
});

test('a money column exports as numbers, however its amounts are spelt', async ({ app, model }) => {
  const columns = {
    Dollars: ['$1,200.50', '1200.5', '(300)', '$(1.00)', '—', 'USD 50', 'pending', '**$2,150.00**'],
    Euros: ['1.200,50 €', '€1,200.50', '−300 €', '(1,00 €)', '€ -', '+50 EUR', '0', '**2 150 €**'],
    Yuan: ['¥1,200.50', '1200.5元', '（300）', '-￥1', '--', 'RMB 50', '待定', '**2,150 元**'],
    Mixed: ['$1', '€1', '1', '1', '1', '1', '1', '1'],
  };
  const rows = [
    Object.keys(columns),
    ...columns.Dollars.map((_, row) => Object.values(columns).map((cells) => cells[row])),
  ];
  const panel = await answered(app, model, `${tableOf(rows)}\n\nThe end.`);
  const book = read(await downloaded(panel.page, () => panel.button('Export the table').click()));
  const cells: Record<string, unknown>[] = utils.sheet_to_json(book.Sheets.Table);
  const numbers = (name: string) => cells.map((row) => row[name]).filter((cell) => typeof cell === 'number' && cell);
  for (const name of ['Dollars', 'Euros', 'Yuan'])
    expect(numbers(name), name).toEqual([1200.5, 1200.5, -300, -1, 50, 2150]);
  expect(numbers('Mixed')).toEqual([]);
  expect(cells[6].Dollars).toBe('pending');
});

test('a wide table keeps each figure whole in Word and PDF', async ({ app, model }) => {
  const figures = (count: number, row: number) =>
    Array.from({ length: count }, (_, at) => `-${row},2${at + 10},567.89`);
  const wide = (count: number, first: number) =>
    tableOf([
      ['Region', ...Array.from({ length: count }, (_, at) => `Month ${at + 1}`), 'Note'],
      ['North and the islands', ...figures(count, first), 'It falls due on 2026-03-01 at 1 234,50 € each'],
      ['华南', ...figures(count, first + 1), `https://a.test/${'long'.repeat(20)}`],
    ]);
  const panel = await answered(app, model, `Ann Lee\n12 High St\n\n${wide(7, 1)}\n\n${wide(24, 3)}\n\nThe end.`);
  const exported = (format) => downloaded(panel.page, () => choose(panel, `Export as ${format}`));
  const all = [...figures(7, 1), ...figures(7, 2), ...figures(24, 3), ...figures(24, 4)];

  const pdf = await getDocument({ data: new Uint8Array(await exported('PDF')) }).promise;
  let text = '';
  for (let number = 1; number <= pdf.numPages; number++) {
    const { items } = await (await pdf.getPage(number)).getTextContent();
    text += items.map(({ str, hasEOL }) => str + (hasEOL ? '\n' : '')).join('');
  }
  expect([...all, '2026-03-01', '1 234,50 €', 'Ann Lee\n12 High'].filter((whole) => !text.includes(whole))).toEqual([]);

  const body = strFromU8(unzipSync(await exported('Word'))['word/document.xml']);
  expect(body).toContain('w:orient="landscape"');
  expect(body).toMatch(/<w:br\/>.{0,60}>12 High St/);
  for (const figure of all) {
    const cell = body.slice(body.lastIndexOf('<w:tc>', body.indexOf(figure)), body.indexOf(figure));
    const [twips, halfPoints] = [/w:tcW [^>]*w:w="(\d+)/, /w:sz w:val="(\d+)/].map((size) =>
      Number(size.exec(cell)[1]),
    );
    // No common font has digits wider than 0.64 em.
    expect(twips / 10 / halfPoints).toBeGreaterThan(0.64 * figure.length);
  }
});

test('messages can be quoted, read aloud, bookmarked, regenerated, edited and forked', async ({ app, model }) => {
  const answers = ['First **answer**. The end.', 'Second answer', 'Third answer'];
  const panel = await answered(app, model, answers[0]);
  const asked = () =>
    model.requests
      .findLast(({ body }) => body.tools)
      .messages.slice(1)
      .map(textOf);
  await choose(panel, 'Quote');
  await expect(panel.message).toHaveValue('> First **answer**. The end.\n\n');
  await expect(panel.message).toBeFocused();

  // A test machine has no voices.
  await panel.page.evaluate(() => {
    speechSynthesis.speak = (utterance) => Object.assign(window, { spoken: utterance.text });
  });
  await choose(panel, 'Read aloud');
  expect(await panel.page.evaluate(() => window.spoken)).toBe('First answer.');
  await panel.button('End the reading').click();
  await choose(panel, 'Bookmark', 0);
  await panel.page.reload();
  await panel.button('Remove the bookmark').click();
  await expect(panel.button('Remove the bookmark')).toBeHidden();
  await panel.button('More actions').first().click();
  await audit(panel.page, 'the menu of a message');
  await panel.page.keyboard.press('Escape');

  model.script(wrongKey);
  await panel.button('Regenerate').click();
  await panel.answered('the earlier one is kept');
  await expect(panel.log).toContainText('First answer.');

  model.respond(() => answers[1]);
  await panel.button('Regenerate').click();
  await panel.answered(answers[1]);
  expect(asked()).toEqual([expect.stringContaining('About tea')]);

  model.respond(() => answers[2]);
  await panel.log.getByRole('button', { name: 'Edit' }).click();
  await panel.log.getByRole('textbox').fill('About coffee');
  await audit(panel.page, 'editing a message');
  await panel.button('Ask again').click();
  await panel.answered(answers[2]);
  expect(asked()).toEqual([expect.stringContaining('About coffee')]);
  await expect(panel.log).not.toContainText(/About tea|Second/);

  await choose(panel, 'Fork from here', 0);
  await expect(panel.log).toHaveText('About coffee');
});

test('with a typing delay, an answer is typed out even after it has all arrived', async ({ app, model }) => {
  const options = await app.openOptions();
  await options.getByLabel('Typing delay').selectOption('50 ms');
  await expect(options.getByText('Saved', { exact: true })).toBeVisible();
  const reply = heldReply();
  model.script(reply.turn);
  const panel = await Panel.open(app);
  await panel.send('Slowly');
  await reply.say(`One.\n\nTwo. ${'And on. '.repeat(500)}Last.`);
  await expect(panel.log).toContainText('Two.');
  await expect(panel.log).not.toContainText('Last.');
  await reply.end();
  await expect(panel.button('Show all')).toBeVisible();
  expect(await panel.log.textContent()).toMatch(/Two\.(?!.*Last)/s);
  await panel.button('Show all').click();
  await expect(panel.log).toContainText('Last.');
  await expect(app.configure(model, { typingDelayMillis: 101 })).rejects.toThrow('from 0 to 100');
});
