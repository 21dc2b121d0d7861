// Sorting a table's rows, and summing them for a chart.
import type { Column, ShownTable } from '../../documents/shown-table.ts';
import { locale } from '../../ui/i18n.ts';

export interface Sort {
  column: number;
  direction: 'ascending' | 'descending';
}

export interface Point {
  label: string;
  value: number;
}

const ranked = new WeakMap<Column, Promise<Float64Array>>();

/** What each row sorts by in a column: its value, or its text's place among the others. */
export async function keysOf({ columns, rows }: ShownTable, at: number): Promise<Float64Array> {
  const column = columns[at] as Column;
  const known = column.values ?? ranked.get(column);
  if (known) return known;
  const worker = new Worker(new URL('./collate-worker.ts', import.meta.url), { type: 'module' });
  const ranks = new Promise<Float64Array>((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = reject;
    worker.postMessage({ texts: rows.map((row) => row[at] ?? ''), locale: locale.value });
  }).finally(() => worker.terminate());
  ranked.set(column, ranks);
  return ranks;
}

/** The rows' indexes in the order of their keys. Those with none go last either way, and a total stays at the end. */
export function orderOf(table: ShownTable, keys?: Float64Array, direction?: Sort['direction']): number[] {
  const order = [...table.rows.keys()];
  if (!keys) return order;
  const total = table.endsInTotal ? order.splice(-1) : [];
  const sign = direction === 'descending' ? -1 : 1;
  const signed = keys.map((key) => (Number.isNaN(key) ? Number.MAX_VALUE : sign * key));
  return order.sort((a, b) => (signed[a] as number) - (signed[b] as number)).concat(total);
}

/** The sum of a column for each label, or with no such column the number of rows. Dates and numbers are in their order. */
export function sumsOf(table: ShownTable, labelColumn: number, valueColumn: number): Point[] {
  const order = orderOf(table, table.columns[labelColumn]?.values);
  const values = table.columns[valueColumn]?.values;
  const sums = new Map<string, number>();
  for (const row of table.endsInTotal ? order.slice(0, -1) : order) {
    const [label, value] = [table.rows[row]?.[labelColumn] ?? '', values?.[row] ?? 1];
    if (!Number.isNaN(value)) sums.set(label, (sums.get(label) ?? 0) + value);
  }
  return [...sums].map(([label, value]) => ({ label, value }));
}
