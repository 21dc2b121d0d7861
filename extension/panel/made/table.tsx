import { ArrowDown, ArrowUp } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { ShownTable } from '../../documents/shown-table.ts';
import { Spinner } from '../../ui/controls.tsx';
import { formatNumber } from '../../ui/format.ts';
import { t } from '../../ui/i18n.ts';
import { useTask } from '../../ui/task.ts';
import { rowHeight, useRowsInView } from '../parts/in-view.ts';
import { columnWidths } from '../workspace/preview/workbook.tsx';
import { keysOf, orderOf, type Sort } from './order.ts';

const measuredRows = 200;
/** Chrome lays out nothing taller than about 33 million pixels. */
export const maxTableRows = 500_000;

interface Props {
  name: string;
  table: ShownTable;
  /** How many rows to show, once they are sorted. */
  limit?: number;
  sort?: Sort;
  onSort(sort?: Sort): void;
}

function nextSort(column: number, sort?: Sort): Sort | undefined {
  if (sort?.column !== column) return { column, direction: 'ascending' };
  return sort.direction === 'ascending' ? { column, direction: 'descending' } : undefined;
}

export function rowCount({ count, rows }: ShownTable, limit = rows.length): string {
  const [all, shown] = [formatNumber(count), formatNumber(limit)];
  if (limit < count) return t({ en: `${shown} of ${all} rows`, zh: `共 ${all} 行，显示 ${shown} 行` });
  return t({ en: count === 1 ? '1 row' : `${all} rows`, zh: `${all} 行` });
}

/** Draws only the rows in view. */
export function SortableTable({ name, table, limit, sort, onSort }: Props): ComponentChildren {
  const scroller = useRef<HTMLDivElement>(null);
  const { from, to } = useRowsInView(scroller);
  const { columns, rows } = table;
  const sorting = useTask<number[]>(table);
  useLayoutEffect(() => {
    if (sort) void sorting.run(async () => orderOf(table, await keysOf(table, sort.column), sort.direction));
    else sorting.reset();
  }, [sorting, table, sort]);
  const sorted = sorting.result.value;
  const order = useMemo(() => (sorted ?? orderOf(table)).slice(0, limit), [table, sorted, limit]);
  const widths = useMemo(() => {
    const names = columns.map((column) => `${column.name}   `);
    return columnWidths({ columns: names, rows: [names, ...rows.slice(0, measuredRows), ...rows.slice(-1)] });
  }, [columns, rows]);
  const margins = [from, Math.max(order.length - to, 0)].map((count) => `${count * rowHeight}px`);
  const Arrow = sort?.direction === 'ascending' ? ArrowUp : ArrowDown;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard scrolls only what has focus
    <div ref={scroller} class="made-table" tabIndex={0} style={{ '--row': `${rowHeight}px` }}>
      <table
        aria-label={name}
        aria-busy={sorting.busy.value}
        aria-rowcount={order.length + 1}
        style={{ paddingBlock: margins.join(' ') }}
      >
        <thead>
          <tr aria-rowindex={1}>
            {columns.map((column, at) => (
              <th
                key={column.name}
                scope="col"
                data-kind={column.kind}
                aria-sort={sort?.column === at ? sort.direction : undefined}
                style={{ width: `${widths[at]}ch` }}
              >
                <button type="button" title={column.name} onClick={() => onSort(nextSort(at, sort))}>
                  <span class="truncate">{column.name}</span>
                  {sort?.column === at && (sorting.busy.value ? <Spinner /> : <Arrow />)}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {order.slice(from, to).map((row, offset) => (
            <tr key={row} aria-rowindex={from + offset + 2}>
              {columns.map((column, at) => (
                <td key={column.name} class="truncate" data-kind={column.kind} title={rows[row]?.[at]}>
                  {rows[row]?.[at]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
