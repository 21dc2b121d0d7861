import { readFileSync } from 'node:fs';
import { settingsFor } from '../support/app.ts';
import { expect, test } from '../support/fixtures.ts';
import { textOf } from '../support/model.ts';
import { lockedPdf } from '../support/pdf.ts';
import { audit } from './audit.ts';
import { button } from './options.ts';
import { Panel } from './panel.ts';

const file = (name, content) => ({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });
const sample = (name) => file(name, readFileSync(`testdata/attachments/${name}`));

const handbook = `<h1>Handbook</h1><h2>Parking</h2><p>Cars stand behind the depot, and bicycles in the shed.</p>
  <h2 style="break-before: page">Visas</h2><p>A visa application takes a passport and two photos.</p>`;
const form = `<title>Visa application</title><h1>Apply for a visa</h1><p>Decisions take ten days.</p>
  <label>Country <input required value="Peru"></label><label>PIN <input type="password" value="hunter2"></label>
  <input type="hidden" name="csrf" value="t0ken"><input aria-label="Trap" style="display: none">`;

/** Opens the screen on a new collection. */
async function collectionIn(panel, name) {
  await panel.command('Knowledge base');
  await panel.button('New collection').click();
  await panel.page.getByLabel('Name of the collection').fill(name);
  await panel.page.keyboard.press('Enter');
  const section = panel.page.getByRole('region', { name });
  return {
    section,
    add: (files) => section.locator('[type=file][multiple]').setInputFiles(files),
    row: (text) => section.getByRole('listitem').filter({ hasText: text }),
    async finds(question, ...passages) {
      await panel.page.getByLabel('Try a question').fill(question);
      await panel.page.getByLabel('Try a question').press('Enter');
      if (passages.length === 0) await expect(panel.page.getByText('Nothing relevant was found.')).toBeVisible();
      await expect(panel.page.getByRole('list', { name: 'Passages found' }).getByRole('listitem')).toHaveText(passages);
    },
  };
}

test('documents are added, cited for the page in view, made into a checklist, replaced and deleted', async ({
  launch,
  model,
  site,
}) => {
  const app = await launch();
  await app.configure(model);
  const page = await app.open('about:blank');
  await page.setContent(handbook);
  const pdf = await page.pdf();
  const portal = await site({
    '/news': '<title>News</title><h1>Canteen</h1><p>Soup is served on Mondays.</p>',
    '/visa': form,
  });
  await page.goto(portal.url('/news'));
  const panel = await Panel.open(app);
  const { section, add, row, finds } = await collectionIn(panel, 'Office');
  await add([
    file('handbook.pdf', pdf),
    sample('lease.docx'),
    sample('orders.xlsx'),
    file('假期.md', '# 年假\n员工每年享有十五天年假。'),
    file('saved.html', '<h1>Lockers</h1><script>let soup</script><p>Keys are at reception.</p>'),
    file('export.doc', '<html><h1>Umbrellas</h1><p>Borrow nine.</p>'),
    file('gbk.txt', [0xb0, 0xe0, 0xb3, 0xb5]),
    file('locked.pdf', lockedPdf),
  ]);
  await panel.button('Add this page').click();
  await expect(panel.alert).toHaveText([/not UTF-8/, /password/]);
  await panel.page.getByLabel('Encoding of gbk.txt').selectOption('gb18030');
  await expect(row(/\d passages? ·/)).toHaveCount(8);
  await finds('年假有几天', /假期.md · 年假.*十五天/);
  await finds('班车', /gbk.txt/);
  await finds('rent', /lease.docx · Lease 租约/);
  await finds('green tea', /orders.xlsx/);
  await finds('soup', /News · Canteen/);
  await finds('locker keys', /saved.html · LockersKeys are at reception.$/);
  await finds('umbrellas', /export.doc · UmbrellasBorrow nine.$/);
  await audit(panel.page, 'knowledge base');
  await panel.button('Dismiss locked.pdf').click();
  await panel.button('Back to the conversation').click();

  await page.goto(portal.url('/visa'));
  model.script(
    { text: '- [ ] Passport [2: "takes a passport"]' },
    { text: '- [ ] Passport [2: "takes a passport"]' },
    {
      calls: [
        ['get_page_context'],
        ['search_knowledge', { query: 'What do I need to prepare?' }],
        ['search_knowledge', { query: 'ethanol' }],
      ],
    },
    'Photos too [2: "two photos"], and a fee [2: "costs 40 euros"].',
  );
  await panel.command('Make a checklist');
  await panel.answered('☐ Passport');
  expect(textOf(model.requests[0].messages.at(-1))).toMatch(/Decisions take ten days.*Source 2: handbook.pdf/s);
  await panel.send('What do I need to prepare?');
  await panel.answered('Photos too');
  const [context, found, none] = model.requests[3].results;
  expect(context).toMatch(
    /Visa application.*- Country \(text, required\) = "Peru"\n\nMain text:.*Decisions take ten days/s,
  );
  expect(context).not.toMatch(/hunter2|t0ken|csrf|Trap|\(password/);
  expect(found).toContain('Source 2: handbook.pdf | Handbook › Visas, p. 2');
  expect(none).toContain('Nothing in the knowledge base is relevant');
  await expect(panel.button('Source 2 unverified')).toBeVisible();
  await panel
    .button(/^Source 2$/)
    .last()
    .click();
  await expect(panel.page.getByRole('dialog').locator('mark')).toHaveText('two photos');
  await panel.page.keyboard.press('Escape');

  await panel.button('New chat').click();
  model.script('Ten days.', 'It takes ten days.');
  await panel.command('Sum up a long page in full');
  await panel.answered('It takes ten days.');
  expect(model.requests.slice(4).map(({ messages }) => textOf(messages.at(-1)))).toEqual([
    expect.stringContaining('Decisions take ten days.'),
    expect.stringContaining('<data>\nTen days.'),
  ]);

  await panel.command('Knowledge base');
  await row('假期.md').locator('[type=file]').setInputFiles(file('新假期.md', '# 年假\n员工每年享有二十天年假。'));
  await expect(row('假期.md')).toHaveText([/^新假期.md1 passage/]);
  await finds('年假有几天', /二十天/);
  await panel.button('Delete handbook.pdf').click();
  await button(row('handbook.pdf'), 'Delete').click();
  await expect(row('handbook.pdf')).toHaveCount(0);
  await finds('visa');
  await panel.button('Delete Office').click();
  await panel.button(/^Delete$/).click();
  await expect(section).toBeHidden();
});

test('embedding outlasts a stopped worker, and a changed model starts it again', async ({ launch, model, site }) => {
  const app = await launch();
  const embedded: Record<string, string[]> = { small: [], large: [] };
  let [hold, held] = [true, 0];
  const server = await site({
    '/v1/embeddings'({ body }, response) {
      const { model: name, input } = JSON.parse(body);
      if (hold && embedded.small.length > 0) return held++;
      embedded[name].push(...input);
      const vector = (text) => (/depot|automobile/.test(text) === (name === 'small') ? [1, 0] : [0, 1]);
      response.end(JSON.stringify({ data: input.map((text) => ({ embedding: vector(text) })) }));
    },
    '/v1/rerank'({ body }, response) {
      const results = JSON.parse(body).documents.map((text, index) => ({
        index,
        relevance_score: Number(/Rule 7\./.test(text)),
      }));
      response.end(JSON.stringify({ results }));
    },
  });
  const [chat] = settingsFor(model).providers;
  const models = ['small', 'large', 'judge'].map((name) => ({ name }));
  await app.configure(model, { providers: [chat, { ...chat, id: 'search', baseUrl: server.url('/v1'), models }] });
  const options = await app.openOptions();
  await options.getByLabel('Embedding model').selectOption('small');
  const panel = await Panel.open(app);
  const { add, row, finds } = await collectionIn(panel, 'Rules');
  const rules = Array.from({ length: 40 }, (_, index) => `# Part\nRule ${index}.`);
  await add(file('rules.md', `${rules.join('\n')}\n# Parking\nBehind the depot.`));
  await expect.poll(() => held).toBe(1);
  await expect(row('Embedding…').getByRole('progressbar')).toBeVisible();
  hold = false;
  await app.stopWorker();
  await expect(row('41 passages')).toBeVisible();
  expect(embedded.small).toHaveLength(41);
  await finds('automobile', /Behind the depot/);

  await options.getByLabel('Embedding model').selectOption('large');
  await expect.poll(() => embedded.large.length).toBe(41);
  await expect.poll(async () => JSON.stringify(await app.call('listKnowledge', {}))).not.toContain('pending');
  await finds('an automobile', /Behind the depot/);
  await options.getByLabel('Rerank model').selectOption('judge');
  await expect
    .poll(async () =>
      (await app.call('searchKnowledge', { text: 'rule', limit: 0 })).hits.map(({ chunk }) => chunk.text),
    )
    .toEqual(['# Part\nRule 7.']);
});
