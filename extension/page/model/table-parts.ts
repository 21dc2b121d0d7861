// Widgets draw one table as several: a head that stays, a body that scrolls, and columns pinned over both.

import { shownElements, shownText } from './region.ts';
import type { Part, Row } from './table-grid.ts';
import { asSeen, boxOfRow, placedChildren, tableSelector } from './table-rows.ts';
import { lineage } from './tree.ts';

/** How many wrappers may lie between a part and the widget. */
const maxWrappers = 7;
const slack = 3;

const leftsOf = (cells: Row['cells']): number[] =>
  [...new Set(cells)].flatMap((cell) => cell?.getBoundingClientRect().left ?? []);

/** Whether cells stand under those of a head, which may have one more over the scroll bar. */
function linesUp(head: number[], cells: Row['cells']): boolean {
  if (cells.length < head.length - 1 || cells.length > head.length) return false;
  const under = leftsOf(cells).filter((left, x) => Math.abs(left - (head[x] ?? Infinity)) <= slack);
  return under.length > head.length / 2;
}

/** The nearest element around both, if they are close enough to be one widget. */
function widgetOf(a: Element, b: Element): Element | undefined {
  const around = lineage(b).slice(1, maxWrappers + 1);
  return lineage(a).find((outer, depth) => depth <= maxWrappers && around.includes(outer));
}

function stacked(above: Part, below: Part): Part | undefined {
  const isFoot = below.rows.length > 0 && below.rows.every((row) => row.elements[0]?.closest('tfoot'));
  const names = above.head.at(-1);
  if (!names || below.head.length || (above.rows.length && !isFoot)) return undefined;
  const element = widgetOf(above.element, below.element);
  const lefts = leftsOf(names.cells);
  if (!element) return undefined;
  const rows = [...above.rows, ...below.rows];
  if (below.rows.slice(0, 5).some(({ cells }) => linesUp(lefts, cells))) return { element, head: above.head, rows };
  // The head of pinned columns may keep blanks for all the others.
  const body = leftsOf(below.rows[0]?.cells ?? []);
  const isOverBody = (cell?: Element): boolean =>
    body.some((left) => Math.abs(left - (cell?.getBoundingClientRect().left ?? Infinity)) <= slack);
  const over = names.cells.map(isOverBody);
  const isRestBlank = names.cells.every((cell, x) => over[x] || !cell || !shownText(cell));
  if (!body.length || over.filter(Boolean).length !== body.length || !isRestBlank) return undefined;
  return { element, head: above.head.map((row) => ({ ...row, cells: row.cells.filter((_, x) => over[x]) })), rows };
}

/** Gives a head with no body the plain boxes that stand in columns under it. */
function withPlainRows(part: Part): Part {
  const lefts = leftsOf(part.head.at(-1)?.cells ?? []);
  if (part.rows.length || lefts.length < 2) return part;
  const rowsIn = (element: Element): Row[] => {
    if (element.matches(tableSelector)) return [];
    const cells = placedChildren(element);
    return cells.length > 1 && linesUp(lefts, cells) ? [{ elements: [element], cells }] : cells.flatMap(rowsIn);
  };
  for (const outer of lineage(part.element).slice(0, 3)) {
    const rows = outer.nextElementSibling ? rowsIn(outer.nextElementSibling) : [];
    if (rows.length) return { ...part, element: outer.parentElement as Element, rows: asSeen(rows) };
  }
  return part;
}

const showsSomething = (cell?: Element): boolean =>
  cell !== undefined && (shownText(cell) !== '' || shownElements(cell, 'input,img,svg,button').length > 0);

const widthOf = ({ head, rows }: Part): number => (head.at(-1) ?? rows[0])?.cells.length ?? 0;

function floatsIn(widget: Element, { element }: Part): boolean {
  const outwards = lineage(element);
  return outwards.slice(0, outwards.indexOf(widget)).some((each) => getComputedStyle(each).position === 'absolute');
}

function pinned(first: Part, second: Part): Part | undefined {
  const element = first.rows.length && second.rows.length ? widgetOf(first.element, second.element) : undefined;
  if (!element || first.head.length !== second.head.length) return undefined;
  const [main, side] =
    floatsIn(element, second) && widthOf(second) <= widthOf(first) ? [first, second] : [second, first];
  const [under, over] = [main.element.getBoundingClientRect(), side.element.getBoundingClientRect()];
  if (!floatsIn(element, side) || over.left > under.right + 1 || over.right < under.left - 1) return undefined;
  const sideRows = new Map(side.rows.map((row) => [Math.round(boxOfRow(row).top), row]));
  const beside = (row: Row): Row | undefined => sideRows.get(Math.round(boxOfRow(row).top));
  if (main.rows.filter(beside).length <= main.rows.length / 2) return undefined;

  const whole = element.getBoundingClientRect();
  const isLeft = over.left - whole.left <= whole.right - over.right;
  const [width, count] = [widthOf(main), widthOf(side)];
  const sample = (part: Part, x: number): string => {
    const cell = (part.head.at(-1) ?? part.rows[0])?.cells[x];
    return cell ? shownText(cell) : '';
  };
  // The main part either keeps blanks or copies under the pinned columns, or lacks them.
  const covered = isLeft ? 0 : width - count;
  const covers = Array.from({ length: count }, (_, x) => [sample(main, covered + x), sample(side, x)]).every(
    ([kept, shown]) => !kept || !shown || kept === shown,
  );
  const join = (row: Row, other?: Row): Row => {
    const cells = covers || !isLeft ? [...row.cells] : [...Array<undefined>(count), ...row.cells];
    const start = covers || isLeft ? covered : width;
    for (const [x, cell] of other?.cells.entries() ?? []) {
      if (!cells[start + x] || showsSomething(cell)) cells[start + x] = cell;
    }
    return { ...row, elements: [...row.elements, ...(other?.elements ?? [])], cells };
  };
  return {
    element,
    head: main.head.map((row, y) => join(row, side.head[y])),
    rows: main.rows.map((row) => join(row, beside(row))),
  };
}

function joinNeighbours(parts: Part[], join: (earlier: Part, later: Part) => Part | undefined): Part[] {
  const joined: Part[] = [];
  for (const part of parts) {
    const earlier = joined.at(-1);
    const both = earlier && join(earlier, part);
    if (both) joined.pop();
    joined.push(both ?? part);
  }
  return joined;
}

/** Joins the parts, in the document's order, that a person sees as one table. */
export function joinParts(parts: Part[]): Part[] {
  return joinNeighbours(joinNeighbours(parts, stacked).map(withPlainRows), pinned);
}
