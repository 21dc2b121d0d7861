// The page's tables as a person sees them, however many elements draw each.
import { shownElements, shownText } from './region.ts';
import { columnNames, newBudget, type Part, type Row } from './table-grid.ts';
import { joinParts } from './table-parts.ts';
import { partOf, tableSelector } from './table-rows.ts';
import { lineage } from './tree.ts';

export interface LiveTable extends Part {
  /** Empty if the table has no head. */
  columns: string[];
  /** What scrolls its rows, if that is not the page. A virtual grid draws other rows when it moves. */
  scroller?: Element;
}

/** The nearest box that scrolls a row. A widget with scroll bars of its own hides the overflow, and still follows it. */
export function scrollerOf(row: Row | undefined, axis: 'x' | 'y'): Element | undefined {
  // A pinned piece of the row may not scroll sideways, so the nearest of any piece counts.
  const paths = (row?.elements ?? []).map((piece) => lineage(piece).slice(1));
  const own =
    paths.length > 1
      ? paths.flatMap((path) => path.filter((outer) => !paths.every((each) => each.includes(outer))))
      : [];
  return [...own, ...(paths[0] ?? [])].find((outer) => {
    if (outer === document.body || outer === document.documentElement) return false;
    const hidden = axis === 'y' ? outer.scrollHeight - outer.clientHeight : outer.scrollWidth - outer.clientWidth;
    return hidden > 20 && /auto|scroll|hidden/.test(getComputedStyle(outer).getPropertyValue(`overflow-${axis}`));
  });
}

/** The tables in an element, with the rows that are drawn now. */
export function liveTables(root: Element): LiveTable[] {
  const budget = newBudget();
  const parts = shownElements(root, tableSelector)
    .filter((element) => !element.matches('[role=presentation],[role=none]'))
    .map((element) => partOf(element, budget))
    .filter(({ head, rows }) => head.length || rows.length);
  // A grid may wrap native tables, whose rows are then its own.
  const taken = new Set<Element | undefined>();
  const distinct = parts.filter(({ head, rows }) => {
    const firsts = [...head, ...rows].map(({ elements }) => elements[0]);
    if (taken.has(firsts[0])) return false;
    for (const first of firsts) taken.add(first);
    return true;
  });
  return joinParts(distinct).map((part) => ({
    ...part,
    columns: columnNames(part.head, shownText),
    scroller: scrollerOf(part.rows[part.rows.length >> 1], 'y'),
  }));
}
