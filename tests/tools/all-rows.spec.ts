// extract_data with `all` follows a list to its end, and says whether it got there.
import type { Puppet } from '../support/puppet.ts';
import { expect, html, logOf, test } from './support.ts';

const all = { dataType: 'table', all: true };
const idsIn = (reply: string) => [...reply.matchAll(/^\|(r\d+|same)\|/gm)].map(([, id]) => id);
const ids = (count: number) => Array.from({ length: count }, (_, y) => `r${y}`);
const tableOf = (rows: string[]) =>
  `<table><tr><th>Id<th>Sum${rows.map((id) => `<tr><td>${id}<td>1.10`).join('')}</table>`;

/** Seven rows in pages of three, drawn in place. `pager` is a template that sees `page`, and calls `go`. */
const inPlace = (pager: string, { start = 1, delay = 0 } = {}) => `<div id=list></div><div id=bar></div><script>
  const rows = ${JSON.stringify(ids(7))};
  function go(page) {
    bar.innerHTML = \`${pager}\`;
    setTimeout(() => list.innerHTML = '<table><tr><th>Id<th>Sum' + rows.slice(page * 3 - 3, page * 3).map((id) => '<tr><td>' + id + '<td>1.10').join(''), list.firstChild ? ${delay} : 0);
  }
  go(${start})</script>`;
const step = (by: number, label: string, attributes = '') =>
  `<button ${attributes} onclick="go(\${page + ${by}})" \${page === ${by > 0 ? 3 : 1} ? 'disabled' : ''}>${label}</button>`;
const icon = (name: string) => `<svg width=9 height=9 data-icon=${name}></svg>`;

async function expectWhole(agent: Puppet, rows: string[], args: object = all): Promise<string> {
  const reply = await agent.call('extract_data', args);
  expect(idsIn(reply), reply).toEqual(rows);
  expect(reply).toContain('to the end of the list');
  return reply;
}

for (const [name, pager, options] of [
  ['words alone', step(-1, 'Previous') + step(1, 'Next'), { start: 3 }],
  ['Chinese words, and rows that come late', `${step(-1, '上一页')}${step(1, '下一页')} 共 7 条`, { delay: 400 }],
  [
    'icons',
    `<div class=pagination>${step(-1, icon('chevron-left'))}${step(1, icon('chevron-right'))}</div>`,
    { start: 2 },
  ],
  [
    'numbers alone',
    `\${[1, 2, 3].map((n) => n === page ? '<b>' + n + '</b>' : '<button onclick=go(' + n + ')>' + n + '</button>').join(' ')}`,
    { start: 2 },
  ],
  [
    'drawings with no name',
    `<div class=pager>${[-1, 1].map((by) => step(by, '<svg width=9 height=9></svg>')).join('')}</div>`,
    { start: 2 },
  ],
] as const) {
  test(`a pager of ${name} is followed from its first page`, async ({ visit }) => {
    const { agent } = await visit(inPlace(pager, options));
    expect(await agent.call('extract_data', { dataType: 'table' })).toContain('other pages: pass all=true');
    await expectWhole(agent, ids(7));
  });
}

test('pages that load keep their equal rows, and a file gets them with only sums in the reply', async ({ visit }) => {
  const pages = [['r0', 'same'], ['same', 'same'], ['same', 'same'], ['r1']];
  const pageOf = (
    page: number,
  ) => `${tableOf(pages[page] ?? []).replace('</table>', '<tfoot><tr><td>Total<td>2.20</table>')}
    <p>Seite ${page + 1} von 4 ${page < 3 ? `<a href=/p${page + 1}>Weiter</a>` : ''}`;
  const { agent, page, server } = await visit(
    pageOf(0),
    Object.fromEntries([1, 2, 3].map((n) => [`/p${n}`, html(pageOf(n))])),
  );
  await expectWhole(agent, pages.flat());
  expect(await agent.call('extract_data', all)).toMatch(/may not be all.*first page could not be reached/);
  await page.goto(server.url());
  const reply = await agent.call('extract_data', { ...all, saveAs: 'rows.csv' });
  expect(reply).toMatch(/7 rows from 4 pages[\s\S]*Sum = 7\.70/);
  expect(idsIn(reply)).toHaveLength(3);
  expect((await agent.call('read_attachment', { name: 'rows.csv' })).match(/same/g)).toHaveLength(5);
});

test('a stated total that is not reached is said', async ({ visit }) => {
  const { agent } = await visit(inPlace(`${step(1, 'Next')} \${page * 3 - 2}–\${page * 3} of 1,200`));
  expect(await agent.call('extract_data', all)).toMatch(
    /^7 rows from 3 pages, which may not be all\. The page states 1200\./,
  );
});

test('of two tables, each has its own pager', async ({ visit }) => {
  const other = '<table><tr><th>Name<th>Age<tr><td>Ada<td>3<tr><td>Bo<td>4</table>';
  const { agent, page } = await visit(
    `${other}<div class=pager><button onclick="log.push('other')">Next</button></div>${inPlace(step(1, 'Next'))}`,
  );
  expect(await expectWhole(agent, ids(7))).toContain('largest of 2 tables');
  expect(await logOf(page)).toEqual([]);
});

test('nothing is submitted or sent by a Next that is no pager, and no other site is loaded', async ({
  visit,
  site,
}) => {
  const elsewhere = await site({ '/': 'ok' });
  const { agent, page, server } = await visit(`${tableOf(ids(2))}<div id=bar></div>`, { '/order': 'ok' });
  for (const [markup, said] of [
    ['<form method=post action=/order><button>Next</button></form>', 'was not pressed'],
    [
      `<p>1–2 of 2 items</p><div>${'Check your order. '.repeat(15)}<form method=post action=/order><button>Next</button></form></div>`,
      '2 rows',
    ],
    [`<button onclick="fetch('/order', { method: 'POST' })">Next</button>`, 'held back'],
    [`<p>Step 1 of 3</p><button onclick="log.push('step')">Next</button>`, '2 rows'],
    [`<div class=carousel><button onclick="log.push('slide')">Next</button></div>`, '2 rows'],
    [`<div class=pager><a href="${elsewhere.url()}">Next</a></div>`, 'was not pressed'],
    [`<div class=pager><button onclick="location = '${elsewhere.url()}'">Next</button></div>`, 'another site'],
  ] as const) {
    await page.locator('#bar').evaluate((bar, inner) => bar.setHTMLUnsafe(inner), markup);
    expect(await agent.call('extract_data', all)).toContain(said);
  }
  expect([server.requests.filter(({ url }) => url === '/order'), elsewhere.requests, await logOf(page)]).toEqual([
    [],
    [],
    [],
  ]);
});

const card = `(id) => '<div class=post style="height:200px"><h3>' + id + '</h3><span class=author>Ada</span></div>'`;
const cards = { dataType: 'cards', all: true };

test('"Load more" is pressed until it goes, and what it posts gets a receipt', async ({ visit }) => {
  const rows = ['r0', 'same', 'same', 'same', 'same', 'r1', 'r2'];
  const { agent } = await visit(
    `<div id=list></div><button id=more>Load more</button><script>const rows = ${JSON.stringify(rows)};
    const add = () => { list.insertAdjacentHTML('beforeend', rows.splice(0, 3).map(${card}).join('')); more.hidden = !rows.length };
    add(); more.onclick = () => fetch('/more', { method: 'POST', body: rows.length }).then(add)</script>`,
    { '/more': 'ok' },
  );
  expect(await expectWhole(agent, rows, cards)).toContain('POST /more');
});

test('a list that grows as it scrolls, and one that draws a window of itself, are read whole', async ({ visit }) => {
  const rows = [...ids(20), ...Array<string>(12).fill('same'), 'r20'];
  const { agent, page, server } = await visit(
    `<div id=list></div><script>const rows = ${JSON.stringify(rows)};
    const add = () => list.insertAdjacentHTML('beforeend', rows.splice(0, 9).map(${card}).join(''));
    add(); onscroll = () => scrollY + innerHeight > list.offsetHeight - 9 && setTimeout(add, 100)</script>`,
    {
      '/window':
        html(`<div id=pane style="height:500px;overflow:auto"><div id=list style="box-sizing:border-box;height:${rows.length * 200}px"></div></div>
      <script>pane.onscroll = () => { const from = Math.floor(pane.scrollTop / 200); list.style.paddingTop = from * 200 + 'px';
        list.innerHTML = ${JSON.stringify(rows)}.slice(from, from + 4).map(${card}).join('') }; pane.onscroll()</script>`),
    },
  );
  await expectWhole(agent, rows, cards);
  await page.goto(server.url('/window'));
  await expectWhole(agent, rows, cards);
});

test('a list that was left part way is resumed with the rows so far, unless its page has changed', async ({
  visit,
}) => {
  const { agent, page } = await visit(inPlace(step(-1, 'Previous') + step(1, 'Next')));
  const [part, resume] = [
    { ...all, maxResults: 4 },
    { ...all, resume: true },
  ];
  expect(await agent.call('extract_data', part)).toMatch(/from 2 pages, which may not be all.*resume=true/);
  await expectWhole(agent, ids(7), resume);
  expect(await agent.call('extract_data', resume)).toContain('no longer kept');
  await agent.call('extract_data', part);
  await page.getByText('Previous').click();
  expect(await agent.call('extract_data', resume)).toContain('The page has changed since');
});

test('Stop ends the turning of pages', async ({ visit }) => {
  const { agent, page } = await visit(`${tableOf(ids(2))}<div class=pager><button
    onclick="document.querySelector('td').textContent = log.push(1)">Next</button></div>`);
  void agent.call('extract_data', all);
  await page.waitForFunction('log.length > 2');
  await agent.startAfresh('Read the page.');
  const presses = await logOf(page);
  expect(await agent.call('extract_data', { dataType: 'table' })).toContain('2 rows');
  expect(await logOf(page)).toEqual(presses);
});

test('cards become rows with named fields, or with those that are asked for', async ({ visit }) => {
  const product = (name: string, price: string, rest = '') => `<div class=col><article class=card>
    <h3><a href="/${name}">${name}</a></h3><span class="text-lg">${price}</span><p>Made in <b>Wales</b> for ${name}s</p>
    <div><b>Stock:</b> ${name.length}</div><time datetime=2026-01-0${name.length}>lately</time>${rest}<button>Add to cart</button></article></div>`;
  const { agent, server } = await visit(`<nav><ul>${'<li><a href=/x>A menu entry</a>'.repeat(30)}</ul></nav>
    <div class=row>${product('Oar', '$4')}${product('Sail', '$90', '<i class=tag>new</i> <i class=tag>red</i>')}</div>
    <div class=row>${product('Anchor', '$35', '<span hidden>secret</span>')}</div>`);
  const lines = async (args: object) => (await agent.call('extract_data', args)).match(/^\|(?!-).*/gm);
  const whole = [
    '|title|price|text|Stock|date|tag|link|',
    `|Oar|$4|Made in Wales for Oars|3|2026-01-03||${server.url('/Oar')}|`,
    `|Sail|$90|Made in Wales for Sails|4|2026-01-04|new; red|${server.url('/Sail')}|`,
    `|Anchor|$35|Made in Wales for Anchors|6|2026-01-06||${server.url('/Anchor')}|`,
  ];
  expect(await lines({ dataType: 'cards' })).toEqual(whole);
  expect(await lines({ dataType: 'table' })).toEqual(whole);
  const fields = { cost: '$90', left: 'Stock', place: 'p b' };
  expect(await lines({ dataType: 'cards', fields })).toEqual([
    '|cost|left|place|',
    '|$4|3|Wales|',
    '|$90|4|Wales|',
    '|$35|6|Wales|',
  ]);
  expect(await agent.call('extract_data', { dataType: 'cards', fields: { colour: 'mauve' } })).toContain(
    'No card has the field "colour"',
  );
});

test('a script gets each read as data, and can act on a row', async ({ visit }) => {
  const { agent, page, server } = await visit(
    `<title>Stock</title><table><tr><th><th>Price<th>Price<th>${['Oar', 'Sail'].map((name) => `<tr><td><input type=checkbox id=${name}><td><a href=/${name}>${name}</a><td>4<td>x`).join('')}
    <tfoot><tr><td><td>Total<td>8</table><input aria-label=Note value=${'n'.repeat(300)}><input type=password aria-label=Key value=hunter2>`,
    { '/api': (_, response) => response.setHeader('content-type', 'application/json').end('{"left":3}') },
  );
  const reply = await agent.call('run_script', {
    code: `const [table] = (await tools.extract_data({ dataType: 'table' })).tables;
      const { elements } = await tools.query_elements({ elementTypes: ['textbox'] });
      const read = [table, elements.map(({ name, value }) => [name, value?.length]), (await tools.page_content()).title,
        (await tools.search_in_page({ query: 'sail' })).matches[0].text, (await tools.fetch_url({ url: '${server.url('/api')}' })).json];
      await tools.interact_element({ row: table.rows[1].Price, selector: 'input' });
      return read;`,
  });
  const rows = ['Oar', 'Sail'].map((name) => ({ Price: name, 'Price 2': '4', 'Column 4': 'x' }));
  const table = {
    title: '',
    columns: Object.keys(rows[0] ?? {}),
    rows,
    links: ['/Oar', '/Sail'].map((path) => server.url(path)),
    complete: true,
  };
  expect(JSON.parse(/^\[\{.*/m.exec(reply)?.[0] ?? reply)).toEqual([
    table,
    [
      ['Note', 300],
      ['Key', null],
    ],
    'Stock',
    'Sail',
    { left: 3 },
  ]);
  await expect(page.locator(':checked')).toHaveId('Sail');
});
