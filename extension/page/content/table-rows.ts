// The rows and cells of one table element, native or ARIA.
import { Refusal } from '../protocol.ts';
import { childrenOf } from '../tree.ts';
import { sightOf } from '../visibility.ts';

export interface Row {
  /** Several, where pinned columns are drawn apart from the rest. */
  elements: Element[];
  /** By column. A cell that spans is in each place that it covers. */
  cells: (Element | undefined)[];
  /** Its `aria-rowindex`. */
  index?: number;
}

export interface Part {
  element: Element;
  head: Row[];
  rows: Row[];
}

/** How many more cells may be laid out. */
export interface Budget {
  cells: number;
}

export const tableSelector = 'table,[role=table],[role=grid],[role=treegrid]';
const rowSelector = 'tr,[role=row]';
const cellSelector = 'td,th,[role=cell],[role=gridcell],[role=columnheader],[role=rowheader]';
const maxColumns = 20_000;

export const newBudget = (): Budget => ({ cells: 1_000_000 });

/** The children that take up room. A concealed cell counts, or the columns after it would shift. */
export function placedChildren(element: Element): Element[] {
  return childrenOf(element).filter((node): node is Element => {
    if (!(node instanceof Element)) return false;
    const sight = sightOf(node, getComputedStyle(node));
    return sight === 'shown' || (sight === 'concealed' && node.matches(cellSelector));
  });
}

/** The outermost matches in an element, without those of a table within it. */
function outermost(element: Element, selector: string): Element[] {
  return placedChildren(element).flatMap((child) => {
    if (child.matches(selector)) return child;
    return child.matches('[role=table],[role=grid],[role=treegrid]') ? [] : outermost(child, selector);
  });
}

/** A row itself may have no box, as in a CSS grid. */
export function boxOfRow({ elements, cells }: Row): DOMRect {
  const box = (elements[0] as Element).getBoundingClientRect();
  return box.height ? box : (cells.find(Boolean)?.getBoundingClientRect() ?? box);
}

function span(cell: Element, property: 'colSpan' | 'rowSpan'): number {
  const native = (cell as Partial<HTMLTableCellElement>)[property];
  return native ?? (Number.parseInt(cell.getAttribute(`aria-${property.toLowerCase()}`) ?? '', 10) || 1);
}

/** Puts each row's cells in their columns. It needs no layout, so it serves a parsed document too. */
export function inColumns(rows: Row[], budget: Budget): Row[] {
  const placed = rows.map((row): Row => ({ ...row, cells: [] }));
  for (const [y, row] of rows.entries()) {
    const group = row.elements[0]?.parentNode;
    let x = 0;
    for (const cell of row.cells as Element[]) {
      const stated = Number.parseInt(cell.ariaColIndex ?? '', 10);
      if (stated > 0 && stated <= maxColumns) x = stated - 1;
      while (placed[y]?.cells[x]) x++;
      const width = Math.max(span(cell, 'colSpan'), 1);
      // A span ends with its group of rows, and a span of 0 reaches that far.
      const end = y + (span(cell, 'rowSpan') || Infinity);
      for (let down = y; down < end && rows[down] && rows[down]?.elements[0]?.parentNode === group; down++) {
        budget.cells -= width;
        if (budget.cells < 0) throw new Refusal('The tables have over a million cells. Name one by selector.');
        for (let across = x; across < x + width; across++) (placed[down] as Row).cells[across] = cell;
      }
      x += width;
    }
  }
  return placed;
}

/** Splits off the leading rows of a native table that name its columns. */
export function splitHead(rows: Row[]): Pick<Part, 'head' | 'rows'> {
  const isHead = ({ elements: [row], cells }: Row, y: number): boolean =>
    row?.parentElement?.localName === 'thead' ||
    // A row of one heading below the first begins a group.
    ((y === 0 || new Set(cells).size > 1) && cells.every((cell) => cell?.matches('th,[role=columnheader]')));
  const firstOther = rows.findIndex((row, y) => !isHead(row, y));
  const count = firstOther < 0 ? rows.length : firstOther;
  return { head: rows.slice(0, count), rows: rows.slice(count) };
}

/** Joins the pieces of each row, and orders the rows as they are seen. A grid that reuses elements has them in any order. */
export function asSeen(pieces: Row[]): Row[] {
  const isIndexed = pieces.every(({ index }) => index);
  const groups = Map.groupBy(pieces, (piece) => (isIndexed ? (piece.index ?? 0) : Math.round(boxOfRow(piece).top)));
  return [...groups]
    .sort(([a], [b]) => a - b)
    .map(([, group]) => {
      const cells = group.flatMap((piece) => piece.cells as Element[]);
      const isFloating = group.length > 1 || (cells[0] && getComputedStyle(cells[0]).position === 'absolute');
      const place = (cell: Element): number => Number(cell.ariaColIndex) || cell.getBoundingClientRect().left;
      if (isFloating) cells.sort((a, b) => place(a) - place(b));
      return {
        elements: group.flatMap((piece) => piece.elements),
        cells,
        index: isIndexed ? group[0]?.index : undefined,
      };
    });
}

function pieceOf(element: Element): Row {
  const declared = element.matches(rowSelector) ? outermost(element, cellSelector) : [element];
  const index = Number.parseInt(element.ariaRowIndex ?? declared[0]?.ariaRowIndex ?? '', 10) || undefined;
  return { elements: [element], cells: declared.length ? declared : placedChildren(element), index };
}

export function partOf(element: Element, budget: Budget): Part {
  const pieces = outermost(element, `${rowSelector},${cellSelector}`)
    .map(pieceOf)
    // A row with no height is there to measure the columns.
    .filter((piece) => piece.cells.length && boxOfRow(piece).height > 1);
  if (pieces.every(({ elements: [row] }) => row?.localName === 'tr')) {
    const { head, rows } = splitHead(inColumns(pieces, budget));
    const first = rows[0]?.elements[0];
    if (first && getComputedStyle(first).position === 'absolute')
      rows.sort((a, b) => boxOfRow(a).top - boxOfRow(b).top);
    return { element, head, rows };
  }
  const names = (piece: Row): boolean => piece.cells.some((cell) => cell?.matches('[role=columnheader],thead th'));
  // A row of filters stands in the same group as the names.
  const groupOf = (piece: Row): Element | null | undefined => piece.elements[0]?.closest('[role=rowgroup]');
  const headGroups = new Set(pieces.filter(names).map(groupOf));
  const isApart = pieces.some((piece) => !headGroups.has(groupOf(piece)));
  const { head = [], rows = [] } = Object.groupBy(pieces, (piece) =>
    names(piece) || (isApart && groupOf(piece) && headGroups.has(groupOf(piece))) ? 'head' : 'rows',
  );
  return { element, head: inColumns(asSeen(head), budget), rows: inColumns(asSeen(rows), budget) };
}

/** A name for each column, from all the rows of the head: "Price / Small". */
export function columnNames(head: Row[], textOf: (cell: Element) => string): string[] {
  const width = Math.max(0, ...head.map(({ cells }) => cells.length));
  return Array.from({ length: width }, (_, x) => {
    const cells = head.flatMap((row) => row.cells[x] ?? []).filter((cell) => cell.role !== 'gridcell');
    return [...new Set(cells.map(textOf))].filter(Boolean).join(' / ');
  });
}

/** Whether a table only arranges the page. It needs no layout. */
export function isLayout({ element, head, rows }: Part): boolean {
  const cells = rows.flatMap((row) => row.cells.filter((cell) => cell !== undefined));
  const holds = (length: number, selector: string): boolean =>
    cells.some((cell) => cell.childElementCount && cell.textContent.length > length && cell.querySelector(selector));
  if (element.matches('[role=presentation],[role=none]')) return true;
  if (element.localName !== 'table') return false;
  if (head.length || cells.some(({ localName }) => localName === 'th')) return holds(3000, 'p ~ p,h1,h2,pre');
  if (rows.length < 2 || rows.every((row) => new Set(row.cells).size < 2)) return true;
  return holds(0, 'table,h1,h2,pre') || holds(400, 'p,br,div');
}
