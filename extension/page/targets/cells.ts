// Naming a place by the words in its row and the heading of its column.

import { isRepeated, rows as listRows } from '../model/clickables.ts';
import type { Entry } from '../model/entry.ts';
import { shownText } from '../model/region.ts';
import { isSecret, isTextBox } from '../model/roles.ts';
import { valueIn } from '../model/state.ts';
import { type LiveTable, liveTables, scrollerOf } from '../model/table-model.ts';
import { fold, holdsPhrase } from '../model/text.ts';
import { isWithin, lineage } from '../model/tree.ts';
import type { Query } from '../protocol.ts';
import { pulse } from '../reports/activity.ts';

type Row = LiveTable['rows'][number];

const seekMs = 12_000;
/** How many frames a grid gets to draw its rows after a scroll. */
const maxFrames = 8;

/** Where each row was last found. A call looks for its rows before it is approved, and again after. */
const lastPlaces = new Map<string | undefined, number | undefined>();
let soughtRow: { words: string; element: WeakRef<Element>; place: string | null } | undefined;

/** Those that fit the first test that any of them fits. */
function bestOf<T>(all: T[], ...tests: Array<(each: T) => boolean>): T[] {
  for (const test of tests) {
    const fitting = all.filter(test);
    if (fitting.length) return fitting;
  }
  return [];
}

function textsOf({ cells }: Row): string[] {
  return cells.flatMap((cell) => {
    const fields = [...(cell?.querySelectorAll('input,select,textarea') ?? [])].filter(
      (field) => field.checkVisibility() && (field.localName === 'select' || (isTextBox(field) && !isSecret(field))),
    );
    return [...(cell ? [shownText(cell)] : []), ...fields.map(valueIn)].map(fold);
  });
}

function rowsNamed(tables: LiveTable[], words: string): Array<[LiveTable, Row]> {
  const parts = words.split(' | ').map(fold);
  const number = Number(/^row (\d+)$/i.exec(words)?.[1]);
  const rows = tables.flatMap((table) => table.rows.map((row, index) => ({ table, row, index, texts: textsOf(row) })));
  return bestOf(
    rows,
    ({ texts }) => parts.every((part) => texts.includes(part)),
    ({ texts }) => parts.every((part) => holdsPhrase(texts.join(' '), part)),
    ({ index }) => index + 1 === number,
    ({ row }) =>
      soughtRow?.words === words &&
      row.elements.some(
        (each) =>
          each === soughtRow?.element.deref() && soughtRow.place !== null && each.ariaRowIndex === soughtRow.place,
      ),
  ).map(({ table, row }) => [table, row]);
}

function columnsNamed({ columns }: LiveTable, heading: string): number[] {
  const wanted = fold(heading);
  const nameAt = (index: number): string => fold(columns[index] ?? '');
  return bestOf(
    [...columns.keys()],
    (index) => nameAt(index) === wanted,
    (index) => holdsPhrase(nameAt(index), wanted),
  );
}

/** The items of a list, or the cards, that hold some words. */
function itemsNamed(entries: Entry[], words: string): Element[] {
  const wanted = fold(words);
  const shown = entries.filter(({ concealed }) => !concealed);
  const holding = bestOf(
    shown,
    ({ name }) => fold(name) === wanted,
    ({ name }) => holdsPhrase(fold(name), wanted),
  );
  const holdsMore = (outer: Element, entry: Entry): boolean => {
    const at = shown.indexOf(entry);
    return shown
      .slice(Math.max(at - 20, 0), at + 20)
      .some((other) => other !== entry && other.kind === 'control' && isWithin(outer, other.element));
  };
  const itemOf = (entry: Entry): Element | undefined =>
    entry.element.closest(listRows) ??
    lineage(entry.element).find((outer) => isRepeated(outer) && holdsMore(outer, entry));
  return [...new Set(holding.slice(0, 50).flatMap((entry) => itemOf(entry) ?? []))];
}

/** The rows or cells that a query names. `anchor` is a table, or something in a row. With no row, a column is its heading. */
export function placesOf(entries: Entry[], { row, column, text }: Query, anchor?: Element): Element[] {
  const tables = liveTables(document.body).filter(
    ({ element }) => !anchor || isWithin(anchor, element) || isWithin(element, anchor),
  );
  const allRows = tables.flatMap((table) => table.rows.map((each): [LiveTable, Row] => [table, each]));
  const anchored = allRows.filter(([, { elements }]) => anchor && elements.some((each) => isWithin(each, anchor)));
  const rows = row ? rowsNamed(tables, row) : anchored.length ? anchored : text ? allRows : [];
  if (!column)
    return rows.length
      ? rows.flatMap(([, { elements }]) => (text ? elements : elements.slice(-1)))
      : itemsNamed(entries, row ?? '');
  const named =
    rows.length || row
      ? rows
      : tables.flatMap((table) => table.head.slice(0, 1).map((head): [LiveTable, Row] => [table, head]));
  return [
    ...new Set(
      named.flatMap(([table, { cells }]) => columnsNamed(table, column).flatMap((index) => cells[index] ?? [])),
    ),
  ];
}

/** The headings of the columns that are drawn. */
export function columnHeadings(): string[] {
  return liveTables(document.body).flatMap(({ columns }) => columns.filter(Boolean));
}

/**
 * Scrolls to a `likely` place, and then from one end to the other, until something is drawn. If it never is, the scroller
 * goes back to where it was.
 */
async function sweep(
  scroller: Element,
  side: 'left' | 'top',
  isDrawn: () => boolean,
  deadline: number,
  likely?: number,
): Promise<boolean> {
  const [start, size, length] =
    side === 'top'
      ? [scroller.scrollTop, scroller.clientHeight, scroller.scrollHeight]
      : [scroller.scrollLeft, scroller.clientWidth, scroller.scrollWidth];
  const places = Array.from({ length: Math.ceil(length / Math.max(size, 20)) }, (_, screen) => screen * size);
  for (const place of likely === undefined ? places : [likely, ...places]) {
    if (performance.now() > deadline) break;
    scroller.scrollTo({ [side]: place, behavior: 'instant' });
    for (let frames = 0; frames < maxFrames && (await pulse()).mutated && !isDrawn(); ) frames++;
    if (isDrawn()) return true;
  }
  scroller.scrollTo({ [side]: start, behavior: 'instant' });
  return false;
}

/** Scrolls the grids that draw only what is in view: down to the row, then across to the column. */
export async function seekPlace({ row, column }: Query): Promise<'drawn' | 'absent' | 'too long'> {
  const deadline = performance.now() + seekMs;
  for (const { element, scroller } of liveTables(document.body)) {
    const tables = (): LiveTable[] => liveTables(scroller && !isWithin(element, scroller) ? document.body : element);
    const mayHold = (): boolean =>
      element.querySelector('td input') !== null ||
      fold((scroller ?? element).textContent).includes(fold(row?.split(' ')[0] ?? ''));
    const hasRow = (): boolean => !row || (mayHold() && rowsNamed(tables(), row).length > 0);
    if (!hasRow() && !(scroller && (await sweep(scroller, 'top', hasRow, deadline, lastPlaces.get(row))))) continue;
    if (lastPlaces.size > 100) lastPlaces.clear();
    lastPlaces.set(row, scroller?.scrollTop);
    const hasColumn = (): boolean => !column || tables().some((table) => columnsNamed(table, column).length);
    const across = scrollerOf(tables()[0]?.rows[0], 'x');
    const found = row && rowsNamed(tables(), row)[0]?.[1].elements[0];
    // The words that name the row may now scroll out of the drawn columns.
    soughtRow = found ? { words: row, element: new WeakRef(found), place: found.ariaRowIndex } : undefined;
    if (hasColumn() || (across && (await sweep(across, 'left', hasColumn, deadline)))) return 'drawn';
  }
  return performance.now() < deadline ? 'absent' : 'too long';
}
