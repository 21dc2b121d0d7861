// A workbook as CSV or as grids, with its cells as a spreadsheet shows them.
import { type CellObject, read, SSF, set_cptable, utils, type WorkBook } from '@e965/xlsx';
import * as codePages from '@e965/xlsx/dist/cpexcel.full.mjs';
import { type Cell, isAmbiguous } from './cells.ts';
import { fillMerged, type Visibility, visibilityOf } from './layout.ts';
import type { TextReading, Unread, Unreadable } from './reading.ts';

set_cptable(codePages);

export interface GridOptions {
  /** How many to read of each sheet, which may be all: `Infinity`. */
  rows?: number;
  /** Between the values of a text file. By default it is guessed. */
  separator?: string;
  /** The rows will be acted on: merged cells fill their rows, and each grid has its `records`. */
  records?: boolean;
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
  /** `stored` has what a number or date cell holds, where its text alone may not tell. */
  records?: Visibility & { stored: (string | undefined)[][] };
}

export interface Values extends Visibility {
  name: string;
  rows: Cell[][];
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

/** What a numeric cell holds, however it is shown: a number, or a date or time as ISO text. Padded codes stay text. */
function exact(cell: CellObject, date1904?: boolean): Cell {
  const { t: type, v: value, z: format = 'General' } = cell;
  if (type === 'b') return Boolean(value);
  if (type !== 'n' || typeof value !== 'number' || /^0{2,}[-0]*$/.test(String(format))) return shown(cell, date1904);
  if (!SSF.is_date(String(format))) return Number(value.toPrecision(significantDigits));
  if (value < 1 || /\[[hms]+\]/i.test(String(format))) return SSF.format('[hh]:mm:ss', value);
  return SSF.format('yyyy-mm-dd hh:mm:ss', value, { date1904 }).replace(' 00:00:00', '').replace(' ', 'T');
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

function storedIn({ Sheets, Workbook }: WorkBook, name: string): (string | undefined)[][] {
  const date1904 = Workbook?.WBProps?.date1904;
  return Array.from(Sheets[name]?.['!data'] ?? [], (row = []) =>
    row.map((cell) => {
      const value = cell?.t === 'n' ? String(exact(cell, date1904)) : undefined;
      return value && (value !== shown(cell, date1904) || isAmbiguous(value)) ? value : undefined;
    }),
  );
}

/** People type a space after a comma, and the library then takes the quotes for text. */
function withoutSpaceAroundQuotes(text: string, given: string): string {
  const separator = /^sep=(.)\r?\n/.exec(text)?.[1] ?? given;
  if (/^\s*</.test(text) || !(text.includes(' "') || text.includes('" '))) return text;
  const edge = `[${separator.replace(/[\\\]^]/, '\\$&')}\\r\\n]`;
  return text.replace(new RegExp(`(^|${edge}) *("[^"]*(?:""[^"]*)*") *(?=${edge}|$)`, 'g'), '$1$2');
}

/** Only with its styles does the library read which rows are hidden. */
function parse(data: ArrayBuffer | string, sheetRows: number, separator?: string, cellStyles = false): WorkBook {
  const type = typeof data === 'string' ? 'string' : 'array';
  // With raw, a web page keeps its values as written.
  return read(typeof data === 'string' && separator ? withoutSpaceAroundQuotes(data, separator) : data, {
    type,
    cellStyles,
    sheetRows,
    FS: separator,
    dense: true,
    raw: true,
    cellNF: true,
    cellHTML: false,
    sheetStubs: true,
  });
}

export const whyUnparsed = (error: unknown): Unreadable =>
  /password|encrypt/i.test(String(error)) ? 'locked' : 'damaged';

/** Every sheet's values, or with `maxRows` those at its top. */
export function readValues(data: ArrayBuffer | string, separator?: string, maxRows = 0): Values[] {
  const book = parse(data, maxRows, separator, !separator);
  const { SheetNames: names, Sheets, Workbook } = book;
  const visibility = visibilityOf(book, data);
  fillMerged(book);
  return names.map((name, index) => ({
    name,
    ...(visibility[index] as Visibility),
    rows: Array.from(Sheets[name]?.['!data'] ?? [], (row = []) =>
      withoutTrailing(
        Array.from(row, (cell) => (cell ? exact(cell, Workbook?.WBProps?.date1904) : '')),
        (cell) => cell !== '',
      ),
    ),
  }));
}

export async function readSheets({
  content,
  as,
  rows: maxRows = gridLimits.rows,
  separator,
  records,
}: SheetsJob): Promise<TextReading | GridsReading> {
  const data = typeof content === 'string' ? content : await content.arrayBuffer();
  try {
    const book = parse(data, as === 'grids' && Number.isFinite(maxRows) ? maxRows + 1 : 0, separator, records);
    if (records) {
      fillMerged(book);
      const grids = visibilityOf(book, data).map((visibility, index) => {
        const name = book.SheetNames[index] as string;
        return { ...gridOf(book, name, maxRows), records: { ...visibility, stored: storedIn(book, name) } };
      });
      return { grids };
    }
    if (as === 'grids') return { grids: book.SheetNames.map((name) => gridOf(book, name, maxRows)) };
    return { text: book.SheetNames.map((_, index) => sheetText(book, index)).join('\n\n') };
  } catch (error) {
    return { unreadable: whyUnparsed(error) };
  }
}
