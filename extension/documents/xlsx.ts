import { type CellObject, utils, writeXLSX } from '@e965/xlsx';
import { badInput } from '../ui/problem.ts';
import { type Cell, type Typed, typedColumns } from './cells.ts';

const excel = { cellLength: 32_767, columns: 16_384 };
const measuredRows = 1000;
const columnWidths = { least: 8, most: 58 };

/** It has the Text format, so that it is no formula even once it is edited. */
function textCell(text: string): CellObject {
  // The library leaves _x0041_ as it is, which Excel would read as A.
  return { t: 's', v: text.replace(/_(?=x[\da-f]{4}_)/gi, '_x005F_'), z: '@' };
}

function cellOf(cell: Cell, typed: Typed | undefined): CellObject | undefined {
  if (typed) return { t: 'n', v: typed.value, z: typed.format };
  if (typeof cell === 'boolean') return { t: 'b', v: cell };
  return cell === '' ? undefined : textCell(String(cell));
}

/** By bytes, as Chinese characters are wider than letters. */
function widthOf(rows: Cell[][], column: number): number {
  const encoder = new TextEncoder();
  const widest = rows
    .slice(0, measuredRows)
    .reduce((most, row) => Math.max(most, encoder.encode(String(row[column] ?? '')).length), columnWidths.least);
  return Math.min(widest, columnWidths.most) + 2;
}

/** An .xlsx file of one sheet, whose first row is its heading. It holds no formula. */
export function workbook(rows: Cell[][]): Blob {
  if (rows.some((row) => row.length > excel.columns || row.some((cell) => String(cell).length > excel.cellLength))) {
    throw badInput({
      en: 'Excel holds 16,384 columns and 32,767 characters in a cell, and this table has more. Use CSV or Markdown.',
      zh: '此表格超出了 Excel 的上限（16,384 列，每格 32,767 个字符）。请改用 CSV 或 Markdown。',
    });
  }
  const [heading = [], ...body] = rows;
  const columns = typedColumns(body, { dates: true, words: true });
  const cells = body.map((row, index) => row.map((cell, column) => cellOf(cell, columns[column]?.[index])));
  const sheet = utils.aoa_to_sheet([heading.map((cell) => textCell(String(cell))), ...cells], { dense: true });
  sheet['!cols'] = heading.map((_, column) => ({ width: widthOf(rows, column) }));
  const bytes = writeXLSX(utils.book_new(sheet, 'Table'), { type: 'array', bookSST: true, compression: true });
  return new Blob([bytes], { type: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet' });
}
