// Cells in rows and columns. Nothing here needs a layout, so it serves a parsed document too.
import { Refusal } from '../protocol.ts';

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

const maxColumns = 20_000;

export const newBudget = (): Budget => ({ cells: 1_000_000 });

function span(cell: Element, property: 'colSpan' | 'rowSpan'): number {
  const native = (cell as Partial<HTMLTableCellElement>)[property];
  return native ?? (Number.parseInt(cell.getAttribute(`aria-${property.toLowerCase()}`) ?? '', 10) || 1);
}

/** Puts each row's cells in their columns. */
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

/** A name for each column, from all the rows of the head: "Price / Small". */
export function columnNames(head: Row[], textOf: (cell: Element) => string): string[] {
  const width = Math.max(0, ...head.map(({ cells }) => cells.length));
  return Array.from({ length: width }, (_, x) => {
    const cells = head.flatMap((row) => row.cells[x] ?? []).filter((cell) => cell.role !== 'gridcell');
    return [...new Set(cells.map(textOf))].filter(Boolean).join(' / ');
  });
}

/** Whether a table only arranges the page. */
export function isLayout({ element, head, rows }: Part): boolean {
  const cells = rows.flatMap((row) => row.cells.filter((cell) => cell !== undefined));
  const holds = (length: number, selector: string): boolean =>
    cells.some((cell) => cell.childElementCount && cell.textContent.length > length && cell.querySelector(selector));
  if (element.matches('[role=presentation],[role=none]')) return true;
  if (element.localName !== 'table' || element.role) return false;
  if (head.length || cells.some(({ localName }) => localName === 'th')) return holds(3000, 'p ~ p,h1,h2,pre');
  if (rows.length < 2 || rows.every((row) => new Set(row.cells).size < 2)) return true;
  return holds(0, 'table,h1,h2,pre') || holds(400, 'p,br,div');
}
