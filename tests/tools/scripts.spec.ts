// run_script: what the servers saw of a script, and what the model is told.

import { randomUUID } from 'node:crypto';
import { defaultSettings } from '../../extension/generated/wire.gen.ts';
import { withFile } from '../../scripts/samples/stage.ts';
import { expect, test } from '../support/fixtures.ts';
import { storedEvents } from '../support/follow.ts';
import type { Puppet } from '../support/puppet.ts';
import type { Route, Site } from '../support/site.ts';
import { storedFileText } from '../support/storage.ts';

const run = (agent: Puppet, code: string) => agent.call('run_script', { code });
const posted = ({ requests }: Site) => requests.filter(({ method }) => method === 'POST').map(({ body }) => body);

const pageOf = (page: number) => Array.from({ length: 10 }, (_, row) => page * 10 + row - 9);
const orders: Record<string, Route> = {
  '/': ({ url }, response) => {
    const page = Number(new URL(url, 'http://site').searchParams.get('page') ?? 1);
    const rows = pageOf(page).map((id) => `<tr><td>Order ${id}<td>${id * 3}<td>ada${id}@harbour.example`);
    response.writeHead(200, { 'content-type': 'text/html' });
    response.end(`<table><tr><th>Order<th>Total<th>Email${rows.join('')}</table><a href="?page=${page + 1}">Next</a>
      <form onsubmit="event.preventDefault(); fetch('/note', { method: 'POST', body: this.note.value })">
      <label>Note <input name="note"></label><button>Add note</button></form>`);
  },
  '/note': (_, response) => response.end('ok'),
};
const addNote = (text: string) => `await tools.fill_form({ fields: [{ text: 'Note', value: ${text} }] });
  await tools.interact_element({ text: 'Add note' });`;

test('a script reads every page, and no row reaches the model', async ({ app, site, puppet }) => {
  const agent = await puppet(await app.open((await site(orders)).url()), { look: 'off' });
  const told = await run(
    agent,
    `const all = [];
    for (let page = 1; page <= 4; page++) {
      all.push(...(await tools.extract_data({ dataType: 'table' })).tables[0].rows);
      if (page < 4) await tools.interact_element({ text: 'Next' });
    }
    console.log('rows', all.length, new Set([1]));
    await files.write('orders.csv', all);
    return (await files.rows('orders.csv')).reduce((sum, row) => sum + Number(row.Total), 0);`,
  );
  expect(told).toContain('rows 40 [1]\nReturned: 2460');
  expect(told).toContain('orders.csv');
  expect(told).toContain('gave only a part');
  expect(agent.request.raw).not.toContain('Order 17');
  const totalled = `await files.write('sum.csv', 'Item,Cost\\nTea,2\\nCup,5\\nTotal,7'); return (await files.rows('sum.csv')).length`;
  expect(await run(agent, totalled)).toMatch(/<data>\n2\n.*total/is);
});

test('a table’s values reach a script and its files as they are meant', async ({ app, site, puppet }) => {
  const table = `<table><tr><th>Note ▼<th>Net
    <tr><td style="white-space: pre-wrap">two\nlines<td>$1,200.10<tr><td>C:\\new<td>($24.20)</table>`;
  const server = await site({
    '/': (_, response) => response.setHeader('content-type', 'text/html; charset=utf-8').end(table),
  });
  const agent = await puppet(await app.open(server.url()));
  const reply = await agent.call('extract_data', { dataType: 'table', saveAs: 'notes.xlsx' });
  expect(reply).toContain('|two\\nlines|$1,200.10|');
  expect(reply).toContain('Net = 1175.90');
  const notes = `const { rows } = (await tools.extract_data({ dataType: 'table' })).tables[0];
    return [...rows, ...(await files.rows('notes.xlsx'))].map((row) => row.Note)`;
  expect(await run(agent, notes)).toContain(JSON.stringify(['two\nlines', 'C:\\new', 'two\nlines', 'C:\\new']));
  const sums = `await files.write('sums.csv', [['Sum'], [0.1 + 0.2], [369165.79999999993], [1 / 3], [2 ** 53 - 1]]);
    return files.read('sums.csv')`;
  expect(await run(agent, sums)).toContain('Sum\n0.3\n369165.8\n0.3333333333333333\n9007199254740991');
});

test('an error gives its line and the changes made, and a swallowed one is still told', async ({
  app,
  site,
  puppet,
}) => {
  const shop = await site(orders);
  const agent = await puppet(await app.open(shop.url()));
  const told = await run(
    agent,
    `${addNote("'first'")}\nawait tools.interact_element({ text: 'Nowhere' });\n${addNote("'second'")}`,
  );
  expect(told).toMatch(
    /^Error: the script did not finish.*1 answered 200.*Line 3: Error: interact_element:.*so far: .*Click “Add note”/s,
  );
  expect(posted(shop)).toEqual(['first']);
  expect(
    await run(agent, `await tools.interact_element({ text: 'Nowhere' }).catch(() => {}); return 'all done'`),
  ).toContain('1 of its calls did not succeed');
  for (const [code, expected] of [
    ['const a = 1;\nconst b = ;', /Line 2: SyntaxError/],
    ['\n\nnull.x', /Line 3: TypeError/],
    ['document.title', /no DOM/],
    ['await new Promise(() => {})', /nothing can settle/],
    ["return Number('$5')", /NaN comes from/],
    ['return async () => 1', /Call it/],
    ["await tools.run_script({ code: '1' })", /switched off here/],
    ["await tools.execute_js({ expression: '1' })", /switched off here/],
    ['await tools.nothing()', /no tool named/],
    ['return [typeof chrome, typeof XMLHttpRequest, typeof postMessage].join()', /undefined,undefined,undefined/],
    ['const at = Date.now(); await new Promise((go) => setTimeout(go, 60)); return new Date() - at >= 60', /true/],
    [
      "['a', 'b'].forEach(async (query) => console.log(query, !!(await tools.search_in_page({ query }))))",
      /a true\nb true/,
    ],
  ] as const) {
    expect.soft(await run(agent, code), code).toMatch(expected);
  }
  expect(await agent.call('ask_model', { prompt: 'Hello' })).toContain('switched off');
});

test('limits on time, memory, output and arguments end a script that tries to catch them @long', async ({
  app,
  model,
  site,
  puppet,
}) => {
  const shop = await site(orders);
  const agent = await puppet(await app.open(shop.url()));
  const caught = (code: string) => `try { ${code} } catch {}\n${addNote("'after'")}`;
  expect(await run(agent, 'const all = [];\nfor (;;) all.push(new Uint8Array(5e7));')).toMatch(/over 512 MB of memory/);
  expect(await run(agent, 'const deep = () => deep() + 1; deep()')).toMatch(/stack/);
  expect(await run(agent, caught("for (;;) console.log('x'.repeat(1e4));"))).toMatch(/logged or returned over/);
  expect(await run(agent, caught("await tools.search_in_page({ query: 'x'.repeat(5e6) })"))).toMatch(
    /limit on arguments/,
  );
  await app.configure(model, { limits: { ...defaultSettings.limits, toolSeconds: 1 } });
  expect(await run(agent, caught('for (;;);'))).toMatch(/computed for over 1 s/);
  expect(await run(agent, caught("/(a+)+$/.test('a'.repeat(50) + 'b')"))).toMatch(/computed for over 1 s/);
  expect(posted(shop)).toEqual([]);
  expect(await run(agent, 'return 6 * 7')).toContain('42');
});

test('after the worker is stopped a script goes on where it was, with the same time and chance', async ({
  launch,
  model,
  site,
}) => {
  const [app, shop] = await Promise.all([launch(), site(orders)]);
  await app.configure(model);
  let stops = 0;
  shop.routes['/pause'] = async ({ url }, response) => {
    if (url.endsWith(`=${stops}`) && ++stops) await app.stopWorker().then(() => app.call('listWorkflows', {}));
    response.end('x'.repeat(20_000));
  };
  const code = `const mark = Math.random() + '/' + Date.now();
    for (let turn = 0; turn < 3; turn++) {
      ${addNote("mark + '#' + turn")}
      if (turn < 2) console.log((await tools.fetch_url({ url: '${shop.url('/pause')}?turn=' + turn })).text.length);
    }
    return mark;`;
  model.script({ calls: [['run_script', { code }]] }, 'Done.');
  const chat = randomUUID();
  await app.call('send', { chat, id: chat, text: 'Go', tab: await app.tabId(await app.open(shop.url())) });
  await expect.poll(() => model.requests.length, { timeout: 40_000 }).toBe(2);
  const [, mark] = /Logged:\n20000\n20000\nReturned: (\S+)/.exec(model.requests[1].results[0]) ?? [];
  expect(posted(shop)).toEqual([0, 1, 2].map((turn) => `${mark}#${turn}`));
  expect((await storedEvents(app, chat)).filter(({ started }) => started?.cause === 'restart')).toHaveLength(2);
});

test('what a script read counts as read, and its calls ask like any other', async ({ app, site, puppet }) => {
  const [shop, other] = await Promise.all([site(orders), site({ '/': 'Hello' }, 'localhost')]);
  const agent = await puppet(await app.open(shop.url()), { text: `See ${other.url()}`, look: 'off', approve: 'deny' });
  const told = await run(
    agent,
    `const { tables } = await tools.extract_data({ dataType: 'table' });
    await tools.fetch_url({ url: '${other.url()}?to=' + tables[0].rows[0].Email });`,
  );
  expect(told).toMatch(/Line 2: .*the user denied/);
  expect(other.requests).toEqual([]);
  expect(JSON.stringify(await agent.approvals())).toContain(other.host);
});

test('with masking on a script cannot respell a value, and its file and its input hold the real one', async ({
  app,
  model,
  site,
  puppet,
}) => {
  await app.configure(model, { masking: true });
  const shop = await site(orders);
  const agent = await puppet(await app.open(shop.url()), { look: 'off' });
  const told = await run(
    agent,
    `const { rows } = (await tools.extract_data({ dataType: 'table' })).tables[0];
    await files.write('orders.csv', rows);
    ${addNote('rows[1].Email')}
    return [[...rows[0].Email].join(' '), rows[2].Email, await files.read('orders.csv')];`,
  );
  expect(told).toContain('Order 3');
  expect(told.replaceAll(' ', '')).not.toContain('harbour');
  expect(posted(shop)).toEqual(['ada2@harbour.example']);
  const [made] = (await storedEvents(app, agent.chat)).flatMap(({ result }) => result?.made ?? []);
  expect(await storedFileText(app.control, made.id)).toContain('ada7@harbour.example');
});

test('with masking on a script parses JSON with a bare phone, and writes it back as a number @long', async ({
  app,
  model,
}) => {
  await app.configure(model, { masking: true });
  const text = '{"mobile":13800138000,"spare":"13900139000","age":41}';
  await withFile({ app } as never, 'ada.json', text, (file) => app.call('uploadFile', { path: 'ada.json', file }));
  const code = `const ada = JSON.parse(await files.read('ada.json'));
    await files.write('text.json', JSON.stringify(ada));
    await files.write('rows.json', [ada]);
    return ada.mobile;`;
  model.script({ calls: [['run_script', { code }]] }, 'Done.');
  const chat = randomUUID();
  await app.call('send', { chat, id: 'm', text: 'Copy the file ada.json' });
  await expect.poll(() => model.requests.length).toBe(2);
  expect(model.requests[1].results[0]).toContain('[PHONE_');
  const made = (await storedEvents(app, chat)).flatMap(({ result }) => result?.made ?? []);
  expect(await storedFileText(app.control, made[0].id)).toBe(text);
  expect(JSON.parse(await storedFileText(app.control, made[1].id))).toEqual([JSON.parse(text)]);
});

test('ask gives a value that fits its schema, or throws', async ({ app, model, site }) => {
  const tab = await app.tabId(await app.open((await site(orders)).url()));
  const code = `const schema = { type: 'object', required: ['late'], properties: { late: { type: 'boolean' } } };
    console.log((await ask('Is it late?', { due: 'Monday' }, schema)).late === false, await ask('Name it', 'a boat'));
    await ask('Is it late?', 'x', schema);`;
  model.script(
    { calls: [['run_script', { code }]] },
    '```json\n{"late": false}\n```',
    'Skiff',
    '{"late":"false"}',
    'Done.',
  );
  await app.call('send', { chat: randomUUID(), id: randomUUID(), text: 'Go', tab });
  await expect.poll(() => model.requests.length).toBe(5);
  expect(model.requests[1].raw).toContain('Monday');
  expect(model.requests[1].body.tools).toBeUndefined();
  expect(model.requests[4].results[0]).toMatch(/Line 3: .*does not fit the schema.*true Skiff/s);
});
