// A spreadsheet's rows as sets of values for a workflow's parameters.
import { type BatchSheet, maxPasses, maxRowsBytes, type Phrase, type TableTask } from '../generated/wire.gen.ts';
import { badInput, ProblemError } from '../ui/problem.ts';
import { convertTable, isWorkbook, readGrids } from './read.ts';
import type { Unreadable } from './reading.ts';
import {
  bare,
  cellsOf,
  headerOf,
  headerRows,
  isTotal,
  isUnclosed,
  isUnit,
  isValue,
  type Row,
  separators,
  valueRows,
} from './rows.ts';
import type { Grid } from './sheets/read.ts';
import type { TableReply } from './table-worker.ts';

/** The top of a larger file is read first, which may show that it has no header or too many rows. */
const largeFileBytes = 2 ** 20;

/** A sheet with the row that is taken for its header. */
export interface Headed {
  grid: Grid;
  /** The header's index among the rows, and the parameter that each of its cells names. */
  header: number;
  names: (string | undefined)[];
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

/** The header is the first row that names the most parameters, or if none does, the one that looks like a header. */
function headed(grid: Grid, parameters: string[]): Headed {
  const byBare = new Map(parameters.map((name) => [bare(name), name]));
  const nameOf = (cell: string): string | undefined => (parameters.includes(cell) ? cell : byBare.get(bare(cell)));
  const named = grid.rows.slice(0, headerRows).map((row) => cellsOf(row).map(nameOf));
  const counts = named.map((names) => new Set(names.filter(Boolean)).size);
  const header = counts.indexOf(Math.max(1, ...counts));
  return { grid, header: header < 0 ? headerOf(grid.rows) : header, names: named[header] ?? [] };
}

const namesOne = ({ names }: Headed): boolean => names.some(Boolean);
export const isHidden = ({ grid }: Headed): boolean => grid.hidden;
const widthOf = ([sheet]: Headed[]): number => sheet?.grid.rows[sheet.header]?.length ?? 0;

function tooManyRows(): Error {
  const limit = maxPasses.toLocaleString('en');
  return badInput({
    en: `The file has too many rows: a batch may have ${limit}. Split it up.`,
    zh: `文件行数过多，一批最多 ${limit} 行，请将其拆分。`,
  });
}

/** A script's rows are often JSON, which has no grid of its own. */
async function workbookOf(json: File): Promise<File> {
  const name = 'rows.xlsx';
  const rows = await convertTable({ to: 'rows', name: json.name, input: json });
  const written = 'refused' in rows ? rows : await convertTable({ to: 'file', name, input: rows.output });
  if ('output' in written) return new File([written.output], name);
  throw badInput({ en: written.refused, zh: `无法按行读取此 JSON 文件，它应是对象的数组。（${written.refused}）` });
}

export async function readSheetsFor(file: File, parameters: string[], encoding?: string): Promise<Headed[]> {
  if (file.size === 0) throw badInput({ en: 'This file is empty. Choose another.', zh: '文件是空的，请另选一个。' });
  if (file.size > maxRowsBytes) {
    const limit = `${maxRowsBytes >> 20} MB`;
    throw badInput({ en: `The file may hold ${limit}. Split it up.`, zh: `文件最大 ${limit}，请将其拆分。` });
  }
  if (/\.(jsonl?|ndjson)$/i.test(file.name)) file = await workbookOf(file);
  const options = { signal: new AbortController().signal, encoding };
  const read = async (separator: string | undefined, rows: number): Promise<Headed[]> => {
    const reading = await readGrids(file, options, { rows, separator, records: true });
    if ('grids' in reading) {
      const rank = (sheet: Headed): number => 2 * Number(isHidden(sheet)) + Number(!namesOne(sheet));
      const filled = reading.grids.filter((grid) => grid.rows.length > 0);
      return filled.map((grid) => headed(grid, parameters)).sort((a, b) => rank(a) - rank(b));
    }
    throw new ProblemError({ code: reading.unreadable, message: reasons[reading.unreadable] ?? damaged });
  };
  const isLarge = file.size > largeFileBytes;
  // The header shows which separator is meant. Papa Parse and SheetJS guess by counting, and are misled by a title
  // above the header, by commas in the values and by a file of one column.
  let best: { separator?: string; sheets: Headed[] } = { sheets: [] };
  for (const separator of isWorkbook(file.name) ? [undefined] : separators) {
    const sheets = await read(separator, isLarge ? 2 * maxPasses : Infinity);
    if (sheets.some(namesOne) || widthOf(sheets) > widthOf(best.sheets)) best = { separator, sheets };
    if (sheets.some(namesOne)) break;
  }
  if (!isLarge) return best.sheets;
  if (best.sheets.length > 0 && best.sheets.every((sheet) => shownRows(sheet).length > maxPasses)) throw tooManyRows();
  return read(best.separator, Infinity);
}

function shownRows({ grid, header }: Headed): Row[] {
  return valueRows(grid.rows, header).filter(({ number }) => !grid.hiddenRows.has(number));
}

/** Each row changes a site, so one that may not be meant as values is neither run nor dropped. */
function checkEnds({ number: first, cells: top }: Row, { number: last, cells: bottom }: Row): void {
  if (bottom.some(isUnclosed)) {
    throw badInput({
      en: `Row ${last} opens a quote that is never closed. Close it, or remove it.`,
      zh: `第 ${last} 行的引号没有闭合，请补全或删除。`,
    });
  }
  if (first === last) return;
  if (isTotal(bottom.find(Boolean))) {
    throw badInput({
      en: `Row ${last} looks like a total. Delete it, or move it up if it is to be run.`,
      zh: `第 ${last} 行像是合计行。请删除；如需运行，请将它上移。`,
    });
  }
  if (top.every(isUnit)) {
    throw badInput({
      en: `Row ${first} looks like units or notes. Delete it, or move it down if it is to be run.`,
      zh: `第 ${first} 行像是单位或说明。请删除；如需运行，请将它下移。`,
    });
  }
}

export function rowsOf(sheet: Headed | undefined): BatchSheet {
  const filled = sheet ? shownRows(sheet) : [];
  const [first, last] = [filled[0], filled.at(-1)];
  if (!sheet || !first || !last) {
    throw badInput({
      en: 'No rows show under a header. Add some, or unhide them.',
      zh: '表头下没有可见的数据行，请添加或取消隐藏。',
    });
  }
  const { grid, header, names } = sheet;
  const headings = cellsOf(grid.rows[header]);
  if (filled.length > maxPasses) throw tooManyRows();
  if (!namesOne(sheet) && headings.some(isValue)) {
    throw badInput({
      en: `Row ${header + 1} holds values, and no header names the columns. Put a row of names above it.`,
      zh: `第 ${header + 1} 行是数据，没有表头。请在它上方加一行列名。`,
    });
  }
  checkEnds(first, last);
  const wide = filled.find(({ cells }) => cells.slice(headings.length).some(Boolean));
  if (wide) {
    throw badInput({
      en: `Row ${wide.number} has more cells than the header. Name that column, or put quotes around a value that holds the separator.`,
      zh: `第 ${wide.number} 行的单元格多于表头。请为该列命名，或给含分隔符的值加上引号。`,
    });
  }
  const columns = headings.flatMap((heading, index) => {
    const [name, firstValue = ''] = [names[index], filled.find(({ cells }) => cells[index])?.cells[index]];
    const named = names.filter((other) => other === name).length === 1 ? name : undefined;
    return name || firstValue ? { index, heading: heading || (grid.columns[index] ?? ''), named, firstValue } : [];
  });
  // The targets of a column's links are a column too, after the sheet's own.
  const linksIn = ({ number }: Row): (string | undefined)[] => grid.records?.links[number - 1] ?? [];
  const linked = columns.flatMap(({ index, heading }) => {
    const firstValue = filled.map((row) => linksIn(row)[index]).find(Boolean);
    return firstValue ? { of: index, heading: `${heading} link`, firstValue } : [];
  });
  const cellsIn = (row: Row): string[] => [
    ...headings.map((_, index) => row.cells[index] ?? ''),
    ...linked.map(({ of }) => linksIn(row)[of] ?? ''),
  ];
  return {
    columns: [
      ...columns,
      ...linked.map(({ heading, firstValue }, at) => ({ index: headings.length + at, heading, firstValue })),
    ],
    rows: filled.map((row) => ({
      number: row.number,
      cells: cellsIn(row),
      stored: Array.from(grid.records?.stored[row.number - 1] ?? [], (value) => value ?? ''),
    })),
    hidden: valueRows(grid.rows, header).length - filled.length,
  };
}

function sheetNamed(sheets: Headed[], wanted: string): Headed {
  const sheet = sheets.find(({ grid }) => grid.name.toLowerCase() === wanted.toLowerCase());
  if (sheet) return sheet;
  const names = sheets.map(({ grid }) => grid.name).join(', ');
  throw badInput({ en: `It has no such sheet. Name one of these: ${names}`, zh: `没有该工作表。可选：${names}` });
}

/** FileReader takes a name that it does not know for UTF-8, and the rows would be sent garbled. */
function checkEncoding(encoding: string): void {
  try {
    new TextDecoder(encoding);
  } catch {
    const known = 'windows-1252, gb18030, big5, shift_jis, euc-kr';
    throw badInput({
      en: `No encoding is named “${encoding}”. Give one such as ${known}.`,
      zh: `没有名为“${encoding}”的编码。可用的有 ${known} 等。`,
    });
  }
}

/** Reads a file as the batch form does, for `agentd run` and for a model, whose options stand in for the form's choices. */
export async function readBatch(
  input: Blob,
  { name, parameters = [], sheet, encoding }: TableTask,
): Promise<TableReply> {
  try {
    if (encoding) checkEncoding(encoding);
    const sheets = await readSheetsFor(new File([input], name), parameters, encoding);
    const chosen = sheet ? sheetNamed(sheets, sheet) : sheets[0];
    const note = sheets.length > 1 ? `The rows are those of the sheet “${chosen?.grid.name}”.` : '';
    return { output: new Blob([JSON.stringify(rowsOf(chosen))]), note };
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
    const option = error.problem.code === 'encoding' ? ' From a terminal, give it as in --encoding windows-1252.' : '';
    return { refused: error.message + option };
  }
}
