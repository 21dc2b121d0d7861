import { read, utils } from '@e965/xlsx';
import { strFromU8, unzipSync } from 'fflate';
import { getDocument } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { expect, test } from '../support/fixtures.ts';
import { textOf } from '../support/model.ts';
import { audit } from './audit.ts';
import { downloaded, heldReply, Panel } from './panel.ts';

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

async function answered(app, model, text = answer) {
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

test('a message exports as Word, PDF, an image and Markdown, and nothing in it loads', async ({ app, model, site }) => {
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
