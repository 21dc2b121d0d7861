// A workbook's sheets, with what the library leaves out put back: what is hidden, ticked, linked or drawn.
import type { Range, WorkBook } from '@e965/xlsx';
import { type Dialect, type Rows, resolveLink, type SheetCell } from './cell.ts';
import { type Extras, isSymbolFont, noExtras, symbols } from './extras.ts';
import { odsExtras } from './ods.ts';
import { xlsExtras } from './xls.ts';
import { richSymbols, xlsxExtras } from './xlsx.ts';

export interface Visibility {
  hidden: boolean;
  /** Those that are hidden or filtered out, from 1. */
  hiddenRows: Set<number>;
  /** From 0. */
  hiddenColumns: Set<number>;
}

export interface Sheet extends Pick<Extras, 'drawn' | 'textBoxes'> {
  name: string;
  rows: Rows;
  merges: Range[];
  visibility: Visibility;
  dialect: Dialect;
  /** The library could not parse it. */
  damaged: boolean;
  /** Only its top was asked for, and it has more. */
  cut: boolean;
}

const maxRows = 1_048_576;
const maxColumns = 16_384;

function extrasOf(book: WorkBook, data: ArrayBuffer | string): Extras[] {
  if (typeof data === 'string') return [];
  if (book.bookType === 'ods') return odsExtras(book, data);
  return 'files' in book ? xlsxExtras(book) : xlsExtras(book);
}

function setText(cell: SheetCell, text: string): void {
  Object.assign(cell, { t: 's', v: text, w: undefined, r: undefined });
}

function applyStyles(rows: Rows, { styled }: Extras): void {
  for (const { row, column, font = '', struck, format, text } of styled) {
    const cell = rows[row]?.[column];
    if (!cell) continue;
    cell.struck = struck;
    if (format && cell.z !== 'm/d/yy') cell.z = format;
    if (cell.t !== 's' || !(text || isSymbolFont(font))) continue;
    setText(cell, text ?? richSymbols(cell.r ?? '', font) ?? symbols(String(cell.v), font));
  }
}

/** A box joins the text of the cell that it lies on. A number there stays one, and gets the box as a note. */
function placeBoxes(rows: Rows, { boxes }: Extras): void {
  for (const { row, column, ticked, label } of boxes.filter((box) => box.row < maxRows && box.column < maxColumns)) {
    const [box, cells] = [`${ticked ? '☑' : '☐'} ${label}`.trim(), rows[row] ?? []];
    const cell = cells[column] ?? { t: 'z' };
    [rows[row], cells[column]] = [cells, cell];
    if (cell.t === 's' || cell.t === 'z') setText(cell, `${cell.v ?? ''} ${box}`.trim());
    else cell.c = [...(cell.c ?? []), { t: box }];
  }
}

/** Some programs save 0 for every formula, and ask whoever opens the file to calculate. */
function dropStandIns(book: WorkBook, cells: SheetCell[]): void {
  const { fullCalcOnLoad } = (book.Workbook as { CalcPr?: Record<string, unknown> } | undefined)?.CalcPr ?? {};
  if (!/^(1|true)$/.test(String(fullCalcOnLoad)) || cells.some(({ v: value }) => value)) return;
  for (const cell of cells) Object.assign(cell, { t: 'z', v: undefined, w: undefined });
}

function hiddenAmong<Line>(lines: Line[] = [], isHidden: (line: Line) => unknown, from: number): Set<number> {
  return new Set(lines.flatMap((line, at) => (line && isHidden(line) ? at + from : [])));
}

export function sheetsOf(book: WorkBook, data: ArrayBuffer | string): Sheet[] {
  const dialect = { date1904: Boolean(book.Workbook?.WBProps?.date1904), drawn: book.bookType === 'ods' };
  const [allExtras, formulas] = [extrasOf(book, data), [] as [SheetCell, Rows][]];
  const sheets = book.SheetNames.map((name, index): Sheet => {
    const [sheet, extras] = [book.Sheets[name], allExtras[index] ?? noExtras()];
    // The library gives a chart's sheet the points of the chart, without their names.
    const rows: Rows = sheet?.['!type'] === 'chart' ? [] : (sheet?.['!data'] ?? []);
    if (sheet?.['!type'] === 'chart') extras.drawn.charts ||= 1;
    applyStyles(rows, extras);
    for (const cell of rows.flat()) {
      const text = cell?.r && richSymbols(cell.r);
      if (text) setText(cell, text);
      // LibreOffice keeps a truth value as a number in a format of its own.
      if (cell?.t === 'n' && cell.w === (cell.v ? 'TRUE' : 'FALSE'))
        Object.assign(cell, { t: 'b', v: Boolean(cell.v) });
      if (cell?.f) formulas.push([cell, rows]);
    }
    placeBoxes(rows, extras);
    const visibility = {
      hidden: Boolean(extras.hidden ?? book.Workbook?.Sheets?.[index]?.Hidden),
      hiddenRows: extras.hiddenRows ?? hiddenAmong(sheet?.['!rows'], ({ hidden, hpt }) => hidden || hpt === 0, 1),
      hiddenColumns:
        extras.hiddenColumns ?? hiddenAmong(sheet?.['!cols'], ({ hidden, width }) => hidden || width === 0, 0),
    };
    const [merges, cut] = [sheet?.['!merges'] ?? [], Boolean(sheet?.['!fullref'])];
    return {
      name,
      rows,
      merges,
      visibility,
      dialect,
      damaged: !sheet,
      cut,
      drawn: extras.drawn,
      textBoxes: extras.textBoxes,
    };
  });
  dropStandIns(
    book,
    formulas.map(([cell]) => cell),
  );
  for (const [cell, rows] of formulas) resolveLink(cell, rows);
  return sheets;
}

/**
 * Gives the rows that a merged cell reaches down to what `copy` makes of it. A row with nothing of its own is only part
 * of a tall one, and stays empty.
 */
export function fillMerged({ rows, merges }: Sheet, copy = (cell: SheetCell): SheetCell | undefined => cell): void {
  if (merges.length === 0) return;
  const hasOwn = rows.map((row) => row?.some((cell) => (cell?.v ?? '') !== ''));
  for (const { s: start, e: end } of merges) {
    const cell = rows[start.r]?.[start.c];
    for (let at = start.r + 1; cell && at <= Math.min(end.r, rows.length - 1); at++) {
      const row = rows[at];
      if (row && hasOwn[at]) row[start.c] = copy(cell);
    }
  }
}
