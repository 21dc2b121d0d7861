// The jobs with release 0.1.0, which has no scripts. The player reads every row, reckons without a slip and retypes the result.
import type { Call } from '../player/dialect.ts';
import { parseCsv, toCsv } from './csv.ts';
import type { Sitting, Ways } from './sitting.ts';

const read: Call = ['page_content', {}];
const readText: Call = ['page_content', { format: 'text' }];
const click = (text: string): Call => ['interact_element', { text }];

/** A reply and those that its cursors lead to. */
async function whole(sitting: Sitting, [tool, args]: Call): Promise<string> {
  const [reply = ''] = await sitting.ask([tool, args]);
  const cursor = /pass cursor=(\d+)/.exec(reply)?.[1];
  return cursor ? `${reply}\n${await whole(sitting, [tool, { ...args, cursor: Number(cursor) }])}` : reply;
}

/** The numbers from 2 to that of the last page. The player may count, and so needs no look between the pages. */
const laterPages = (last: string): string[] => Array.from({ length: Number(last) - 1 }, (_, at) => String(at + 2));

export const releaseWays: Ways = {
  async export(sitting) {
    const first = await sitting.ask(read, ...sitting.loading('agent_file'));
    const pages = laterPages(sitting.find(/(\d+) \d+ customers/));
    const later = await sitting.ask(...pages.flatMap((page) => [click(page), read]));
    const rows = [...[...first, ...later].join('\n').matchAll(/^\| +\| (.+?) \| (\S+@\S+) \| (\w+) \|/gm)];
    const content = toCsv([['Name', 'Email', 'Country'], ...rows.map((row) => row.slice(1))]);
    await sitting.ask(['agent_file', { action: 'write', path: 'customers.csv', content }]);
    return 'Saved.';
  },
  async sum(sitting) {
    const text = await whole(sitting, ['scroll_collect', { maxScrolls: 100 }]);
    const rows = [...text.matchAll(/^(\S+) \|.* \| (\d+) \| \w+$/gm)];
    const totals = new Map(rows.map(([, order, total]) => [order, Number(total)]));
    return String([...totals.values()].reduce((sum, total) => sum + total, 0));
  },
  async attach(sitting) {
    const link: Call = ['extract_data', { dataType: 'links', text: sitting.shown('expenses.csv') }];
    const zone: Call = ['query_elements', { filterByText: 'upload' }];
    const box: Call = ['query_elements', { filterByText: sitting.shown('comment') }];
    await sitting.ask(link, zone, box, ...sitting.loading('fetch_url'));
    const url = sitting.find(/expenses\.csv.*?(http[^\s|)]+)/);
    const text = await whole(sitting, ['fetch_url', { url, useCookies: true }]);
    const totals = new Map<string, number>();
    for (const { category = '', amount } of parseCsv(text.match(/^(Receipt|R-\d+),.*/gm)?.join('\n') ?? '')) {
      totals.set(category, (totals.get(category) ?? 0) + Number(amount));
    }
    const fileContent = toCsv([['Category', 'Amount'], ...[...totals].map(([name, sum]) => [name, sum.toFixed(2)])]);
    const ref = Number(sitting.find(/(\d+) button Drop files/));
    await sitting.ask(
      ['file_upload', { fileName: 'totals.csv', fileContent, ref }],
      ['fill_form', { fields: [{ text: sitting.shown('Leave a comment'), value: 'Totals' }] }],
      click(sitting.shown('Comment')),
    );
    return 'Attached.';
  },
  async close(sitting) {
    const first = await sitting.ask(readText);
    const pages = laterPages(sitting.find(/(\d+)\nNext/));
    const later = await sitting.ask(...pages.flatMap(() => [click(sitting.shown('Next')), readText]));
    const texts = [...first, ...later.filter((_, at) => at % 2)];
    // From the last page back, so that closing moves no issue that is still to be ticked.
    const calls = texts.toReversed().flatMap((text, at): Call[] => {
      const fields = [...text.matchAll(/^(.* v1\.\d+)\nstale$/gm)].map(([, title]) => ({ text: title, value: 'true' }));
      return [
        ...(at ? [click(sitting.shown('Previous'))] : []),
        ['fill_form', { fields }],
        click(sitting.shown('Close')),
      ];
    });
    await sitting.ask(...calls);
    return 'Closed.';
  },
};
