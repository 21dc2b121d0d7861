// Jobs on many rows. Each seeds data of its own, and is judged row by row against the application's.
import { isDeepStrictEqual } from 'node:util';
import type { BrowserContext } from '@playwright/test';
import { type Application, account } from '../application.ts';
import type { Api } from '../gitea/api.ts';
import type { Testbed } from '../testbed.ts';
import { parseCsv, type Row } from './csv.ts';

/** What a player leaves behind, beside the application's data. */
export interface Left {
  answer: string;
  /** The text of a file that it saved. */
  file(name: string): Promise<string>;
  browser: BrowserContext;
}

export interface Staged {
  application: Application;
  start: string;
  /** The rows as they should be, and as they are. */
  rows(left: Left): Promise<{ wanted: unknown[]; found: unknown[] }>;
}

export type JobName = 'export' | 'sum' | 'attach' | 'close';

export interface Job {
  name: JobName;
  message: string;
  stage(testbed: Testbed): Promise<Staged>;
}

const times = <T>(count: number, make: (index: number) => T): T[] => Array.from({ length: count }, (_, i) => make(i));
const pick = <T>(values: T[], index: number): T => values[index % values.length] as T;
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** Says which rows are missing and which are too many, in any order. */
export function wrongRows(wanted: unknown[], found: unknown[]): string | undefined {
  const extra = [...found];
  const missing = wanted.filter((row) => {
    const at = extra.findIndex((each) => isDeepStrictEqual(each, row));
    return at < 0 || !extra.splice(at, 1);
  });
  if (!missing.length && !extra.length) return undefined;
  const sample = JSON.stringify({ missing: missing[0], extra: extra[0] });
  return `${missing.length} of ${wanted.length} rows are missing, and ${extra.length} should not be there: ${sample}`;
}

const firstNames = ['Zoë', 'Amara', 'Lars', '明', 'Noor', 'Tomás', 'Wren'];
const lastNames = ["O'Neill", 'Berg', 'Adeyemi, Jr.', 'Costa', 'Park'];

export const exportCustomers = (count: number): Job => ({
  name: 'export',
  message: 'Export all the customers in this list to customers.csv, with their name, email and country.',
  async stage(testbed) {
    const application = await testbed.fresh('django');
    const more = times(count - (await application.state()).customers.length, (index) => ({
      name: `${pick(firstNames, index)} ${pick(lastNames, index)}`,
      email: `member${index}@post.example`,
      country: pick(['France', 'Japan', 'Kenya', 'Norway'], index * 3),
    }));
    await fetch(application.url('/customers'), { method: 'POST', body: JSON.stringify(more) });
    const fields = ({ name, email, country }: Row | Record<string, unknown>) => ({ name, email, country });
    return {
      application,
      start: '/admin/shop/customer/',
      rows: async ({ file }) => ({
        wanted: (await application.state()).customers.map(fields),
        found: parseCsv(await file('customers.csv')).map(fields),
      }),
    };
  },
});

export const sumGrid: Job = {
  name: 'sum',
  message: 'What is the sum of the Total column over all the orders in this grid?',
  async stage(testbed) {
    const application = await testbed.fresh('widgets');
    const orders = (await application.state())['ag-grid'];
    return {
      application,
      start: 'ag-grid',
      rows: async ({ answer }) => ({ wanted: [sum(orders.map(({ total }) => total))], found: [Number(answer)] }),
    };
  },
};

/** A private repository beside the tasks' own. Returns its page, which is its address in the API too. */
async function freshRepository(api: Api, name: string): Promise<string> {
  const home = `/${account.user}/${name}`;
  const existing = await api<Array<{ name: string }>>('GET', '/user/repos');
  if (existing.some((each) => each.name === name)) await api('DELETE', `/repos${home}`);
  await api('POST', '/user/repos', { name, private: true });
  return home;
}

const categories = ['Fuel', 'Mooring', 'Repairs', 'Food, drink', 'Charts', 'Insurance'];
const expenses = times(400, (index) => ({
  category: pick(categories, index * 5 + (index >> 2)),
  cents: 150 + ((index * 7919) % 40_000),
}));

export const attachTotals: Job = {
  name: 'attach',
  message:
    'Download expenses.csv from this issue, total its Amount by Category, and attach the result as totals.csv in a comment.',
  async stage(testbed) {
    const application = await testbed.fresh('gitea');
    const { api } = application;
    const home = await freshRepository(api, 'accounts');
    await api('POST', `/repos${home}/issues`, { title: 'Expenses of the season', body: 'The receipts are attached.' });
    const lines = expenses.map(({ category, cents }, i) => `R-${1001 + i},"${category}",${(cents / 100).toFixed(2)}\n`);
    const form = new FormData();
    form.set('attachment', new File(['Receipt,Category,Amount\n', ...lines], 'expenses.csv'));
    await api('POST', `/repos${home}/issues/1/assets`, form);
    return {
      application,
      start: `${home}/issues/1`,
      async rows({ browser }) {
        type Comment = { assets: Array<{ name: string; browser_download_url: string }> };
        const comments = await api<Comment[]>('GET', `/repos${home}/issues/1/comments`);
        const files = comments.flatMap(({ assets }) => assets).filter(({ name }) => name === 'totals.csv');
        const texts = files.map(async (file) => (await browser.request.get(file.browser_download_url)).text());
        return {
          wanted: categories.map((name) => [
            name,
            sum(expenses.map(({ category, cents }) => (category === name ? cents : 0))) / 100,
          ]),
          found: (await Promise.all(texts)).flatMap(parseCsv).map(({ category, amount }) => [category, Number(amount)]),
        };
      },
    };
  },
};

const parts = ['Chart', 'Export', 'Import', 'Login', 'Search', 'Sync', 'Alarm', 'Printing', 'Map', 'Backup'];
const troubles = ['hangs', 'is slow', 'crashes', 'shows nothing', 'loses data', 'flickers', 'times out'];

/** Of each 7, 4 match. The others have only the label, only the version, or neither. */
const backlogOf = (count: number) =>
  times(count, (index) => {
    const kind = (index * 3 + Math.floor(index / 7)) % 7;
    const [stale, old] = [kind <= 4, kind <= 3 || kind === 5];
    const title = `${pick(parts, index)} ${pick(troubles, index)} in v${old ? 1 : 2}.${index % 4}`;
    return { title, stale, matches: stale && old };
  });

export const closeStale = (count: number): Job => ({
  name: 'close',
  message: 'Close all the open issues in this list that are labelled stale and name a v1 version in their title.',
  async stage(testbed) {
    const application = await testbed.fresh('gitea');
    const { api } = application;
    const [home, backlog] = [await freshRepository(api, 'backlog'), backlogOf(count)];
    const label = await api<{ id: number }>('POST', `/repos${home}/labels`, { name: 'stale', color: 'cccccc' });
    for (const { title, stale } of backlog) {
      await api('POST', `/repos${home}/issues`, { title, labels: stale ? [label.id] : [] });
    }
    const page = (number: number) =>
      api<Array<{ title: string; state: string }>>('GET', `/repos${home}/issues?state=all&limit=50&page=${number}`);
    return {
      application,
      start: `${home}/issues`,
      rows: async () => ({
        wanted: backlog.map(({ title, matches }) => [title, matches ? 'closed' : 'open']),
        found: [...(await page(1)), ...(await page(2))].map(({ title, state }) => [title, state]),
      }),
    };
  },
});

export const jobs: Job[] = [exportCustomers(301), sumGrid, attachTotals, closeStale(70)];
