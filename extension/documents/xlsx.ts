import { type CellObject, utils, writeXLSX } from '@e965/xlsx';
import { badInput } from '../ui/problem.ts';

const excel = { cellLength: 32_767, columns: 16_384 };
const columnWidths = { least: 8, most: 58 };

/** It has the Text format, so that it is no formula even once it is edited. */
function textCell(text: string): CellObject {
  // The library leaves _x0041_ as it is, which Excel would read as A.
  return { t: 's', v: text.replace(/_(?=x[\da-f]{4}_)/gi, '_x005F_'), z: '@' };
}

/** A cell is a number only if Excel would show it as it was written, so 007, 1.10 and long IDs stay text. */
function valueCell(text: string): CellObject {
  const value = Number(text.replaceAll(',', ''));
  if (Number.isFinite(value) && text === String(value) && text.length <= 11) return { t: 'n', v: value };
  if (Number.isInteger(value) && text === value.toLocaleString('en') && text.length <= 19) {
    return { t: 'n', v: value, z: '#,##0' };
  }
  return textCell(text);
}

/** By bytes, as Chinese characters are wider than letters. */
function widthOf(rows: string[][], column: number): number {
  const encoder = new TextEncoder();
  const widest = rows.reduce((most, row) => Math.max(most, encoder.encode(row[column]).length), columnWidths.least);
  return Math.min(widest, columnWidths.most) + 2;
}

/** An .xlsx file of one sheet, whose first row is its heading. It holds no formula. */
export function workbook(rows: string[][]): Blob {
  if (rows.some((row) => row.length > excel.columns || row.some(({ length }) => length > excel.cellLength))) {
    throw badInput({
      en: 'Excel holds 16,384 columns and 32,767 characters in a cell, and this table has more. Copy it as Markdown.',
      zh: '此表格超出了 Excel 的上限（16,384 列，每格 32,767 个字符）。请复制为 Markdown。',
    });
  }
  const sheet = utils.aoa_to_sheet(
    rows.map((row, index) => row.map(index === 0 ? textCell : valueCell)),
    { dense: true },
  );
  sheet['!cols'] = (rows[0] ?? []).map((_, column) => ({ width: widthOf(rows, column) }));
  const bytes = writeXLSX(utils.book_new(sheet, 'Table'), { type: 'array', bookSST: true, compression: true });
  return new Blob([bytes], { type: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet' });
}
