import type { Table } from '../page/content/tables.ts';
import type { Frame } from './engine/frame.ts';
import type { Tools } from './engine/tool.ts';
import { counted, sentences } from './engine/wording.ts';
import { askEach, inspect, regionOf, withFrames } from './support/frames.ts';
import { paged } from './support/paging.ts';
import { asValue, sheetOf } from './support/sheet.ts';
import { collectTable, tableLimits } from './support/virtual-table.ts';

function asMarkdown({ title, rows }: Table): string {
  const lines = rows.map((row) => `|${row.map((cell) => cell.replaceAll('|', '\\|')).join('|')}|`);
  const rule = `|${rows[0]?.map(() => '-|').join('')}`;
  return [title, ...lines.toSpliced(1, 0, rule)].filter(Boolean).join('\n');
}

/** A row a line, so that a page ends between rows. */
function asJson({ title, rows: [columns, ...rows] }: Table): string {
  const head = JSON.stringify({ title: title || undefined, columns }).slice(0, -1);
  return `${head},"rows":[\n${rows.map((row) => JSON.stringify(row)).join(',\n')}\n]}`;
}

/** Puts the whole of each virtual grid in place of what it draws. A later page of a reply uses what the first collected. */
async function completed(
  found: Array<{ frame: Frame; table: Table }>,
  { cursor, maxResults }: { cursor?: number; maxResults: number },
): Promise<Table[]> {
  const deadline = performance.now() + tableLimits.seconds * 1000;
  const maxRows = Math.min(maxResults > 0 ? maxResults : Infinity, tableLimits.rows);
  const tables: Table[] = [];
  for (const { frame, table } of found) {
    const { collectable: id, isPaged } = table;
    // A background tab gets no scroll events without the debugger, which also sees the requests for more rows.
    if (!id || !((await frame.tab.attach()) || (await frame.tab.info()).active)) tables.push(table);
    else if (cursor) tables.push({ ...(await inspect(frame).collectedTable(id)), isPaged });
    else tables.push({ ...(await collectTable(frame, id, maxRows, deadline)), isPaged });
  }
  return tables;
}

/** What a table lacks, and the way to get it. */
function gapIn(table: Table, subject: string, maxResults: number): string {
  const { rows, total = 0, isEstimate, isPaged, isUnsure, lacksColumns } = table;
  const missing = total - (rows.length - 1);
  const about = isEstimate ? 'about ' : '';
  const limit = `${tableLimits.rows} rows and ${tableLimits.seconds} s`;
  const isAsAsked = maxResults > 0 && rows.length > maxResults;
  const advice = isAsAsked
    ? 'For the rest, leave out maxResults.'
    : `Filter or export it. Scrolling is limited to ${limit}.`;
  return sentences(
    missing > 0 && `${subject} has ${about}${total} rows, so ${about}${missing} are missing.`,
    missing > 0 && !isPaged && advice,
    isPaged && `${subject} has other pages: use its pager.`,
    isUnsure && `${subject} was not seen to its end, so rows may be missing.`,
    lacksColumns && `${subject} has columns that are not drawn.`,
  );
}

export const extractTools: Tools<'extract_data'> = {
  extract_data: {
    exclusive: true,
    async run({ format, cursor, maxResults = 0, ...args }, { tab, call }) {
      const region = await regionOf(tab, args);
      const regions = args.dataType === 'metadata' ? [region] : await withFrames(region);
      const drawn = await askEach(regions, [], async ({ frame, within }) =>
        (await inspect(frame).extract(args, within)).map((table) => ({ frame, table })),
      );
      const found = await completed(drawn.flat(), { cursor, maxResults });
      if (call.forScript)
        return { text: '', value: { tables: found.map((table) => asValue(sheetOf(table), maxResults)) } };
      if (!found.length) return { text: `No visible ${args.dataType} found.` };
      const total = found.reduce((sum, { rows }) => sum + rows.length - 1, 0);
      const isCut = maxResults > 0 && found.some(({ rows }) => rows.length - 1 > maxResults);
      const tables = isCut ? found.map((table) => ({ ...table, rows: table.rows.slice(0, maxResults + 1) })) : found;
      const content = format === 'json' ? `[${tables.map(asJson).join(',\n')}]` : tables.map(asMarkdown).join('\n\n');
      const page = paged(content, { cursor }, call);
      const gaps = found.map((table, index) =>
        gapIn(table, found.length > 1 ? `Table ${index + 1}` : 'The table', maxResults),
      );
      const count = `${counted(total, 'row')}${found.length > 1 ? ` in ${found.length} tables` : ''}.`;
      return {
        ...page,
        text: cursor ? '' : sentences(count, ...gaps.filter(Boolean).slice(0, 3)),
        hint: page.hint ?? (isCut ? 'For the rest, leave out maxResults.' : undefined),
        partial: page.partial || isCut || gaps.some(Boolean),
      };
    },
  },
};
