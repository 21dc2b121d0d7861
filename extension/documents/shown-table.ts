// A file's tables as a person reads them: each cell as it was written, with the values by which its column sorts.
import { dateOf, isBlank, markOf, numberOf } from './cells.ts';
import { jsonRows, uniqueNames } from './read-table.ts';
import type { Unread } from './reading.ts';
import { cellsOf, headerOf, isTotal } from './rows.ts';
import { readSeparated } from './separated.ts';
import { readSheets } from './sheets/read.ts';
import { disguisedText } from './text.ts';

export interface Column {
  name: string;
  kind: 'text' | 'number' | 'date';
  /** Of each row, unless it is text. NaN where a cell has none. */
  values?: Float64Array;
}

export interface ShownTable {
  sheet: string;
  columns: Column[];
  rows: string[][];
  /** How many rows the file has, which `rows` may be only the first of. */
  count: number;
  /** The last row is the total of the others. */
  endsInTotal: boolean;
}

export interface ShownTablesJob {
  file: File;
  maxRows: number;
}

export type ShownTables = { tables: ShownTable[] } | Unread;

const maxColumns = 256;
const sampleRows = 1000;
/** A stray note or two does not make a column of numbers text. */
const leastTypedShare = 0.8;

const numericDate = /^(\d{1,2})([./-])(\d{1,2})\2(\d{4}|\d\d)(?:,? (\d\d?:\d\d.*))?$/;
const yearFirstDate = /^(\d{4})[/.年-](\d\d?)(?:月|[/.-](?=\d))(\d\d?)?日?(?: (\d\d?:\d\d.*))?$/;
const wordedDate =
  /^(?=.*\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\b)(?=.*\d\d).{6,40}$|^\d{4}-\d\d-\d\dT/i;

/** The column's own dates tell which of day and month comes first, or else the browser's language. */
function isDayFirst(cells: string[]): boolean {
  for (const cell of cells) {
    const [, first, separator, second] = numericDate.exec(cell) ?? [];
    if (Number(second) > 12) return false;
    if (Number(first) > 12 || separator === '.') return true;
  }
  return new Intl.DateTimeFormat().formatToParts(0)[0]?.type === 'day';
}

function dateReader(cells: string[]): (cell: string) => number {
  const dayFirst = isDayFirst(cells);
  return (cell) => {
    if (dateOf(cell)) return Date.parse(cell.length > 10 ? cell.replace(/Z?$/, 'Z') : cell);
    const [, first, , second, year, time = ''] = numericDate.exec(cell) ?? [];
    if (year) return Date.parse(`${dayFirst ? `${second}/${first}` : `${first}/${second}`}/${year} ${time} UTC`);
    const [, fullYear, month, day = 1, clock = ''] = yearFirstDate.exec(cell) ?? [];
    if (fullYear) return Date.parse(`${fullYear}/${month}/${day} ${clock} UTC`);
    return wordedDate.test(cell) ? Date.parse(cell) : Number.NaN;
  };
}

function columnOf(name: string, cells: string[]): Column {
  const filled = cells.filter((cell) => !isBlank(cell));
  const sample = filled.slice(0, sampleRows);
  const mark = markOf([sample.filter((cell) => numberOf(cell, '.') ?? numberOf(cell, ','))]) ?? '.';
  const readers = {
    number: (cell: string): number =>
      numberOf(cell, mark)?.value ?? (/^[-+]?(?!0\d)\d*\.?\d+(e[-+]?\d+)?$/i.test(cell) ? Number(cell) : Number.NaN),
    date: dateReader(filled),
  };
  for (const kind of ['number', 'date'] as const) {
    const typed = sample.filter((cell) => !Number.isNaN(readers[kind](cell))).length;
    if (typed > 0 && typed >= sample.length * leastTypedShare)
      return { name, kind, values: Float64Array.from(cells, readers[kind]) };
  }
  return { name, kind: 'text' };
}

function tableOf(sheet: string, [headings = [], ...body]: string[][], maxRows: number): ShownTable {
  const all = body.filter((row) => row.some(Boolean));
  const rows = all.slice(0, maxRows);
  const width = rows.reduce((most, row) => Math.max(most, row.length), headings.length);
  const names = uniqueNames(Array.from({ length: Math.min(width, maxColumns) }, (_, at) => headings[at] ?? ''));
  const cellsIn = (at: number): string[] => rows.map((row) => row[at] ?? '');
  return {
    sheet,
    columns: names.map((name, at) => columnOf(name, cellsIn(at))),
    rows,
    count: all.length,
    endsInTotal: rows.length === all.length && rows.length > 2 && isTotal(rows.at(-1)?.find(Boolean)),
  };
}

function fromHeader(lines: Parameters<typeof cellsOf>[0][]): string[][] {
  const rows = lines.map((line) => cellsOf(line));
  return rows.slice(headerOf(rows.slice(0, sampleRows).map((row) => (row.some(Boolean) ? row : []))));
}

function jsonLines(items: unknown[]): string[][] {
  const text = (value: unknown): string =>
    typeof value === 'object' && value ? JSON.stringify(value) : String(value ?? '');
  if (items.every(Array.isArray)) return items.map((row) => row.map(text));
  const records = items.map((item) => (typeof item === 'object' && item ? item : { value: item }));
  const keys = new Set<string>();
  for (const record of records) for (const key of Object.keys(record)) if (keys.size < maxColumns) keys.add(key);
  const names = [...keys];
  return [
    names,
    ...records.map((record) => names.map((name) => text(Object.getOwnPropertyDescriptor(record, name)?.value))),
  ];
}

export async function readShownTables({ file, maxRows }: ShownTablesJob): Promise<ShownTables> {
  const plain = await disguisedText(file);
  if (plain && 'unreadable' in plain) return plain;
  if (plain && /\.(jsonl?|ndjson)$/i.test(file.name))
    return { tables: [tableOf('', jsonLines(jsonRows(plain.text, file.name)), maxRows)] };
  if (plain && !/^\s*<[!?a-z]/i.test(plain.text))
    return { tables: [tableOf('', fromHeader(readSeparated(plain.text).rows), maxRows)] };
  const reading = await readSheets({ content: plain?.text.trim() ?? file, as: 'grids', rows: Infinity });
  if (!('grids' in reading)) return reading as Unread;
  const filled = reading.grids.filter(({ rows }) => rows.length > 0);
  return { tables: filled.map(({ name, rows }) => tableOf(name, fromHeader(rows), maxRows)) };
}
