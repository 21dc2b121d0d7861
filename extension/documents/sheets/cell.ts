// One cell of a workbook: how it is shown, and what it holds where that would mislead.
import { type CellObject, utils } from '@e965/xlsx';
import { format as formatted, getFormatInfo } from 'numfmt';
import type { Cell } from '../cells.ts';

export interface SheetCell extends CellObject {
  struck?: boolean;
}

export type Rows = (SheetCell | undefined)[][];

/** What a workbook settles for all of its cells. */
export interface Dialect {
  date1904: boolean;
  /** OpenDocument stores each cell's text as it was drawn, in the writer's locale. */
  drawn: boolean;
}

export interface Shown {
  text: string;
  /** What the cell holds, where the text does not tell. */
  value?: string;
  /** The text is of no use without the value: it is empty, scaled or rounded to nothing. */
  lost?: boolean;
}

const significantDigits = 15;
const daysTo1904 = 1462;
/** A number that is shown further off than this is given exactly as well. */
const tolerance = 0.01;
/** These formats stand for the reader's own short date, so the file does not say whether day or month is first. */
const localFormats: Record<string, string> = { 'm/d/yy': 'yyyy-mm-dd', 'm/d/yy h:mm': 'yyyy-mm-dd hh:mm' };

type Kind = 'date' | 'time' | 'number';
const kinds = new Map<string, Kind>();

function kindOf(format: string): Kind {
  const type = kinds.has(format) ? undefined : getFormatInfo(format).type;
  // The library knows no format that counts years by an era or a calendar which it lacks.
  const isDate =
    type === 'error' ? /y|d/i.test(format.replace(/"[^"]*"|\[[^\]]*\]|\\./g, '')) : type?.startsWith('date');
  if (type) kinds.set(format, isDate ? 'date' : type === 'time' ? 'time' : 'number');
  return kinds.get(format) as Kind;
}

const write = (format: string, value: number): string => formatted(format, value, { throws: false, invalid: '' });
const rounded = (value: number): number => Number(value.toPrecision(significantDigits));

/** ISO text. Less than a day is a time, and so is a span that no one would mean as a day of 1900. */
function moment(value: number, format: string, { date1904 }: Dialect): string {
  if (value < 1 || (kindOf(format) === 'time' && (value < 366 || /\[[hms]+\]/i.test(format)))) {
    return (value < 0 ? '-' : '') + write('[hh]:mm:ss', Math.abs(value));
  }
  const text = write('yyyy-mm-dd hh:mm:ss', value + (date1904 ? daysTo1904 : 0));
  return text.replace(' 00:00:00', '').replace(' ', 'T');
}

/** Whether the text gives that day, year first or with the month as a word. */
function namesDay(text: string, iso: string): boolean {
  const [year, month, day] = iso.split(/\D/, 3).map(Number);
  const numbers = (text.replace(/\d+:\d.*/, '').match(/\d+/g) ?? []).map(Number);
  if (numbers.length !== 2) return String(numbers.slice(0, 3)) === String([year, month, day]);
  return (
    /[a-z]{3}/i.test(text) && !/[年月]/.test(text) && [`${day},${year}`, `${year},${day}`].includes(String(numbers))
  );
}

function shownMoment(value: number, format: string, drawn: string | undefined, dialect: Dialect): Shown {
  const [exact, isDay] = [moment(value, format, dialect), kindOf(format) === 'date'];
  const local = localFormats[format === 'm/d/yy' && drawn?.includes(':') ? 'm/d/yy h:mm' : format];
  if (local && value < 1) return { text: exact };
  const days = value + (isDay && dialect.date1904 ? daysTo1904 : 0);
  const text = (local ? write(local, days) : (drawn ?? write(format, days))).trim();
  if (!text || text.startsWith('#') || text === String(days)) return { text: exact };
  const isClear = isDay ? namesDay(text, exact) : value >= 0 && (value < 1 || /\[[hms]+\]/i.test(format));
  return isClear ? { text } : { text, value: exact };
}

/** How far the nearest reading of the text's digits is from a magnitude, as a share of it. */
function distance(text: string, magnitude: number, marks: string[]): number {
  const numbers = [...(text.match(/[.,]?\d[\d.,'\u00a0\u202f ]*(e[-+]?\d+)?/gi) ?? []), text.replace(/[^\d.,]/g, '')];
  const readings = numbers.flatMap((written) =>
    marks.map((mark) => Number(written.replace(mark === '.' ? /[^\d.e+-]/gi : /[^\d,e+-]/gi, '').replace(',', '.'))),
  );
  const scaled = text.includes('%') ? readings.map((reading) => reading / 100) : readings;
  return Math.min(...scaled.map((reading) => (Number.isNaN(reading) ? Infinity : Math.abs(reading / magnitude - 1))));
}

function shownNumber(value: number, written: string, { drawn }: Dialect): Shown {
  const exact = String(rounded(value));
  if (!written) return value === 0 ? { text: exact } : { text: '', value: exact, lost: true };
  if (!/\d/.test(written))
    return value === 0 && /[-–—]/.test(written) ? { text: written } : { text: written, value: exact };
  if (value === 0) return { text: written };
  // Colour alone may be what marks a negative.
  const isSigned = /^\D*[-−–]|^[^\d(]*\(\D*\d.*\)|\d\s*[-−]$/.test(written);
  const text = value < 0 && !isSigned ? `-${written}` : written;
  const off = distance(written, Math.abs(value), drawn ? ['.', ','] : ['.']);
  const seemsNegative = value > 0 && /^[-−]|^\(.*\)$/.test(written);
  if (off <= tolerance && !seemsNegative) return { text };
  return { text, value: exact, lost: off >= 0.9 && !/\d\/\d/.test(written) };
}

export const isUncalculated = ({ f: formula, t: type, v: value }: CellObject): boolean =>
  Boolean(formula) && (type === 'z' || value === undefined);

export function shown(cell: CellObject, dialect: Dialect): Shown {
  const { t: type, v: value, w: written } = cell;
  const format = String(cell.z ?? 'General');
  // A program that writes formulas often leaves their results out.
  if (isUncalculated(cell)) return { text: `=${cell.f}` };
  if (type === 'b') return { text: value ? 'TRUE' : 'FALSE' };
  if (type === 's' && value && written === '') return { text: '', value: String(value), lost: true };
  if (type !== 'n' || typeof value !== 'number') return { text: written ?? String(value ?? '') };
  if (kindOf(format) !== 'number') return shownMoment(value, format, dialect.drawn ? written : undefined, dialect);
  // A wide column shows every digit, where the library would write 1.23457E+11.
  const isPlain = !dialect.drawn || !written || (/^-?[\d.,]+(e[-+]\d+)?$/i.test(written) && Number(written) !== value);
  if (isPlain && /^(general|@)$/i.test(format)) return { text: String(rounded(value)) };
  return shownNumber(value, (written ?? (dialect.drawn ? '' : write(format, value))).trim(), dialect);
}

/** The cell as one plain text. */
export function usable(cell: CellObject, dialect: Dialect): string {
  const { text, value = '', lost } = shown(cell, dialect);
  return lost ? value : text;
}

/** What a numeric cell holds, however it is shown: a number, or a date or time as ISO text. Padded codes stay text. */
export function exact(cell: CellObject, dialect: Dialect): Cell {
  const { t: type, v: value } = cell;
  const format = String(cell.z ?? 'General');
  if (type === 'b') return Boolean(value);
  if (type !== 'n' || typeof value !== 'number' || /^0{2,}[-0]*$/.test(format)) return usable(cell, dialect);
  return kindOf(format) === 'number' ? rounded(value) : moment(value, format, dialect);
}

const term = String.raw`\s*(?:"(?:[^"]|"")*"|\$?[A-Z]{1,3}\$?\d+)\s*`;
const joined = `${term}(?:&${term})*`;
const linkFormula = new RegExp(String.raw`^HYPERLINK\((${joined})(?:\)$|,(?:(${joined})\)$)?)`, 'i');

/** The value of texts and cells that are joined by &. */
function joinedText(source: string, rows: Rows): string {
  const parts = (source.match(new RegExp(term, 'gi')) ?? []).map((written) => {
    const part = written.trim();
    if (part.startsWith('"')) return part.slice(1, -1).replaceAll('""', '"');
    const { r: row, c: column } = utils.decode_cell(part.replaceAll('$', '').toUpperCase());
    return rows[row]?.[column]?.v ?? '';
  });
  return parts.join('');
}

/** Gives a HYPERLINK formula its target as a link, and its label if no result was saved. */
export function resolveLink(cell: CellObject, rows: Rows): void {
  if (!cell.f || !/HYPERLINK\(/i.test(cell.f)) return;
  const [, target, label] = linkFormula.exec(cell.f) ?? [];
  cell.l ??= { Target: target ? joinedText(target, rows) : `=${cell.f}` };
  if (target && isUncalculated(cell))
    Object.assign(cell, { t: 's', v: joinedText(label ?? target, rows), w: undefined });
}

/** A link's target, unless the cell's text is just that. */
export function targetOf({ l: link, v: value, f: formula }: CellObject): string | undefined {
  const bare = (address: unknown): string => String(address).replace(/^(mailto:|https?:\/\/)|\/$/g, '');
  return link?.Target && bare(link.Target) !== bare(value ?? `=${formula}`) ? link.Target : undefined;
}
