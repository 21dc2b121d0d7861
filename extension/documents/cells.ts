// Which columns of a table are numbers or dates. A column is one or it is text, as half of a column makes a wrong sum.

export type Cell = string | number | boolean;
export type DecimalMark = '.' | ',';

/** A number, or a date in days as a spreadsheet counts them, with the format that shows it as it was written. */
export interface Typed {
  value: number;
  format: string;
  /** A currency by its usual sign, %, or "date". */
  unit: string;
  /** The digits after the decimal mark. */
  fraction?: string;
}

export interface Typing {
  dates?: boolean;
  /** Whether a column of amounts may hold words with no digit, such as "pending". They change no sum. */
  words?: boolean;
  /** What 1,234 and 1.234 go by where their own column does not tell. By default, the other columns. */
  mark?: DecimalMark;
}

/** Longer ones are IDs or phone numbers, which a spreadsheet would show as 1.2E+11. */
const maxPlainDigits = 11;
const maxDigits = 15;
const daysBefore1970 = 25_569;
const dayMs = 86_400_000;

const codes = 'USD|EUR|GBP|CHF|CNY|RMB|JPY|CAD|AUD|NZD|HKD|SGD|INR|KRW|BRL|MXN|SEK|NOK|DKK|PLN';
const amount = new RegExp(
  String.raw`^([-+]?)((?:[A-Z]{0,2}\p{Sc}|${codes}) ?)?(-?)(\d[\d.,' ]*?)( ?(?:\p{Sc}|%|[美欧日港]?元|英镑|kr|zł|${codes}))?$`,
  'u',
);
/** The signs that codes and names stand for. A bare $ or ¥ goes with any currency that uses it. */
const signs: [RegExp, string][] = [
  [/^(US\$|USD|美元)$/, '$US'],
  [/^(EUR|欧元)$/, '€'],
  [/^(GBP|英镑)$/, '£'],
  [/^(CN¥|CNY|RMB|元)$/, '¥CN'],
  [/^(JP¥|JPY|日元)$/, '¥JP'],
  [/^(HK\$|HKD|港元)$/, '$HK'],
  [/^(CA?\$|CAD)$/, '$CA'],
  [/^(AU?\$|AUD)$/, '$AU'],
  [/^INR$/, '₹'],
];
const unitOf = (written: string): string => signs.find(([names]) => names.test(written))?.[1] ?? written;

/** The more exact of two ways to name one unit, or nothing if they name two. A bare number goes with any currency. */
function sharedUnit(one: string, other: string): string | undefined {
  const [vague, exact] = one.length < other.length ? [one, other] : [other, one];
  return vague === exact || (exact !== '%' && exact.startsWith(vague)) ? exact : undefined;
}

function unitAround(before: string, after: string): string | undefined {
  const [first, second] = [unitOf(before.trim()), unitOf(after.trim())];
  return first && second ? sharedUnit(first, second) : first || second;
}

const digitsBy: Record<DecimalMark, RegExp> = {
  '.': /^(0|[1-9]\d*|[1-9]\d{0,2}(?:[,']\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}|[1-9]\d{0,2}(?: \d{3})+(?=\.))(?:\.(\d+))?$/,
  ',': /^(0|[1-9]\d*|[1-9]\d{0,2}(?:[.']\d{3})+|[1-9]\d{0,2}(?: \d{3})+(?=,))(?:,(\d+))?$/,
};

/** It stands where a column has no value. */
export const isBlank = (cell: Cell = ''): boolean =>
  typeof cell === 'string' && /^((\p{Sc} *)?[-–—−－]{1,3}( ?\p{Sc})?|n\/a|null)?$/iu.test(cell.trim());

/** One spelling for the ways to write digits, thousands and a minus. */
function plainly(text: string): string {
  return text
    .trim()
    .replace(/(?<=\d)[\u00a0\u202f\u2009’](?=\d{3})/g, "'")
    .normalize('NFKC')
    .replace(/[−–]/, '-')
    .replace(/^([-+]) (?=\p{Sc})/u, '$1')
    .replace(/^(?=.*[^\d()])([^\d()]*)\((.+)\)([^\d()]*)$/, '-$1$2$3')
    .replace(/(?<=^-?\p{Sc})(?=\.\d)/u, '0')
    .replace(/(?<=\d) (?=\d{3}\b.*\p{Sc}$)/gu, "'")
    .replace(/^(\p{Sc}?[\d.,']+)-$/u, '-$1');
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
  const [digits, unit] = [whole.replace(/\D/g, ''), unitAround(before, after)];
  // A plus before nothing but digits starts a phone number.
  if (unit === undefined || (minus === '+' && digits === written && !unit)) return undefined;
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
    if (one) unit = sharedUnit(unit ?? one.unit, one.unit);
    if (one ? unit === undefined : !isBlank(cell)) return undefined;
    typed.push(one);
  }
  return unit === undefined ? undefined : typed;
}

const bracketed = /^\s*[(（](\d+)[)）]\s*$/;
const looksLikeMoney = (cell: Cell): boolean =>
  typeof cell === 'string' && /\p{Sc}|\d[.,]\d\d|\d ?元|[A-Z]{3} ?\d|\d [A-Z]{3}/u.test(cell);

/** A column as its numbers are to be read. Beside other numbers (300) is negative, where (1), (2) count items. */
function asAmounts(cells: Cell[], words: boolean): Cell[] {
  const hasPlain = cells.some((cell) => /\d/.test(String(cell)) && !bracketed.test(String(cell)));
  const skipsWords = words && cells.some(looksLikeMoney);
  return cells.map((cell) => {
    if (typeof cell !== 'string') return cell;
    if (skipsWords && !/\p{N}/u.test(cell)) return '';
    return hasPlain ? cell.replace(bracketed, '-$1') : cell;
  });
}

/** Where a column mixes 1,234.50 with 1.234,50, each cell that can be read only one way is read so. */
const byOwnMark = (cell: Cell): Typed | undefined =>
  isAmbiguous(cell) ? undefined : (numberOf(cell, '.') ?? numberOf(cell, ','));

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

/** 1.9 beside 1.10 are versions or sections, unless the column shows that it holds amounts. */
function areVersions(typed: (Typed | undefined)[]): boolean {
  if (typed.some((one) => one && (one.unit || one.value < 0 || one.format.startsWith('#')))) return false;
  const majors = (fraction: RegExp): number[] =>
    typed.flatMap((one) => (one && fraction.test(one.fraction ?? '') ? [Math.trunc(one.value)] : []));
  const short = new Set(majors(/^\d$/));
  return majors(/[1-9]0$/).some((major) => short.has(major));
}

/** For each column its cells as numbers or dates, or nothing if it is text. */
export function typedColumns(
  rows: Cell[][],
  { dates, words = false, mark }: Typing = {},
): ((Typed | undefined)[] | undefined)[] {
  const columns = columnsOf(rows);
  const usual = mark ?? markOf(columns);
  return columns.map((written) => {
    const cells = asAmounts(written, words);
    const known = ownMark(cells) ?? usual;
    const numbers =
      whole(cells, (cell) => numberOf(cell, known ?? '.')) ??
      (cells.some(looksLikeMoney) ? whole(cells, byOwnMark) : undefined);
    if (!numbers) return dates ? whole(written, dateOf) : undefined;
    // 1.234 € is a price in thousands to some, and $3.459 one of fuel to others.
    const isUnclear = !known && numbers.some((one) => one?.fraction?.length === 3 && !['', '%'].includes(one.unit));
    return isUnclear || areVersions(numbers) ? undefined : numbers;
  });
}
