// A workbook as CSV or as grids, with its cells as a spreadsheet shows them.
import { read, set_cptable, utils, type WorkBook } from '@e965/xlsx';
import * as codePages from '@e965/xlsx/dist/cpexcel.full.mjs';
import { unzipSync } from 'fflate';
import { type Cell, isAmbiguous } from '../cells.ts';
import type { TextReading, Unread, Unreadable } from '../reading.ts';
import { exact, type SheetCell, targetOf, usable } from './cell.ts';
import { fillMerged, type Sheet, sheetsOf, type Visibility } from './layout.ts';
import { spelledOut, withoutTrailing, workbookText } from './text.ts';

set_cptable(codePages);

export interface GridOptions {
  /** How many to read of each sheet, which may be all: `Infinity`. */
  rows?: number;
  /** Between the values of a text file. By default it is guessed. */
  separator?: string;
  /** The rows will be acted on: merged cells fill their rows, and each grid has its `records`. */
  records?: boolean;
  /** A person will read the cells: each has its link, and its value where its text misleads. */
  spelled?: boolean;
}

export interface SheetsJob extends GridOptions {
  /** A string is a web page, an XML spreadsheet or separated values. */
  content: Blob | string;
  as: 'text' | 'grids';
}

type Texts = (string | undefined)[][];

/** The top left of a sheet. */
export interface Grid extends Visibility {
  name: string;
  /** Their letters. */
  columns: string[];
  rows: Texts;
  /** Whether the sheet has more. */
  cut: boolean;
  /** `stored` has what a number or date cell holds, where its text alone may not tell. */
  records?: { stored: Texts; links: Texts };
}

export interface Values extends Visibility {
  name: string;
  rows: Cell[][];
  links: Texts;
  /** Whether a merged cell's number stands in several rows. */
  repeatsNumbers: boolean;
}

export type GridsReading = { grids: Grid[] } | Unread;

const gridLimits = { rows: 2000, columns: 256 };

const maxUnzippedBytes = 400 << 20;

/** A row or a cell with nothing in it is a hole in its array. */
function textsOf({ rows }: Sheet, text: (cell: SheetCell) => string | undefined): Texts {
  return Array.from(rows, (row = []) =>
    withoutTrailing(
      row.map((cell) => cell && text(cell)),
      Boolean,
    ),
  );
}

function gridOf(sheet: Sheet, { rows: maxRows = gridLimits.rows, records, spelled }: GridOptions): Grid {
  const { name, dialect, visibility } = sheet;
  if (records) fillMerged(sheet);
  else if (spelled) fillMerged(sheet, (cell) => (cell.t === 'n' ? undefined : cell));
  const texts = textsOf(sheet, (cell) => (spelled ? spelledOut : usable)(cell, dialect));
  const rows = withoutTrailing(texts, (row) => row.length);
  const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const stored = (cell: SheetCell): string | undefined => {
    const value = cell.t === 'n' ? String(exact(cell, dialect)) : undefined;
    return value && (value !== usable(cell, dialect) || isAmbiguous(value)) ? value : undefined;
  };
  return {
    name,
    ...visibility,
    columns: Array.from({ length: Math.min(width, gridLimits.columns) }, (_, index) => utils.encode_col(index)),
    rows: rows.slice(0, maxRows).map((row) => row.slice(0, gridLimits.columns)),
    cut: rows.length > maxRows || width > gridLimits.columns || sheet.cut,
    records: records ? { stored: textsOf(sheet, stored), links: textsOf(sheet, targetOf) } : undefined,
  };
}

/** People type a space after a comma, and the library then takes the quotes for text. */
function withoutSpaceAroundQuotes(text: string, given: string): string {
  const separator = /^sep=(.)\r?\n/.exec(text)?.[1] ?? given;
  if (/^\s*</.test(text) || !(text.includes(' "') || text.includes('" '))) return text;
  const edge = `[${separator.replace(/[\\\]^]/, '\\$&')}\\r\\n]`;
  return text.replace(new RegExp(`(^|${edge}) *("[^"]*(?:""[^"]*)*") *(?=${edge}|$)`, 'g'), '$1$2');
}

function requireRoom(bytes: Uint8Array): void {
  let total = 0;
  const count = ({ originalSize }: { originalSize: number }): boolean => {
    total += originalSize;
    return false;
  };
  if (bytes[0] === 0x50 && bytes[1] === 0x4b) unzipSync(bytes, { filter: count });
  if (total > maxUnzippedBytes) throw new Error('It unpacks to too much.');
}

function parse(data: ArrayBuffer | string, sheetRows: number, separator?: string): Sheet[] {
  const isText = typeof data === 'string';
  if (!isText) requireRoom(new Uint8Array(data));
  const book: WorkBook = read(isText && separator ? withoutSpaceAroundQuotes(data, separator) : data, {
    type: isText ? 'string' : 'array',
    // Only with its styles does the library read which rows are hidden.
    cellStyles: !(isText && separator),
    bookFiles: true,
    sheetRows,
    FS: separator,
    dense: true,
    // With raw, a web page keeps its values as written.
    raw: true,
    cellNF: true,
    cellHTML: false,
    sheetStubs: true,
  });
  return sheetsOf(book, data);
}

export function whyUnparsed(error: unknown): Unreadable {
  if (/password|encrypt/i.test(String(error))) return 'locked';
  return /too much/.test(String(error)) ? 'long' : 'damaged';
}

/** Every sheet's values, or with `maxRows` those at its top. */
export function readValues(data: ArrayBuffer | string, separator?: string, maxRows = 0): Values[] {
  return parse(data, maxRows, separator).map((sheet) => {
    const { name, visibility, dialect } = sheet;
    let repeatsNumbers = false;
    fillMerged(sheet, (cell) => {
      repeatsNumbers ||= typeof exact(cell, dialect) === 'number';
      return cell;
    });
    const rows = Array.from(sheet.rows, (row = []) =>
      withoutTrailing(
        Array.from(row, (cell) => (cell ? exact(cell, dialect) : '')),
        (cell) => cell !== '',
      ),
    );
    return { name, ...visibility, rows, links: separator ? [] : textsOf(sheet, targetOf), repeatsNumbers };
  });
}

export async function readSheets({ content, as, ...options }: SheetsJob): Promise<TextReading | GridsReading> {
  const { rows = gridLimits.rows, separator } = options;
  const data = typeof content === 'string' ? content : await content.arrayBuffer();
  try {
    const sheets = parse(data, as === 'grids' && Number.isFinite(rows) ? rows + 1 : 0, separator);
    return as === 'grids' ? { grids: sheets.map((sheet) => gridOf(sheet, options)) } : workbookText(sheets);
  } catch (error) {
    return { unreadable: whyUnparsed(error) };
  }
}
