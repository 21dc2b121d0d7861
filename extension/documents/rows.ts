// The rows under a header, in a sheet as people save it. A batch and a script find their headers in their own ways.
import { type Cell, dateOf, numberOf } from './cells.ts';

export interface Row {
  /** From 1, as a spreadsheet shows it. */
  number: number;
  cells: string[];
}

type Line = (Cell | undefined)[];

/** How far down the header may be. */
export const headerRows = 50;
export const separators = [',', ';', '\t', '|'];

export const bare = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

/** An export writes ="007" to keep a spreadsheet from dropping the zeros, and '=1 to keep it from calculating. */
export const cellsOf = (row: Line = []): string[] =>
  Array.from(row, (cell = '') =>
    String(cell)
      .trim()
      .replace(/^="([^"]*)"$/, '$1')
      .replace(/^'(?=\s*[-=+@])/, ''),
  );

/** The rows under the header, less empty ones, the header again, and the fence of a table copied from a chat. */
export function valueRows(rows: Line[], header: number): Row[] {
  const headings = cellsOf(rows[header]);
  return rows.flatMap((row, index) => {
    const cells = cellsOf(row);
    const repeatsHeader = headings.length > 1 && headings.every((heading, column) => cells[column] === heading);
    const isEmpty = ['', '```'].includes(cells.join(''));
    return index <= header || isEmpty || repeatsHeader ? [] : [{ number: index + 1, cells }];
  });
}

export const isTotal = (cell = ''): boolean => /^((grand|sub)?totals?|sum|合计|总计|小计)$/.test(bare(cell));
export const isUnit = (cell: string): boolean => /^([([（].*[)\]）]|[^\p{L}\p{N}]*)$/u.test(cell);
export const isUnclosed = (cell: string): boolean => /^"[^"]*\n[^"]*$/.test(cell);

export const isValue = (cell: string): boolean => Boolean(numberOf(cell, '.') ?? numberOf(cell, ',') ?? dateOf(cell));

/** Titles and notes above a table are narrower than it. A header may be too, if a column has no name. */
export function headerOf(sheet: Line[]): number {
  const start = Math.max(
    0,
    sheet.findIndex((row) => row.length),
  );
  const top = sheet.slice(start, start + headerRows).map((row) => cellsOf(row).filter(Boolean));
  const widths = top
    .map(({ length }) => length)
    .filter(Boolean)
    .sort((a, b) => a - b);
  const width = widths[Math.floor(widths.length * 0.75)] ?? 0;
  const first = top.findIndex(({ length }) => length > width / 2);
  const full = top.findIndex(({ length }) => length >= width);
  const standsOut = top[full - 1]?.length === 0 || top[full + 1]?.some(isValue);
  const followsData = top.slice(first + 1, full).some((cells) => cells.length > 2 && cells.some(isValue));
  return start + (standsOut && !followsData && !top[full]?.some(isValue) ? full : Math.max(0, first));
}
