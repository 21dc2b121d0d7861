// A file's rows as objects by column name, for a script to compute on.
import { type Cell, columnsOf, isAmbiguous, markOf, typedColumns } from './cells.ts';
import type { Unreadable } from './reading.ts';
import { cellsOf, headerOf, isTotal, isUnclosed, isUnit, isValue, type Row, valueRows } from './rows.ts';
import { readSeparated } from './separated.ts';
import { readValues, type Values, whyUnparsed } from './sheets/read.ts';
import { Refusal, requireRoom } from './table-limits.ts';
import { disguisedText } from './text.ts';

export interface Table {
  rows: unknown[];
  note?: string;
}

const reasons: Partial<Record<Unreadable, string>> = {
  locked: 'It has a password. Ask the user for an unlocked copy.',
  long: 'It unpacks to over 400 MB. Ask the user to split it up.',
  encoding: 'Its text is neither UTF-8 nor UTF-16. Ask the user to save it as UTF-8 or as .xlsx.',
};
const unreadable = (why: Unreadable): Refusal =>
  new Refusal(reasons[why] ?? 'It is no CSV, TSV, JSON or workbook, or it is damaged. Try reading it as text.');

export function uniqueNames(headings: string[]): string[] {
  const taken = new Set<string>();
  return headings.map((heading, column) => {
    const base = heading.replace(/\s+/g, ' ') || `Column ${column + 1}`;
    let name = base;
    for (let copy = 2; taken.has(name); copy++) name = `${base} ${copy}`;
    taken.add(name);
    return name;
  });
}

/** A row that only restates the others would be counted twice. */
function isSumOf(last: Row, above: Row[]): boolean {
  if (
    last.cells.some(
      (cell) =>
        /^=(SUM|SUBTOTAL)\([A-Z]+\d+:/i.test(cell) && !above.at(-1)?.cells.some((other) => other.startsWith('=')),
    )
  )
    return true;
  const isUnlabelled =
    !last.cells[0] && above.every(({ cells }) => cells[0]) && last.cells.every((cell) => !cell || isValue(cell));
  if (!isTotal(last.cells.find(Boolean)) && !isUnlabelled) return false;
  return typedColumns([last, ...above].map(({ cells }) => cells)).some(([total, ...parts] = []) => {
    const sum = parts.reduce((sum, part) => sum + (part?.value ?? 0), 0);
    return total?.value && Math.abs(sum - total.value) < 0.01;
  });
}

function checkSeparated(rows: Row[], width: number): void {
  const unclosed = rows.slice(-1).find(({ cells }) => cells.some(isUnclosed));
  if (unclosed) throw new Refusal(`Row ${unclosed.number} opens a quote that is never closed. Read the file as text.`);
  const wide = rows.filter(({ cells }) => cells.slice(width).some(Boolean));
  // If all are, the last column merely has no name, unless it may be the rest of a number.
  const endsNumbers = wide.every(({ cells }) => /^\d{1,3}(\.\d+)?$/.test(cells[width] ?? ''));
  if (wide[0] && (wide.length < rows.length || width === 1 || endsNumbers)) {
    throw new Refusal(
      `Row ${wide[0].number} has more cells than the header: a value may hold the separator. Read the file as text.`,
    );
  }
}

function tableOf({ rows: sheet, ...layout }: Pick<Values, 'rows'> & Partial<Values>, separator?: string): Table {
  const { hiddenRows = new Set(), hiddenColumns, links = [], repeatsNumbers } = layout;
  const header = headerOf(sheet);
  const headings = cellsOf(sheet[header]);
  const all = valueRows(sheet, header);
  const rows = all.filter(({ number }) => !hiddenRows.has(number));
  const notes = header > 0 ? [`The header is row ${header + 1}.`] : [];
  if (rows.length < all.length)
    notes.push(`${all.length - rows.length} of ${all.length} rows are hidden or filtered out, and are left out.`);
  requireRoom(
    rows.length,
    rows.reduce((most, { cells }) => Math.max(most, cells.length), headings.length),
  );
  if (headings.length > 0 && headings.every(isValue)) {
    throw new Refusal(`Row ${header + 1} holds values, and no header names the columns. Read the file as text.`);
  }
  if (separator) checkSeparated(rows, headings.length);
  const [first, last] = [rows[0], rows.at(-1)];
  if (
    last &&
    rows.length > 1 &&
    [rows, all].some((parts) => parts.at(-1) === last && isSumOf(last, parts.slice(0, -1)))
  ) {
    notes.push(`Row ${rows.pop()?.number} is the total of the others, and is left out.`);
  }
  if (rows[1]?.cells.some(isValue) && first?.cells.every(isUnit)) {
    notes.push(`Row ${rows.shift()?.number} holds units, and is left out.`);
  }
  const values = rows.map(({ number, cells }) =>
    cells.map((text, column) => {
      const stored = sheet[number - 1]?.[column] ?? '';
      return typeof stored === 'string' ? text : stored;
    }),
  );
  const columns = columnsOf(values);
  const mark = markOf(columns);
  const typed = typedColumns(values, { mark });
  // Semicolons are usual where the comma is the decimal mark, but not only there.
  const unclear =
    separator === ';' &&
    !mark &&
    columns.find((cells, column) => typed[column] && cells.some(isAmbiguous) && !markOf([cells]));
  if (unclear) {
    const index = unclear.findIndex(isAmbiguous);
    throw new Refusal(
      `Row ${rows[index]?.number} has ${unclear[index]}, and nothing shows whether that mark is for decimals or thousands. Read the file as text.`,
    );
  }
  const names = uniqueNames(
    Array.from({ length: Math.max(headings.length, columns.length) }, (_, column) => headings[column] ?? ''),
  );
  const used = [...names.entries()].filter(
    ([column]) => headings[column] || columns[column]?.some((cell) => cell !== ''),
  );
  const cellAt = (row: number, column: number): Cell | null =>
    typed[column] ? (typed[column][row]?.value ?? null) : (values[row]?.[column] ?? '');
  const hidden = used.filter(([column]) => hiddenColumns?.has(column)).map(([column]) => column + 1);
  if (hidden.length > 0) notes.push(`The sheet hides these columns, from 1, which are included: ${hidden.join(', ')}.`);
  if (repeatsNumbers)
    notes.push("A merged cell's number is repeated in each of its rows, so a sum may count it twice.");
  const linked = used.filter(([column]) => rows.some(({ number }) => links[number - 1]?.[column]));
  const linkNames = uniqueNames([...names, ...linked.map(([, name]) => `${name} link`)]).slice(names.length);
  return {
    rows: rows.map(({ number }, row) =>
      Object.fromEntries([
        ...used.map(([column, name]) => [name, cellAt(row, column)]),
        ...linked.map(([column], at) => [linkNames[at], links[number - 1]?.[column] ?? '']),
      ]),
    ),
    note: notes.join(' '),
  };
}

function chosen(sheets: Values[], wanted?: string): Values {
  const sheet = wanted
    ? (sheets.find(({ name }) => name.toLowerCase() === wanted.toLowerCase()) ?? sheets[Number(wanted) - 1])
    : (sheets.find(({ hidden, rows }) => !hidden && rows.some((row) => row.length > 1)) ??
      sheets.find(({ hidden }) => !hidden) ??
      sheets[0]);
  if (sheet) return sheet;
  throw new Refusal(`It has no such sheet. Name one of these: ${sheets.map(({ name }) => name).join(', ')}`);
}

export function jsonRows(text: string, name: string): unknown[] {
  let value: unknown;
  try {
    value = /\.(jsonl|ndjson)$/i.test(name)
      ? text
          .split('\n')
          .filter((line) => line.trim())
          .map((line) => JSON.parse(line))
      : JSON.parse(text);
  } catch (error) {
    throw new Refusal(`It is not valid JSON (${(error as Error).message}). Read it as text.`);
  }
  if (Array.isArray(value)) return value;
  throw new Refusal('Its JSON is no array. Read it as text, and use JSON.parse.');
}

export async function readTable(file: Blob, name: string, sheet?: string): Promise<Table> {
  if (/\.(pdf|docx?|pptx?|zip)$/i.test(name)) throw unreadable('kind');
  if (file.size === 0) throw new Refusal('It is empty, with not even a header. Get it again.');
  const plain = await disguisedText(file);
  if (plain && 'unreadable' in plain) throw unreadable(plain.unreadable);
  if (plain && (/\.(jsonl?|ndjson)$/i.test(name) || /^\s*\[\s*\{/.test(plain.text)))
    return { rows: jsonRows(plain.text, name) };
  if (plain && !/^\s*<[!?a-z]/i.test(plain.text)) {
    const { rows, separator } = readSeparated(plain.text);
    return tableOf({ rows }, separator);
  }
  let sheets: Values[];
  try {
    sheets = readValues(plain?.text.trim() ?? (await file.arrayBuffer()));
  } catch (error) {
    if (plain) throw new Refusal('It is a web page with no table, perhaps one that asks to sign in. Read it as text.');
    throw unreadable(whyUnparsed(error));
  }
  const values = chosen(sheets, sheet);
  const { rows, note } = tableOf(values);
  return {
    rows,
    note: sheets.length > 1 ? `This is sheet ${sheets.indexOf(values) + 1} of ${sheets.length}. ${note}` : note,
  };
}
