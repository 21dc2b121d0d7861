// A workbook as CSV for a model, with marks in brackets for what CSV cannot say.

import type { Gap, ReadText } from '../reading.ts';
import { headerOf, headerRows } from '../rows.ts';
import { type Dialect, isUncalculated, type SheetCell, shown, targetOf } from './cell.ts';
import { fillMerged, type Sheet } from './layout.ts';

export function withoutTrailing<Item>(items: Item[], isFilled: (item: Item) => unknown): Item[] {
  return items.slice(0, items.findLastIndex(isFilled) + 1);
}

/** The cell as it is shown, then what it holds if that differs, then where it leads. */
export function spelledOut(cell: SheetCell, dialect: Dialect): string {
  const [{ text, value }, target] = [shown(cell, dialect), targetOf(cell)];
  return [text, value && `[=${value}]`, target && `<${target}>`].filter(Boolean).join(' ');
}

function marked(cell: SheetCell, dialect: Dialect): string {
  const text = spelledOut(cell, dialect);
  const own = text.startsWith('[=') && cell.v !== text ? `${text} [hidden by its format]` : text;
  const notes = cell.c?.map(({ t: note }) => `[Note: ${note}]`) ?? [];
  return [cell.struck && text ? `~~${own}~~` : own, ...notes].join(' ');
}

const quoted = (text = ''): string => (/[",\n\r]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);

function csvOf(sheet: Sheet): string {
  const { rows, merges, dialect, visibility } = sheet;
  // An amount that was repeated would be summed twice.
  fillMerged(sheet, (cell) =>
    cell.t === 'n' ? { t: 's', v: '[merged with the cell above]' } : { ...cell, c: undefined },
  );
  const lines = Array.from(rows, (row = []) =>
    withoutTrailing(
      row.map((cell) => cell && marked(cell, dialect)),
      Boolean,
    ),
  );
  const mark = (row: number, column: number, words: string): void => {
    const line = lines[row];
    if (line?.[column]) line[column] += ` [${words}]`;
  };
  for (const { s: start, e: end } of merges)
    if (end.c > start.c) mark(start.r, start.c, `spans ${end.c - start.c + 1} columns`);
  // On its heading, which goes with every passage in the knowledge base.
  const header = visibility.hiddenColumns.size > 0 ? headerOf(lines.slice(0, 2 * headerRows)) : 0;
  const width = lines.reduce((most, { length }) => Math.max(most, length), 0);
  for (const column of [...visibility.hiddenColumns].filter((hidden) => hidden < width)) {
    const headed = lines.findIndex((line, row) => row >= header && line[column]);
    mark(headed < 0 ? lines.findIndex((line) => line[column]) : headed, column, 'hidden column');
  }
  for (const number of visibility.hiddenRows) {
    const line = lines[number - 1];
    if (line?.length) line[0] = `[hidden row] ${line[0] ?? ''}`.trimEnd();
  }
  return lines
    .map((line) => Array.from(line, quoted).join(','))
    .join('\n')
    .trimEnd();
}

function sheetText(sheet: Sheet, index: number, { length }: Sheet[]): string {
  const unread = Object.entries(sheet.drawn).flatMap(([kind, count]) => (count ? `${kind} (${count})` : []));
  const lines = [
    sheet.damaged ? '[Not read: this sheet is damaged]' : csvOf(sheet),
    ...sheet.textBoxes.map((text) => `[Text box: ${text}]`),
    unread.length > 0 && `[Not read: ${unread.join(', ')}]`,
  ];
  const heading = `[Sheet ${index + 1} of ${length}${sheet.visibility.hidden ? ', hidden' : ''}: ${sheet.name}]`;
  return `${heading}\n${lines.filter(Boolean).join('\n') || '(empty)'}`;
}

function gapsOf(sheets: Sheet[]): Gap[] {
  const total = (count: (sheet: Sheet) => number): number => sheets.reduce((sum, sheet) => sum + count(sheet), 0);
  const counted = [
    ...(['pictures', 'charts', 'objects'] as const).map((kind) => ({ kind, count: total(({ drawn }) => drawn[kind]) })),
    {
      kind: 'uncalculated',
      count: total(({ rows }) => rows.flat().filter((cell) => cell && isUncalculated(cell)).length),
    },
  ] as const;
  const names = sheets.filter(({ damaged }) => damaged).map(({ name }) => name);
  return [
    ...counted.filter(({ count }) => count > 0),
    ...(names.length > 0 ? [{ kind: 'damaged', names } as const] : []),
  ];
}

export function workbookText(sheets: Sheet[]): ReadText {
  const gaps = gapsOf(sheets);
  return { text: sheets.map(sheetText).join('\n\n'), ...(gaps.length > 0 && { gaps }) };
}
