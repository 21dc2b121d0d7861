import type { Table } from '../page/content/tables.ts';
import type { Tools } from './engine/tool.ts';
import { askEach, inspect, regionOf, withFrames } from './support/frames.ts';
import { counted, paged } from './support/paging.ts';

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

export const extractTools: Tools<'extract_data'> = {
  extract_data: {
    async run({ format, cursor, maxResults = 0, ...args }, { tab, call }) {
      const region = await regionOf(tab, args);
      const regions = args.dataType === 'metadata' ? [region] : await withFrames(region);
      const found = (await askEach(regions, [], ({ frame, within }) => inspect(frame).extract(args, within))).flat();
      if (!found.length) return { text: `No visible ${args.dataType} found.` };
      const total = found.reduce((sum, { rows }) => sum + rows.length - 1, 0);
      const isCut = maxResults > 0 && found.some(({ rows }) => rows.length - 1 > maxResults);
      const tables = isCut ? found.map((table) => ({ ...table, rows: table.rows.slice(0, maxResults + 1) })) : found;
      const content = format === 'json' ? `[${tables.map(asJson).join(',\n')}]` : tables.map(asMarkdown).join('\n\n');
      const page = paged(content, { cursor }, call);
      return {
        ...page,
        text: cursor ? '' : `${counted(total, 'row')}${found.length > 1 ? ` in ${found.length} tables` : ''}.`,
        hint: page.hint ?? (isCut ? 'For the rest, leave out maxResults.' : undefined),
        partial: page.partial || isCut,
      };
    },
  },
};
