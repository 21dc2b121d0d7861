// Whether a table has more to it than is drawn.

import type { Row } from '../model/table-grid.ts';
import { type LiveTable, scrollerOf } from '../model/table-model.ts';
import { boxOfRow } from '../model/table-rows.ts';
import { lineage } from '../model/tree.ts';
import { pageScroller } from '../targets/scrolling.ts';

export interface Extent {
  /** How many rows it has in all, where that is more than are drawn. */
  total?: number;
  /** The total is worked out from the room that it keeps. */
  isEstimate?: boolean;
  lacksColumns?: boolean;
}

const stated = ({ element }: LiveTable, name: string): number =>
  Number((element.matches(`[${name}]`) ? element : element.querySelector(`[${name}]`))?.getAttribute(name) ?? 0);

export const statedColumns = (table: LiveTable): number => stated(table, 'aria-colcount');

/** One empty cell keeps the room of the rows that are not drawn. */
export function isSpacer({ cells }: Row): boolean {
  const distinct = new Set(cells.filter(Boolean));
  return distinct.size < 2 && ![...distinct][0]?.hasChildNodes();
}

/** The rows that would fill the blank room that a virtual grid keeps around those that it draws. */
export function rowsInBlankRoom(table: LiveTable): number {
  const scroller = table.scroller ?? pageScroller();
  const middle = table.rows[table.rows.length >> 1];
  if (!middle) return 0;
  const outwards = lineage(middle.elements[0] ?? null).slice(1);
  const sizers = outwards.slice(0, outwards.indexOf(scroller) + (table.scroller ? 1 : 0));
  const ownText = table.element.textContent.trim().length;
  const holdsNoMore = (outer: Element): boolean =>
    table.element.contains(outer) || (outer.textContent.trim().length <= ownText && outer !== document.body);
  const own = sizers.filter(holdsNoMore);
  const room = Math.max(0, ...own.map(({ scrollHeight }) => scrollHeight));
  if (room <= scroller.clientHeight + 20) return 0;

  const boxes = table.rows.filter((row) => !isSpacer(row)).map(boxOfRow);
  if (!boxes.length) return 0;
  const reach = Math.max(
    (boxes.at(-1) as DOMRect).bottom - (boxes[0] as DOMRect).top,
    boxes.reduce((sum, { height }) => sum + height, 0),
  );
  const step = reach / boxes.length;
  const head = table.head.filter(({ elements }) => scroller.contains(elements[0] ?? null)).map(boxOfRow);
  const caption = table.element.querySelector('caption')?.getBoundingClientRect();
  const blank = [...head, ...(caption ? [caption] : [])].reduce((rest, { height }) => rest - height, room - reach);
  // Margins around a table whose rows just follow each other are not room for more, and a page may be tall for any reason.
  const isPlaced = lineage(middle.elements[0] ?? null)
    .slice(0, 3)
    .some((each) => getComputedStyle(each).position === 'absolute' && scroller.contains(each) && each !== scroller);
  const fewest = table.scroller ? (isPlaced ? step * 0.7 : Math.max(step * 2, 80)) : scroller.clientHeight;
  return blank > fewest ? Math.round(blank / step) : 0;
}

export function lacksColumns(table: LiveTable): boolean {
  const row = table.rows[table.rows.length >> 1];
  const cells = row?.cells.filter((cell) => cell !== undefined) ?? [];
  const scroller = scrollerOf(row, 'x');
  if (!scroller || !cells.length) return false;
  const count = statedColumns(table);
  if (count > 0) return cells.length < count;
  // A wide and empty cell keeps the room of those that are not drawn.
  const widths = [...new Set(cells)].map((cell) => {
    const { width } = cell.getBoundingClientRect();
    return width > 300 && !cell.firstChild ? 0 : width;
  });
  const isOwn = table.element.contains(scroller) || scroller.textContent.trim() === table.element.textContent.trim();
  return isOwn && widths.reduce((sum, width) => sum + width) < scroller.scrollWidth * 0.8;
}

export function extentOf(table: LiveTable): Extent {
  const drawn = table.rows.length;
  const count = stated(table, 'aria-rowcount');
  const unseen = count > 0 ? 0 : rowsInBlankRoom(table);
  // The count should include the head, and not every grid's does.
  const total = count > 0 ? count - table.head.length : drawn + unseen;
  return {
    total: total > drawn ? total : undefined,
    isEstimate: unseen > 0,
    lacksColumns: lacksColumns(table),
  };
}
