// page_content and extract_data read the same tables, as a person sees them.
import type { Puppet } from '../support/puppet.ts';
import { expect, test } from './support.ts';

const table = { dataType: 'table' };

/** Expects these lines, one after another, from both tools. */
async function expectRows(agent: Puppet, ...lines: string[]): Promise<void> {
  for (const reply of await agent.calls(['extract_data', table], ['page_content'])) {
    const rows = reply.split('\n').filter((line) => /^\|(?!-\|)/.test(line));
    expect(rows.map((row) => row.replace(/ ?(?<!\\)\| ?/g, '|'))).toEqual(lines);
  }
}

test('cells say what their controls, pictures and lists show', async ({ visit }) => {
  const cells = {
    '<input value=17>': '17',
    '<select><option>New<option selected>Shipped</select>': 'Shipped',
    '<img alt=Yes width=9 height=9>': 'Yes',
    '<label><input type=checkbox checked style="opacity:0"></label>': '[x]',
    '<button role=switch aria-checked=false></button>': '[off]',
    '<svg width=9 height=9><title>Failed</title></svg> twice': 'Failed twice',
    '<div title=Online style="width:9px;height:9px;background:green"></div>': 'Online',
    '<i class="fa fa-lock" style="display:inline-block;width:9px;height:9px"></i>': '(lock)',
    '<i style="font-family:Material Icons">arrow_upward</i> 5%': '5%',
    '<b class=tick></b>': '✓',
    '<meter value=3 max=5></meter> <div role=progressbar aria-valuenow=40></div>': '3 of 5 40%',
    '<ul><li>English<li>Welsh<ul><li>North</ul></ul>': 'English; Welsh North',
    '<p>a|b</p><p><s>9</s> 8 m<sup>2</sup>': 'a\\|b ~~9~~ 8 m^2',
    '<textarea>a:\n  b</textarea>': 'a:\\n  b',
  };
  const { agent } = await visit(`<style>.tick::after{content:"✓"}</style>
    <table><tr><th>N <button aria-label="Sort"></button><th>Value${Object.keys(cells)
      .map((cell, n) => `<tr><td>${n}<td>${cell}`)
      .join('')}</table>`);
  await expectRows(agent, '|N|Value|', ...Object.values(cells).map((text, n) => `|${n}|${text}|`));
});

test('a table of boxes is read in the order that it is seen, with its pinned pieces joined', async ({ visit }) => {
  const row = (index: number, ...cells: Array<[number, string]>) =>
    `<div role=row aria-rowindex=${index}>${cells.map(([x, text]) => `<div role=${index > 1 ? 'gridcell' : 'columnheader'} aria-colindex=${x}>${text}</div>`).join('')}</div>`;
  const { agent } = await visit(`<div role=grid><p>Stock</p>${row(1, [1, 'Item'], [2, 'Qty'], [3, 'Bin'])}
    <div>${row(3, [1, 'Oar'])}${row(2, [1, 'Rope'])}</div><div>${row(2, [3, 'A'], [2, '4'])}${row(3, [3, 'B'])}</div></div>`);
  await expectRows(agent, '|Item|Qty|Bin|', '|Rope|4|A|', '|Oar||B|');
  expect(await agent.call('page_content')).toContain('Stock');
});

test('a head, a body and a pinned copy are one table, and two tables stay two', async ({ visit }) => {
  const { agent } = await visit(`<style>table{table-layout:fixed;width:300px} .pin table{width:100px}</style>
    <div style="position:relative"><div><table><thead><tr><th style="visibility:hidden">Item<th>Qty<th>Bin</table></div>
      <div><table><tr><td style="visibility:hidden">Rope<td>4<td>A<tr><td style="visibility:hidden">Oar<td>2<td>B</table></div>
      <div class=pin style="position:absolute;top:0"><table><thead><tr><th>Item</table><table><tr><td>Rope<tr><td>Oar</table></div></div>
    <div style="display:flex"><table><tr><th>Left<tr><td>1</table><table><tr><th>Right<tr><td>2</table></div>`);
  await expectRows(agent, '|Item|Qty|Bin|', '|Rope|4|A|', '|Oar|2|B|', '|Left|', '|1|', '|Right|', '|2|');
  expect(await agent.call('extract_data', { ...table, text: 'Oar' })).toMatch(/^2 rows\.[\s\S]*\|Item\|Qty\|Bin\|/);
});

/** Draws the rows in view of 300, of which every other says the same. */
const virtual = (
  attributes: string,
  wait = 'draw()',
) => `<div role=grid ${attributes} id=g style="height:300px;overflow:auto">
  <div role=row><span role=columnheader>Order</span></div><div id=b style="height:9000px;position:relative"></div></div>
  <script>const draw = () => { const t = g.scrollTop / 30 | 0; b.innerHTML = Array.from({ length: 12 }, (_, i) => t + i).filter((n) => n < 300).reverse()
    .map((n) => '<div role=row style="position:absolute;top:' + n * 30 + 'px"><span role=gridcell>' + (n % 2 ? 'Void' : 'R' + n) + '</span></div>').join('') };
  g.scrollTop = 600; draw(); g.onscroll = () => ${wait}</script>`;
const orders = Array.from({ length: 300 }, (_, n) => (n % 2 ? 'Void' : `R${n}`));

for (const [name, page, share] of [
  ['states its size', virtual('aria-rowcount=301'), '12 of 300 rows'],
  ['keeps only room, and loads its rows', virtual('', "fetch('/rows').then(draw)"), /12 of about 3\d\d rows/],
] as const) {
  test(`a virtual grid that ${name} is collected whole, and put back`, async ({ visit }) => {
    const { agent, page: tab } = await visit(page, { '/rows': '' });
    expect(await agent.call('page_content')).toMatch(share);
    const reply = await agent.call('extract_data', table);
    expect(reply).toMatch(/^300 rows\.\n/);
    expect(reply.match(/Void|R\d+/g)).toEqual(orders);
    expect(await tab.evaluate('g.scrollTop')).toBe(600);
  });
}

test('a virtual table that scrolls with the window, and whose rows move once they are measured, loses none', async ({
  visit,
}) => {
  const { agent } =
    await visit(`<h1>Log</h1><table style="border-spacing:0;overflow-anchor:none"><thead><tr><th>Line<th>Level<tbody id=b></table>
    <script>const spacer = (rows) => '<tr><td style="padding:0;height:' + rows * 30 + 'px">';
    (onscroll = () => { const first = Math.min(Math.max((scrollY / 30 | 0) - 6, 0), 110);
      b.innerHTML = spacer(first + (first > 40)) + Array.from({ length: 40 }, (_, i) => '<tr style="height:30px"><td>R' + (first + i) + '<td>info').join('') + spacer(110 - first) })()</script>`);
  const reply = await agent.call('extract_data', table);
  expect(reply).toMatch(/^150 rows\.\n/);
  expect(reply.match(/R\d+/g)).toEqual(Array.from({ length: 150 }, (_, n) => `R${n}`));
});

test('a table that cannot be had whole says what is missing', async ({ visit }) => {
  const { agent } = await visit(`<section><table aria-rowcount=41><tr><th>Order<tr><td>R1<tr><td>R2</table></section>
    <section><table><tr><th>Client<tr><td>Ada</table><ul class=pagination><li>1<li><a href=/2>2</a></ul></section>
    <section><table><tr><th>Port<tr><td>Hull</table><div class=pagination>1 <button disabled>Next</button></div></section>`);
  const reply = await agent.call('extract_data', table);
  expect(reply).toMatch(/Table 1 has 40 rows, so 38 are missing\..*Table 2 has other pages/);
  expect(reply).not.toMatch(/Table 1 has other|Table 3/);
});
