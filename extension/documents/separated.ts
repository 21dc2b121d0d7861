// CSV and its kin.
import type { Cell } from './cells.ts';
import { headerRows, separators } from './rows.ts';
import { readValues } from './sheets/read.ts';

const sampleLength = 1 << 18;

function split(text: string, separator: string, maxRows?: number): Cell[][] {
  // Without this line the library goes by the first letters, and takes some tables for other formats.
  return readValues(`sep=${separator}\n${text}`, separator, maxRows)[0]?.rows ?? [];
}

/** The one that parts the most rows. Commas lose a tie, as they are also in numbers and titles. */
function separatorOf(text: string): string {
  const counts = separators.map((separator) => {
    const rows = split(text.slice(0, sampleLength), separator, 2 * headerRows).filter(({ length }) => length);
    const parted = rows.filter(({ length }) => length > 1).length;
    return parted > rows.length / 3 || (rows[0]?.length ?? 0) > 1 ? parted : 0;
  });
  return separators[counts.lastIndexOf(Math.max(1, ...counts))] ?? ',';
}

export function readSeparated(text: string, known?: string): { rows: Cell[][]; separator: string } {
  const [line = '', declared] = /^\ufeff?(?:sep=(.)\r?\n)?/.exec(text) ?? [];
  const body = text.slice(line.length).replace(/\r\n?/g, '\n');
  const separator = declared ?? known ?? separatorOf(body);
  return { rows: split(body, separator), separator };
}

/** Whether a spreadsheet would calculate it. A signed amount, such as -5 or -$1,200.50, is only a value. */
export const isFormula = (cell: Cell): boolean =>
  typeof cell === 'string' &&
  /^\s*[-=+@]./s.test(cell) &&
  !/^\s*[-+]\p{Sc}?\d[\d.,]*(e[-+]?\d+)?\s?[%\p{Sc}]?\s*$/iu.test(cell);

function field(cell: Cell): string {
  const text = isFormula(cell) ? `'${cell}` : String(cell);
  // Any separator is quoted, as a spreadsheet may part the line by another than ours.
  return /["\n\r,;\t|]|^0\d|^\s|\s$/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export function separatedText(rows: Cell[][], separator: string): string {
  const width = rows[0]?.length ?? 0;
  const line = (row: Cell[]): string =>
    row.map(field).join(separator) + separator.repeat(Math.max(0, width - Math.max(1, row.length)));
  const text = rows.map((row) => `${line(row)}\r\n`).join('');
  // Excel takes a file for UTF-8 only if it has the mark, which other programs may trip on.
  return /\P{ASCII}/u.test(text) ? `\ufeff${text}` : text;
}
