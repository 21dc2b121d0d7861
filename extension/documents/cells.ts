// Which columns of a table are numbers or dates. A column is one or it is text, as half of a column makes a wrong sum.

export type Cell = string | number | boolean;
export type DecimalMark = '.' | ',';

/** A number, or a date in days as a spreadsheet counts them, with the format that shows it as it was written. */
export interface Typed {
  value: number;
  format: string;
  /** The sign of a currency, %, or "date". */
  unit: string;
  /** The digits after the decimal mark. */
  fraction?: string;
}

export interface Typing {
  dates?: boolean;
  /** What 1,234 and 1.234 go by where their own column does not tell. By default, the other columns. */
  mark?: DecimalMark;
}

/** Longer ones are IDs or phone numbers, which a spreadsheet would show as 1.2E+11. */
const maxPlainDigits = 11;
const maxDigits = 15;
const daysBefore1970 = 25_569;
const dayMs = 86_400_000;

const amount =
  /^(-?)((?:[A-Z]{0,2}\p{Sc}|USD|EUR|GBP|CHF|CNY|JPY) ?)?(-?)(\d[\d.,' ]*?)( ?(?:\p{Sc}|%|元|USD|EUR|GBP|CHF|CNY|JPY))?$/u;
const digitsBy: Record<DecimalMark, RegExp> = {
  '.': /^(0|[1-9]\d*|[1-9]\d{0,2}(?:[,']\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}|[1-9]\d{0,2}(?: \d{3})+(?=\.))(?:\.(\d+))?$/,
  ',': /^(0|[1-9]\d*|[1-9]\d{0,2}(?:[.']\d{3})+|[1-9]\d{0,2}(?: \d{3})+(?=,))(?:,(\d+))?$/,
};

/** It stands where a column has no value. */
export const isBlank = (cell: Cell = ''): boolean =>
  typeof cell === 'string' && /^\s*([-–—]|n\/a|null)?\s*$/i.test(cell);

/** One spelling for the ways to write digits, thousands and a minus. */
function plainly(text: string): string {
  return text
    .trim()
    .replace(/(?<=\d)[\u00a0\u202f\u2009’](?=\d{3})/g, "'")
    .normalize('NFKC')
    .replace('−', '-')
    .replace(/^\((.*[.,\p{Sc}].*)\)$/u, '-$1')
    .replace(/^([\d.,']+)-$/, '-$1');
}

export function numberOf(cell: Cell, mark: DecimalMark): Typed | undefined {
  if (typeof cell !== 'string') {
    return typeof cell === 'number'
      ? { value: cell, format: Math.abs(cell) < 1e11 ? 'General' : '0', unit: '' }
      : undefined;
  }
  if (cell.length > 40) return undefined;
  const text = plainly(cell);
  if (/^-?\d([.,]\d+)?e[-+]\d\d?$/i.test(text))
    return { value: Number(text.replace(',', '.')), format: '0.00E+00', unit: '' };
  const [, minus, before = '', innerMinus, written = '', after = ''] = amount.exec(text) ?? [];
  const [, whole, fraction = ''] = digitsBy[mark].exec(written) ?? [];
  if (!whole || (minus && innerMinus)) return undefined;
  const [digits, unit] = [whole.replace(/\D/g, ''), (before + after).trim()];
  if (digits.length > (digits === written && !unit ? maxPlainDigits : maxDigits)) return undefined;
  const value = Number(`${minus}${innerMinus}${digits}.${fraction}${unit === '%' ? 'e-2' : ''}`);
  // Digits that a number cannot hold would be lost.
  if ((digits + fraction).length > maxDigits && String(value) !== text) return undefined;
  const literal = (sign: string): string => (!sign || unit === '%' ? sign : `"${sign}"`);
  const shape = (digits === whole ? '0' : '#,##0') + (fraction && `.${'0'.repeat(fraction.length)}`);
  return { value, format: literal(before) + shape + literal(after), unit, fraction };
}

/** Only ISO dates: 01/02/2024 is two different days. A time in another zone than UTC stays text. */
export function dateOf(cell: Cell): Typed | undefined {
  const [, day, time] = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)Z?)?$/.exec(String(cell).trim()) ?? [];
  const moment = new Date(`${day}T${time ?? '00:00'}Z`);
  if (!day || day < '1900-03' || !moment.toJSON()?.startsWith(day)) return undefined;
  const format = `yyyy-mm-dd${time ? ' hh:mm:ss'.slice(0, time.length + 1) : ''}`;
  return { value: moment.getTime() / dayMs + daysBefore1970, format, unit: 'date' };
}

/** Whether it is a different number by each decimal mark, as 1.234 is. */
export const isAmbiguous = (cell: Cell): boolean =>
  typeof cell === 'string' && /^\D*[1-9]\d{0,2}[.,]\d{3}\D*$/.test(cell) && Boolean(numberOf(cell, '.'));

/** Each cell as `read` gives it, unless one that is not blank does not fit, or their units differ. */
function whole(cells: Cell[], read: (cell: Cell) => Typed | undefined): (Typed | undefined)[] | undefined {
  const typed: (Typed | undefined)[] = [];
  let unit: string | undefined;
  for (const cell of cells) {
    const one = read(cell);
    unit ??= one?.unit;
    if (one ? one.unit !== unit : !isBlank(cell)) return undefined;
    typed.push(one);
  }
  return unit === undefined ? undefined : typed;
}

export function columnsOf(rows: Cell[][]): Cell[][] {
  const length = rows.reduce((most, row) => Math.max(most, row.length), 0);
  return Array.from({ length }, (_, column) => rows.map((row) => row[column] ?? ''));
}

/** The mark by which alone these are numbers. */
function ownMark(cells: Cell[]): DecimalMark | undefined {
  const telling = cells.find((cell) => typeof cell === 'string' && /\d[.,]\d/.test(cell) && !isAmbiguous(cell));
  if (telling === undefined) return undefined;
  return (['.', ','] as const).find((mark) => whole(cells, (cell) => numberOf(cell, mark)));
}

/** The decimal mark of a table, if its columns show one and agree. */
export function markOf(columns: Cell[][]): DecimalMark | undefined {
  const marks = new Set(columns.map(ownMark).filter(Boolean));
  return marks.size === 1 ? [...marks][0] : undefined;
}

/** 1.9 beside 1.10 are versions or sections. */
function areVersions(typed: (Typed | undefined)[]): boolean {
  const fractions = typed.flatMap((one) =>
    one?.fraction && !one.unit && one.format.startsWith('0') ? [one.fraction] : [],
  );
  return fractions.some((fraction) => /[1-9]0$/.test(fraction)) && fractions.some(({ length }) => length === 1);
}

/** For each column its cells as numbers or dates, or nothing if it is text. */
export function typedColumns(rows: Cell[][], { dates, mark }: Typing = {}): ((Typed | undefined)[] | undefined)[] {
  const columns = columnsOf(rows);
  const usual = mark ?? markOf(columns);
  return columns.map((cells) => {
    const known = ownMark(cells) ?? usual;
    const numbers = whole(cells, (cell) => numberOf(cell, known ?? '.'));
    if (!numbers) return dates ? whole(cells, dateOf) : undefined;
    // 1.234 € is a price in thousands to some, and $3.459 one of fuel to others.
    const isUnclear = !known && numbers.some((one) => one?.fraction?.length === 3 && !['', '%'].includes(one.unit));
    return isUnclear || areVersions(numbers) ? undefined : numbers;
  });
}
