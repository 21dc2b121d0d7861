// Tables as rows of text.

import { shownText } from '../model/region.ts';
import { columnNames, isLayout, type Row } from '../model/table-grid.ts';
import { type LiveTable, liveTables } from '../model/table-model.ts';
import { tableSelector } from '../model/table-rows.ts';
import { oneLine } from '../model/text.ts';
import { lineage } from '../model/tree.ts';
import { toValue } from './markdown.ts';
import { ReadableCopy } from './readable-copy.ts';
import type { Extent } from './table-extent.ts';

export interface Table extends Extent {
  title: string;
  /** The first row names the columns. */
  rows: string[][];
  /** The number of each column before the blank ones were left out. */
  places?: number[];
  /** Where each row below the first leads, or ''. With `isHeadless`, the first has one too. */
  links?: string[];
  /** Its first row is data like the rest. */
  isHeadless?: boolean;
  /** If scrolling would draw more of it, the id by which to collect it. */
  collectable?: number;
  /** It was collected, but not every part of it was seen. */
  isUnsure?: boolean;
  /** Collecting it stopped before its end. */
  isCutShort?: boolean;
  /** A pager beside it leads to other rows. */
  isPaged?: boolean;
  /** How many of its last rows are its foot, such as totals. */
  footRows?: number;
}

/** Reads cells, each once. The page must not change meanwhile. */
export function cellReader(): (cell: Element | undefined, row?: Row) => string {
  const copy = new ReadableCopy();
  const known = new Map<Element, string>();
  return (cell, row) => {
    if (cell && !known.has(cell)) known.set(cell, toValue(copy.ofCell(cell, row)));
    return (cell && known.get(cell)) ?? '';
  };
}

export function titleOf({ element }: LiveTable): string {
  const caption = element.querySelector(':scope > caption');
  return (caption && shownText(caption)) || oneLine(element.ariaLabel ?? '');
}

/** The address of a row's first link that has words and leads to another page. */
export function linkOf({ elements }: Row): string {
  const leading = elements
    .flatMap((row) => [...row.querySelectorAll<HTMLAnchorElement>('a[href]:not([href^="#"]),a[href^="#/"]')])
    .filter((link) => /^https?:/.test(link.href) && link.checkVisibility());
  return (leading.find((link) => link.textContent.trim()) ?? leading[0])?.href ?? '';
}

export const isFoot = ({ elements }: Row): boolean => elements[0]?.parentElement?.localName === 'tfoot';

export interface Line {
  cells: string[];
  link: string;
}

type Body = Pick<Table, 'rows' | 'places' | 'links' | 'isHeadless'>;

/** Whether the first row of a table with no head is like the second: it has a figure or a link where that has. */
function isData([first, second]: Line[]): boolean {
  const hasFigure = (cell = ''): boolean => /^\P{L}*\d/u.test(cell);
  return Boolean(
    (first?.link && second?.link) ||
      first?.cells.some((cell, x) => hasFigure(cell) && hasFigure(second?.cells[x] ?? cell)),
  );
}

/** Makes the rows equally long, and leaves out those rows and columns that say nothing. */
export function squared(names: string[] | undefined, body: Line[]): Body {
  const lines = body.filter(({ cells }) => cells.some(Boolean));
  const rows = [...(names ? [names] : []), ...lines.map(({ cells }) => cells)];
  const width = rows.reduce((widest, { length }) => Math.max(widest, length), 0);
  const places = Array.from({ length: width }, (_, x) => x).filter((x) => rows.some((row) => row[x]));
  const isHeadless = !names && isData(lines);
  return {
    rows: places.length ? rows.map((row) => places.map((x) => row[x] ?? '')) : [],
    places,
    links: lines.slice(names || isHeadless ? 0 : 1).map(({ link }) => link),
    isHeadless,
  };
}

/** What is drawn of a table. Where it has no head, its first row names the columns. */
export function drawnRows(table: LiveTable): Body {
  const textOf = cellReader();
  return squared(
    table.head.length ? columnNames(table.head, (cell) => textOf(cell)) : undefined,
    table.rows.map((row) => ({ cells: Array.from(row.cells, (cell) => textOf(cell, row)), link: linkOf(row) })),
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
