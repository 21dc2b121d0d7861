// Text or rows as the file that a name calls for.
import type { Cell } from './cells.ts';
import { uniqueNames } from './read-table.ts';
import { isFormula, readSeparated, separatedText } from './separated.ts';
import { Refusal, requireRoom } from './table-limits.ts';
import { typeOf } from './text-types.ts';
import { workbook } from './xlsx.ts';

export interface Written {
  output: Blob;
  rows?: number;
  note?: string;
}

/** wasm/filespace has the same lists. */
const otherWorkbooks = /^(xls|xlsm|xlsb|ods|numbers)$/;
const otherBinaries = /^(docx?|odt|pptx?|odp|pdf|epub|png|jpe?g|gif|webp|bmp|ico|avif|zip|gz|7z|mp3|mp4|wav)$/;

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Adding floats leaves 369165.79999999993 for 369165.8. A number whose last digits mean something stays. */
function withoutNoise(value: number): number {
  const rounded = (digits: number): number => Number(value.toPrecision(digits));
  const isNoisy = !Number.isInteger(value) && rounded(15) !== value && rounded(14) === rounded(11);
  return isNoisy ? rounded(14) : value;
}

function cellOf(value: unknown): Cell {
  if (typeof value === 'number') return withoutNoise(value);
  return typeof value === 'object' && value !== null ? JSON.stringify(value) : ((value ?? '') as Cell);
}

/** A table's heading, and then its rows. An array of arrays starts with its heading. */
function gridOf(content: unknown): Cell[][] {
  const { columns, rows } = isRecord(content) ? content : { columns: undefined, rows: content };
  if (!Array.isArray(rows))
    throw new Refusal('Give rows, as an array of objects or of arrays, or else end the name in .json.');
  const named = Array.isArray(columns) ? columns.map(String) : [];
  const stray = rows.findIndex((row) => isRecord(row) !== isRecord(rows[0]));
  if (stray >= 0)
    throw new Refusal(`Row ${stray + 1} is not of the same kind as the first. Give only objects, or only arrays.`);
  if (!rows.every(isRecord)) {
    const lines = rows.map((row) => (Array.isArray(row) ? row : [row]).map(cellOf));
    return named.length > 0 ? [named, ...lines] : lines;
  }
  const names = new Set(named);
  for (const row of rows) for (const name of Object.keys(row)) names.add(name);
  requireRoom(rows.length, names.size);
  const heading = [...names];
  return [heading, ...rows.map((row) => heading.map((name) => cellOf(Object.hasOwn(row, name) ? row[name] : '')))];
}

/** A model asked for a workbook writes CSV, and at times JSON or a Markdown table. */
function gridOfText(text: string): Cell[][] {
  if (/^\s*\[\s*[{[]/.test(text)) {
    try {
      return gridOf(JSON.parse(text));
    } catch (error) {
      if (error instanceof Refusal) throw error;
      throw new Refusal('The text is not valid JSON. Give CSV text, or rows.');
    }
  }
  if (!/^\s*\|.*\r?\n[\s|:-]+\n/.test(text)) return readSeparated(text).rows;
  const lines = text.trim().split('\n').toSpliced(1, 1);
  return lines.map((line) =>
    line
      .trim()
      .replace(/^\||\|$/g, '')
      .split(/(?<!\\)\|/)
      .map((cell) => cell.trim().replaceAll('\\|', '|')),
  );
}

function jsonOf(content: unknown): unknown {
  if (!isRecord(content) || !Array.isArray(content.columns) || !Array.isArray(content.rows)) return content;
  const names = uniqueNames(content.columns.map(String));
  return content.rows.map((row) =>
    Array.isArray(row) ? Object.fromEntries(names.map((name, column) => [name, row[column]])) : row,
  );
}

function counted(grid: Cell[][]): number {
  const rows = Math.max(0, grid.length - 1);
  requireRoom(rows, grid[0]?.length ?? 0);
  return rows;
}

export function writeContent(name: string, content: unknown): Written {
  const ending = /\.(\w+)$/.exec(name.toLowerCase())?.[1] ?? '';
  const blob = (text: string): Blob => new Blob([text], { type: typeOf(name) ?? 'text/plain' });
  if (otherWorkbooks.test(ending))
    throw new Refusal(`A .${ending} file cannot be written. End the name in .xlsx or .csv.`);
  if (otherBinaries.test(ending)) {
    throw new Refusal(
      `Text does not make a .${ending} file. End the name in .md, .html, .txt or .svg, or for rows in .xlsx or .csv.`,
    );
  }
  if (ending === 'xlsx') {
    const grid = typeof content === 'string' ? gridOfText(content) : gridOf(content);
    return { rows: counted(grid), output: workbook(grid) };
  }
  if (ending === 'csv' || ending === 'tsv') {
    const tab = ending === 'tsv' ? '\t' : undefined;
    const { rows: grid, separator } =
      typeof content === 'string' ? readSeparated(content, tab) : { rows: gridOf(content), separator: tab ?? ',' };
    const [rows, guarded] = [counted(grid), grid.some((row) => row.some(isFormula))];
    if (typeof content === 'string' && !guarded) return { rows, output: blob(content) };
    const note = guarded ? "Cells that would be formulas now start with ', and are text." : undefined;
    return { rows, note, output: blob(separatedText(grid, separator)) };
  }
  if (typeof content === 'string') return { output: blob(content) };
  const value = jsonOf(content);
  if (!Array.isArray(value)) return { output: blob(`${JSON.stringify(value, null, 2)}\n`) };
  const lines = value.map((row) => JSON.stringify(row));
  return {
    rows: lines.length,
    output: blob(/^(jsonl|ndjson)$/.test(ending) ? `${lines.join('\n')}\n` : `[\n${lines.join(',\n')}\n]\n`),
  };
}
