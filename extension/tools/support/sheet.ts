// A table as a script or a file has it: every column with a name of its own.
import type { Table } from '../../page/content/tables.ts';

export interface Sheet {
  title: string;
  columns: string[];
  rows: string[][];
  /** Where each row leads, or ''. */
  links: string[];
  complete: boolean;
}

/** It comes and goes with the order of the rows, while the column stays the same. */
const sortMark = /^[▲▼▴▾△▽⇅↕]+\s*|\s*[▲▼▴▾△▽⇅↕]+$/g;

function distinct(names: string[]): string[] {
  const taken = new Set<string>();
  return names.map((name) => {
    let own = name;
    for (let number = 2; taken.has(own); number++) own = `${name} ${number}`;
    taken.add(own);
    return own;
  });
}

export function sheetOf(table: Table): Sheet {
  const { title, places, isHeadless, links = [], total = 0, isPaged, isUnsure, lacksColumns } = table;
  const names = (table.rows[0] ?? []).map((name) => (isHeadless ? '' : name.replace(sortMark, '')));
  const rows = table.rows.slice(isHeadless ? 0 : 1, table.rows.length - (table.footRows ?? 0));
  // Boxes that select rows are no part of the data.
  const selects =
    names.length > 1 && /^$|select|toggle|选/i.test(names[0] ?? '') && rows.every(([box]) => box === '[ ]');
  const from = selects ? 1 : 0;
  return {
    title,
    columns: distinct(names.map((name, x) => name || `Column ${(places?.[x] ?? x) + 1}`).slice(from)),
    rows: selects ? rows.map((row) => row.slice(from)) : rows,
    links: rows.map((_, y) => links[y] ?? ''),
    complete: total <= rows.length && !isPaged && !isUnsure && !lacksColumns,
  };
}

/** Adds a part's rows, from one on, under the columns of the same names. */
export function append(sheet: Sheet, part: Sheet, from = 0): void {
  const added = part.columns.filter((name) => !sheet.columns.includes(name));
  sheet.title ||= part.title;
  sheet.columns.push(...added);
  if (added.length) for (const row of sheet.rows) row.push(...added.map(() => ''));
  const places = sheet.columns.map((name) => part.columns.indexOf(name));
  for (let y = from; y < part.rows.length; y++) {
    sheet.rows.push(places.map((x) => part.rows[y]?.[x] ?? ''));
    sheet.links.push(part.links[y] ?? '');
  }
}

export function recordsOf({ columns, rows }: Pick<Sheet, 'columns' | 'rows'>): Array<Record<string, string>> {
  return rows.map((row) => Object.fromEntries(columns.map((name, x) => [name, row[x] ?? ''])));
}

export function asValue({ title, columns, rows, links, complete }: Sheet, maxRows: number): object {
  const count = maxRows > 0 ? maxRows : Infinity;
  return {
    title,
    columns,
    rows: recordsOf({ columns, rows: rows.slice(0, count) }),
    links: links.slice(0, count),
    complete: complete && rows.length <= count,
  };
}
