// A workbook as text: each sheet as CSV, with its cells as a spreadsheet shows them.
import { type CellObject, read, SSF, set_cptable, type WorkBook } from '@e965/xlsx';
import * as codePages from '@e965/xlsx/dist/cpexcel.full.mjs';
import type { TextReading } from './read.ts';

set_cptable(codePages);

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
    return fields.slice(0, fields.findLastIndex(Boolean) + 1).join(',');
  });
  const hidden = Workbook?.Sheets?.[index]?.Hidden ? ', hidden' : '';
  return `[Sheet ${index + 1} of ${names.length}${hidden}: ${name}]\n${lines.join('\n').trimEnd() || '(empty)'}`;
}

/** A string is a web page or an XML spreadsheet. */
export function sheetsText(content: ArrayBuffer | string): TextReading {
  try {
    const type = typeof content === 'string' ? 'string' : 'array';
    // With raw, a web page keeps its values as written.
    const book = read(content, { type, dense: true, raw: true, cellNF: true, cellHTML: false, sheetStubs: true });
    return { text: book.SheetNames.map((_, index) => sheetText(book, index)).join('\n\n') };
  } catch (error) {
    return { unreadable: /password|encrypt/i.test(String(error)) ? 'locked' : 'damaged' };
  }
}
