// A spreadsheet's rows as sets of values for a workflow's parameters.
import { isWorkbook, readGrids, type Unreadable } from '../../../documents/read.ts';
import type { Grid } from '../../../documents/sheets.ts';
import { maxPasses, type Phrase } from '../../../generated/wire.gen.ts';
import { formatBytes, formatNumber } from '../../../ui/format.ts';
import { badInput, ProblemError } from '../../../ui/problem.ts';

const maxFileBytes = 10 * 2 ** 20;
/** How far down the header may be. */
const headerRows = 50;
const separators = [',', ';', '\t', '|'];

/** A sheet whose header names at least one parameter. */
export interface Headed {
  grid: Grid;
  /** The header's index among the rows, and the parameter of each of its cells. */
  header: number;
  names: (string | undefined)[];
}

export interface Rows {
  /** The parameters that have a column, and the headings that are no parameter's. */
  columns: string[];
  unused: string[];
  rows: { number: number; values: Record<string, string> }[];
}

const damaged: Phrase = {
  en: 'This is not a readable CSV or Excel file. Save it again as one.',
  zh: '这不是可读取的 CSV 或 Excel 文件，请重新保存。',
};
const reasons: Partial<Record<Unreadable, Phrase>> = {
  locked: { en: 'This file has a password. Choose an unlocked copy.', zh: '文件有密码。请选择未加密的副本。' },
  long: { en: 'This file takes too long to read. Split it up.', zh: '读取此文件耗时过长，请将其拆分。' },
  encoding: { en: 'This file is not UTF-8. Choose how it was saved.', zh: '此文件不是 UTF-8 编码。请选择文件的编码。' },
};

const bare = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
const cellsOf = (row: Grid['rows'][number] = []): string[] => Array.from(row, (cell) => cell?.trim() ?? '');

/** The header is the first row that names the most parameters. */
function headed(grid: Grid, parameters: string[]): Headed[] {
  const byBare = new Map(parameters.map((name) => [bare(name), name]));
  const nameOf = (cell: string): string | undefined => (parameters.includes(cell) ? cell : byBare.get(bare(cell)));
  const named = grid.rows.slice(0, headerRows).map((row) => cellsOf(row).map(nameOf));
  const counts = named.map((names) => new Set(names.filter(Boolean)).size);
  const header = counts.indexOf(Math.max(1, ...counts));
  return header < 0 ? [] : [{ grid, header, names: named[header] ?? [] }];
}

export async function readSheetsFor(file: File, parameters: string[], encoding?: string): Promise<Headed[]> {
  if (file.size === 0) throw badInput({ en: 'This file is empty. Choose another.', zh: '文件是空的，请另选一个。' });
  if (file.size > maxFileBytes) {
    const limit = formatBytes(maxFileBytes);
    throw badInput({ en: `The file may hold ${limit}. Split it up.`, zh: `文件最大 ${limit}，请将其拆分。` });
  }
  const options = { signal: new AbortController().signal, encoding, onProgress() {} };
  // The header shows which separator is meant. Counting them would be misled by commas in the values.
  for (const separator of isWorkbook(file.name) ? [undefined] : separators) {
    const reading = await readGrids(file, options, { everyRow: true, separator });
    if ('unreadable' in reading) {
      throw new ProblemError({ code: reading.unreadable, message: reasons[reading.unreadable] ?? damaged });
    }
    const sheets = reading.grids.flatMap((grid) => headed(grid, parameters));
    if (sheets.length > 0) return sheets;
  }
  throw badInput({
    en: `No header names a parameter. Put a row above the values that names their columns: ${parameters.join(', ')}.`,
    zh: `没有与参数同名的表头。请在数据上方加一行列名：${parameters.join('、')}。`,
  });
}

export function rowsOf({ grid, header, names }: Headed): Rows {
  const headings = cellsOf(grid.rows[header]);
  const columns = names.filter((name) => name !== undefined);
  const twice = columns.find((name, index) => columns.indexOf(name) < index);
  if (twice) {
    throw badInput({ en: `Two columns are named “${twice}”. Rename one.`, zh: `有两列都叫“${twice}”，请重命名其一。` });
  }
  const rows = grid.rows.flatMap((row, index) => {
    const [cells, number] = [cellsOf(row), index + 1];
    const repeatsHeader = headings.length > 1 && headings.every((heading, column) => cells[column] === heading);
    if (index <= header || !cells.some(Boolean) || repeatsHeader) return [];
    if (cells.slice(headings.length).some(Boolean)) {
      throw badInput({
        en: `Row ${number} has more cells than the header. Name that column, or put quotes around a value that holds the separator.`,
        zh: `第 ${number} 行的单元格多于表头。请为该列命名，或给含分隔符的值加上引号。`,
      });
    }
    const values = names.flatMap((name, column) => (name ? [[name, cells[column] ?? ''] as const] : []));
    return [{ number, values: Object.fromEntries(values) }];
  });
  if (rows.length === 0) {
    throw badInput({ en: 'There are no rows under the header. Add some.', zh: '表头下没有数据行，请添加。' });
  }
  if (rows.length > maxPasses) {
    const [has, limit] = [rows.length, maxPasses].map(formatNumber);
    throw badInput({
      en: `The file has ${has} rows, and a batch may have ${limit}. Split it up.`,
      zh: `文件有 ${has} 行，而一批最多 ${limit} 行，请将其拆分。`,
    });
  }
  return { columns, unused: headings.filter((heading, column) => heading && !names[column]), rows };
}
