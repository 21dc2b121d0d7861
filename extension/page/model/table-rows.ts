// The rows and cells of one table element, native or ARIA.

import { tableRows } from './clickables.ts';
import { type Budget, inColumns, type Part, type Row, splitHead } from './table-grid.ts';
import { childrenOf } from './tree.ts';
import { sightOf } from './visibility.ts';

export const tableSelector = 'table,[role=table],[role=grid],[role=treegrid]';
const cellSelector = 'td,th,[role=cell],[role=gridcell],[role=columnheader],[role=rowheader]';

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

/** Joins the pieces of each row, and orders the rows as they are seen. A grid that reuses elements has them in any order. */
export function asSeen(pieces: Row[]): Row[] {
  const isIndexed = pieces.every(({ index }) => index);
  const groups = Map.groupBy(pieces, (piece) => (isIndexed ? (piece.index ?? 0) : Math.round(boxOfRow(piece).top)));
  return [...groups]
    .sort(([a], [b]) => a - b)
    .map(([, group]) => {
      // A pinned copy of a cell lies over the first.
      const drawn = group.flatMap((piece) => piece.cells as Element[]);
      const cells = [...new Map(drawn.map((cell) => [cell.ariaColIndex ?? cell, cell])).values()];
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
  const declared = element.matches(tableRows) ? outermost(element, cellSelector) : [element];
  const index = Number.parseInt(element.ariaRowIndex ?? declared[0]?.ariaRowIndex ?? '', 10) || undefined;
  const hasOwnText = childrenOf(element).some((node) => node instanceof Text && node.data.trim());
  const undeclared = (): Element[] => (hasOwnText ? [element] : placedChildren(element));
  return { elements: [element], cells: declared.length ? declared : undeclared(), index };
}

export function partOf(element: Element, budget: Budget): Part {
  const pieces = outermost(element, `${tableRows},${cellSelector}`)
    .map(pieceOf)
    // A row with no height is there to measure the columns.
    .filter((piece) => piece.cells.length && boxOfRow(piece).height > 1);
  const tables = new Set(pieces.map(({ elements: [row] }) => row?.localName === 'tr' && row.closest('table')));
  if (tables.size === 1 && !tables.has(false)) {
    const { head, rows } = splitHead(inColumns(pieces, budget));
    const first = rows[0]?.elements[0];
    if (first && getComputedStyle(first).position === 'absolute')
      rows.sort((a, b) => boxOfRow(a).top - boxOfRow(b).top);
    return { element, head, rows };
  }
  const names = (piece: Row): boolean => piece.cells.some((cell) => cell?.matches('[role=columnheader],thead th'));
  // A row of filters stands in the same box as the names, apart from the data.
  const boxOf = (piece: Row): Node | null | undefined => piece.elements[0]?.parentNode;
  const headBoxes = new Set(pieces.filter(names).map(boxOf));
  const isApart = pieces.some((piece) => !headBoxes.has(boxOf(piece)));
  const { head = [], rows = [] } = Object.groupBy(pieces, (piece) =>
    names(piece) || (isApart && headBoxes.has(boxOf(piece)) && piece.elements[0]?.querySelector('input,select,button'))
      ? 'head'
      : 'rows',
  );
  return { element, head: inColumns(asSeen(head), budget), rows: inColumns(asSeen(rows), budget) };
}
