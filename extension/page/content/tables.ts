// Tables as rows of text.

import { shownText } from '../model/region.ts';
import { columnNames, isLayout, type Row } from '../model/table-grid.ts';
import { type LiveTable, liveTables } from '../model/table-model.ts';
import { tableSelector } from '../model/table-rows.ts';
import { oneLine } from '../model/text.ts';
import { lineage } from '../model/tree.ts';
import { toCell } from './markdown.ts';
import { ReadableCopy } from './readable-copy.ts';
import type { Extent } from './table-extent.ts';

export interface Table extends Extent {
  title: string;
  /** The first row names the columns. */
  rows: string[][];
  /** If scrolling would draw more of it, the id by which to collect it. */
  collectable?: number;
  /** It was collected, but not every part of it was seen. */
  isUnsure?: boolean;
}

/** Reads cells, each once. The page must not change meanwhile. */
export function cellReader(): (cell: Element | undefined, row?: Row) => string {
  const copy = new ReadableCopy();
  const known = new Map<Element, string>();
  return (cell, row) => {
    if (cell && !known.has(cell)) known.set(cell, toCell(copy.ofCell(cell, row)));
    return (cell && known.get(cell)) ?? '';
  };
}

export function titleOf({ element }: LiveTable): string {
  const caption = element.querySelector(':scope > caption');
  return (caption && shownText(caption)) || oneLine(element.ariaLabel ?? '');
}

/** Makes the rows equally long, and leaves out those rows and columns that say nothing. */
export function squared(names: string[], body: string[][], hasHead: boolean): string[][] {
  const rows = [...(hasHead ? [names] : []), ...body.filter((row) => row.some(Boolean))];
  const width = rows.reduce((widest, { length }) => Math.max(widest, length), 0);
  const used = Array.from({ length: width }, (_, x) => x).filter((x) => rows.some((row) => row[x]));
  return used.length ? rows.map((row) => used.map((x) => row[x] ?? '')) : [];
}

/** What is drawn of a table. Where it has no head, its first row names the columns. */
export function drawnRows(table: LiveTable): string[][] {
  const textOf = cellReader();
  const body = table.rows.map((row) => Array.from(row.cells, (cell) => textOf(cell, row)));
  return squared(
    columnNames(table.head, (cell) => textOf(cell)),
    body,
    table.head.length > 0,
  );
}

/** The tables in an element, or else the one that it is a part of: text or a ref names a cell more often than its table. */
export function tablesAt(root: Element): LiveTable[] {
  const around = lineage(root);
  // The other parts of a widget lie near the one that is named.
  const own = around.findIndex((outer) => outer.matches(tableSelector));
  const near = liveTables(own < 0 ? root : (around.slice(0, own + 8).at(-1) as Element));
  const inner = near.filter(({ element }) => lineage(element).includes(root));
  if (!inner.length) return near.filter(({ element }) => around.includes(element)).slice(-1);
  const data = inner.filter((table) => table.element === root || !isLayout(table));
  return data.length ? data : inner;
}
