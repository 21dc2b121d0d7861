// The virtual grids of real libraries are read whole.
import type { Puppet } from '../support/puppet.ts';
import { test as base, expect } from './fixtures.ts';

const libraries = {
  ag: '<script src="lib/ag-grid-community/dist/ag-grid-community.min.js"></script>',
  element: `<link rel="stylesheet" href="lib/element-plus/dist/index.css"><script src="lib/vue/dist/vue.global.prod.js"></script>
    <script src="lib/element-plus/dist/index.full.min.js"></script>`,
};
const agGrid = (options: string) => `${libraries.ag}<script>agGrid.createGrid(grid, { rowData: rows, ${options},
  columnDefs: names.map((field, x) => ({ field, headerName: field, width: 150, filter: true, floatingFilter: true,
    pinned: x ? x === names.length - 1 && 'right' : 'left' })) })</script>`;
const elementPlus = (template: string) => `${libraries.element}<script>Vue.createApp({ template: '${template}',
  data: () => ({ rows, page: 1, columns: names.map((key, x) => ({ key, dataKey: key, title: key, width: 150,
    fixed: x ? x === names.length - 1 && 'right' : 'left' })) }) }).use(ElementPlus).mount(grid)</script>`;
const antDesign = (props: string) =>
  `<script>const props = ${props}</script><script src="bundle/antd-virtual.jsx"></script>`;

const namesOf = (columns: number) => Array.from({ length: columns }, (_, x) => `c${x}`);
const rowsOf = (count: number, columns: number) =>
  Array.from({ length: count }, (_, y) => namesOf(columns).map((_, x) => `${y}.${x}`));

const test = base.extend<{ grid: (markup: string, count: number, columns: number) => Promise<Puppet> }>({
  grid: ({ app, site, widgets, puppet }, use) =>
    use(async (markup, count, columns) => {
      const server = await site({
        '/': `<!doctype html><base href="${widgets.url()}"><div id="grid" style="width:700px;height:500px"></div><script>
          const names = ${JSON.stringify(namesOf(columns))};
          const rows = ${JSON.stringify(rowsOf(count, columns))}.map((row) => Object.fromEntries(row.map((text, x) => [names[x], text])))</script>${markup}`,
      });
      const page = await app.open(server.url());
      await page.getByText('1.1', { exact: true }).first().waitFor();
      return puppet(page);
    }),
});

/** The first reply, and the lines of all its pages. */
async function extracted(agent: Puppet): Promise<{ first: string; lines: string[] }> {
  const first = await agent.call('extract_data', { dataType: 'table' });
  let whole = first;
  for (let cursor = /cursor=(\d+)/.exec(first); cursor; ) {
    const reply = await agent.call('extract_data', { dataType: 'table', cursor: Number(cursor[1]) });
    whole += reply;
    cursor = /cursor=(\d+)/.exec(reply);
  }
  return { first, lines: whole.match(/^\|(?!-).*/gm) ?? [] };
}

const linesOf = (count: number, columns: number) =>
  [namesOf(columns), ...rowsOf(count, columns)].map((row) => `|${row.join('|')}|`);

for (const [name, markup, count, columns] of [
  ['AG Grid, with pinned and virtual columns', agGrid('rowBuffer: 5'), 100, 14],
  [
    'Element Plus’s virtual table',
    elementPlus('<el-table-v2 :columns="columns" :data="rows" :width="700" :height="400" fixed />'),
    150,
    8,
  ],
  ['Ant Design’s virtual table', antDesign('{}'), 150, 8],
] as const) {
  test(`${name} is collected whole @long`, async ({ grid }) => {
    const agent = await grid(markup, count, columns);
    const before = await agent.call('page_content');
    expect(before).toMatch(/\| c0 \| c1 \| c2 \|[\s\S]*\| 1\.0 \| 1\.1 \|[\s\S]*shows only \d+ of [\s\S]*extract_data/);
    const { first, lines } = await extracted(agent);
    expect(lines).toEqual(linesOf(count, columns));
    expect(first.split('\n')[0]).toBe(`${count} rows.`);
    expect(await agent.call('page_content')).toContain('| 0.0 | 0.1 |');
  });
}

for (const [name, markup, words] of [
  ['AG Grid', agGrid('pagination: true, paginationPageSize: 20'), /^20 rows\..*other pages/],
  ['Ant Design', antDesign('{ virtual: false, pagination: { pageSize: 20 } }'), /^20 rows\..*other pages/],
  [
    'Element Plus',
    elementPlus(
      '<el-table :data="rows.slice(page * 20 - 20, page * 20)" height="300"><el-table-column v-for="c in columns" :prop="c.key" :label="c.key" :fixed="c.fixed" width="150" /></el-table><el-pagination v-model:current-page="page" :total="60" :page-size="20" />',
    ),
    /^20 rows\..*other pages/,
  ],
] as const) {
  test(`a paged table of ${name}, with a head that stays, is one table, whose pages are turned`, async ({ grid }) => {
    const agent = await grid(markup, 60, 6);
    const { first, lines } = await extracted(agent);
    expect(lines).toEqual(linesOf(20, 6));
    expect(first).toMatch(words);
    // The second time begins on the last page.
    for (const _ of ['first', 'last']) {
      const whole = await agent.call('extract_data', { dataType: 'table', all: true });
      expect(whole).toMatch(/^60 rows from 3 pages, to the end of the list.* The tab stays there/);
      expect(whole.match(/^\|(?!-).*/gm)).toEqual(linesOf(60, 6));
    }
  });
}
