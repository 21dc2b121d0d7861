import { oneLine } from '../names.ts';
import { Refusal } from '../protocol.ts';

export interface Table {
  title: string;
  /** The first row names the columns. */
  rows: string[][];
}

const maxCells = 1_000_000;
const tableSelector = 'table,[role=table],[role=grid],[role=treegrid]';
const rowSelector = 'tr,[role=row]';
const cellSelector = 'td,th,[role=cell],[role=gridcell],[role=columnheader],[role=rowheader]';

function textOf(element: Element | null): string {
  for (const field of element?.querySelectorAll('input[value]') ?? []) {
    if (!field.matches('[type=checkbox],[type=radio]')) field.replaceWith(field.getAttribute('value') ?? '');
  }
  for (const gap of element?.querySelectorAll('br,p,div,li,td,th') ?? []) gap.after(' ');
  return oneLine(element?.textContent ?? '');
}

/** The parts of `owner` itself, without those of a table within it. */
function partsOf(owner: Element, ownerSelector: string, selector: string): Element[] {
  return [...owner.querySelectorAll(selector)].filter((part) => part.parentElement?.closest(ownerSelector) === owner);
}

/** Lays cells out in a grid. One that spans is repeated in each place that it covers. */
function gridOf(rows: Element[], budget: { cells: number }): string[][] {
  const grid = rows.map((): string[] => []);
  for (const [y, row] of rows.entries()) {
    let x = 0;
    for (const cell of partsOf(row, rowSelector, cellSelector)) {
      const { colSpan = 1, rowSpan = 1 } = cell as Partial<HTMLTableCellElement>;
      const text = textOf(cell);
      while (grid[y]?.[x] !== undefined) x++;
      // A span ends with its group of rows, and a span of 0 reaches that far.
      for (let down = y; down < y + (rowSpan || Infinity) && rows[down]?.parentNode === row.parentNode; down++) {
        budget.cells -= colSpan;
        if (budget.cells < 0) throw new Refusal('The tables have over a million cells. Name one by selector.');
        for (let across = x; across < x + colSpan; across++) (grid[down] as string[])[across] = text;
      }
      x += colSpan;
    }
  }
  return grid;
}

function tableOf(table: Element, budget: { cells: number }): Table {
  const rows = partsOf(table, tableSelector, rowSelector);
  const grid = gridOf(rows, budget);
  const isHeader = (row: Element): boolean =>
    row.parentElement?.localName === 'thead' || !row.querySelector('td,[role=cell],[role=gridcell]');
  const headers = Math.max(
    rows.findIndex((row) => !isHeader(row)),
    1,
  );
  const width = grid.reduce((widest, { length }) => Math.max(widest, length), 0);
  const across = (cell: (x: number) => string): string[] => Array.from({ length: width }, (_, x) => cell(x));
  const names = across((x) => [...new Set(grid.slice(0, headers).map((row) => row[x]))].filter(Boolean).join(' / '));
  const body = grid.slice(headers).filter((row) => row.some(Boolean));
  return {
    title: textOf(table.querySelector(':scope > caption')) || oneLine(table.ariaLabel ?? ''),
    rows: [names, ...body.map((row) => across((x) => row[x] ?? ''))],
  };
}

/** The tables in a visible copy of the page. */
export function tablesIn(copy: Document): Table[] {
  const budget = { cells: maxCells };
  return [...copy.querySelectorAll(tableSelector)]
    .filter((table) => !table.matches('[role=presentation],[role=none]'))
    .map((table) => tableOf(table, budget))
    .filter(({ rows }) => rows.some((row) => row.some(Boolean)));
}
