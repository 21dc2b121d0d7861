// A workbook as CSV or as grids, with its cells as a spreadsheet shows them.
import { type CellObject, read, SSF, set_cptable, utils, type WorkBook } from '@e965/xlsx';
import * as codePages from '@e965/xlsx/dist/cpexcel.full.mjs';
import type { TextReading, Unread } from './reading.ts';

set_cptable(codePages);

export interface GridOptions {
  /** How many to read of each sheet, which may be all: `Infinity`. */
  rows?: number;
  /** Between the values of a text file. By default it is guessed. */
  separator?: string;
}

export interface SheetsJob extends GridOptions {
  /** A string is a web page, an XML spreadsheet or separated values. */
  content: Blob | string;
  as: 'text' | 'grids';
}

/** The top left of a sheet. */
export interface Grid {
  name: string;
  /** Their letters. */
  columns: string[];
  rows: (string | undefined)[][];
  /** Whether the sheet has more. */
  cut: boolean;
}

export type GridsReading = { grids: Grid[] } | Unread;

const gridLimits = { rows: 2000, columns: 256 };

/** These formats stand for the reader's own short date, so the file does not say whether day or month is first. */
const localFormats: Record<string, string> = { 'm/d/yy': 'yyyy-mm-dd', 'm/d/yy h:mm': 'yyyy-mm-dd hh:mm' };
const significantDigits = 15;

function shown(
  { t: type, v: value, w: formatted, z: format = 'General', f: formula }: CellObject,
  date1904?: boolean,
): string {
  // A program that writes formulas often leaves their results out.
  if (formula && (type === 'z' || value === undefined)) return `=${formula}`;
  if (type !== 'n' || typeof value !== 'number') return formatted ?? String(value ?? '');
  // A wide column shows every digit, where the library would write 1.23457E+11.
  if (/^general$/i.test(String(format))) return String(Number(value.toPrecision(significantDigits)));
  const local = localFormats[format];
  return ((local ? SSF.format(local, value, { date1904 }) : formatted) || String(value)).trim();
}

function field(cell: CellObject | undefined, date1904?: boolean): string {
  if (!cell) return '';
  const text = [shown(cell, date1904), ...(cell.c ?? []).map(({ t: note }) => `[Note: ${note}]`)].join(' ');
  return /[",\n\r]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function sheetText({ SheetNames: names, Sheets, Workbook }: WorkBook, index: number): string {
  const name = names[index] as string;
  const lines = (Sheets[name]?.['!data'] ?? []).map((row) => {
    const fields = row.map((cell) => field(cell, Workbook?.WBProps?.date1904));
    return withoutTrailing(fields, Boolean).join(',');
  });
  const hidden = Workbook?.Sheets?.[index]?.Hidden ? ', hidden' : '';
  return `[Sheet ${index + 1} of ${names.length}${hidden}: ${name}]\n${lines.join('\n').trimEnd() || '(empty)'}`;
}

function withoutTrailing<Item>(items: Item[], isFilled: (item: Item) => unknown): Item[] {
  return items.slice(0, items.findLastIndex(isFilled) + 1);
}

function gridOf({ Sheets, Workbook }: WorkBook, name: string, maxRows: number): Grid {
  const date1904 = Workbook?.WBProps?.date1904;
  // A row or a cell with nothing in it is a hole in its array.
  const texts = Array.from(Sheets[name]?.['!data'] ?? [], (row = []) =>
    withoutTrailing(
      row.map((cell) => cell && shown(cell, date1904)),
      Boolean,
    ),
  );
  const rows = withoutTrailing(texts, (row) => row.length);
  const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
  return {
    name,
    columns: Array.from({ length: Math.min(width, gridLimits.columns) }, (_, index) => utils.encode_col(index)),
    rows: rows.slice(0, maxRows).map((row) => row.slice(0, gridLimits.columns)),
    cut: rows.length > maxRows || width > gridLimits.columns || Boolean(Sheets[name]?.['!fullref']),
  };
}

export async function readSheets({
  content,
  as,
  rows: maxRows = gridLimits.rows,
  separator,
}: SheetsJob): Promise<TextReading | GridsReading> {
  const [data, type] =
    typeof content === 'string' ? [content, 'string' as const] : [await content.arrayBuffer(), 'array' as const];
  const sheetRows = as === 'grids' && Number.isFinite(maxRows) ? maxRows + 1 : 0;
  try {
    // With raw, a web page keeps its values as written.
    const book = read(data, {
      type,
      sheetRows,
      FS: separator,
      dense: true,
      raw: true,
      cellNF: true,
      cellHTML: false,
      sheetStubs: true,
    });
    if (as === 'grids') return { grids: book.SheetNames.map((name) => gridOf(book, name, maxRows)) };
    return { text: book.SheetNames.map((_, index) => sheetText(book, index)).join('\n\n') };
  } catch (error) {
    return { unreadable: /password|encrypt/i.test(String(error)) ? 'locked' : 'damaged' };
  }
}
