import { useSignal } from '@preact/signals';
import { EyeOff } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import type { Grid } from '../../../documents/sheets/read.ts';
import { formatNumber } from '../../../ui/format.ts';
import { t } from '../../../ui/i18n.ts';
import { rowHeight, useRowsInView } from '../../parts/in-view.ts';

/** In digits' widths. They are worked out once, or the columns would jump as rows come into view. */
export function columnWidths({ columns, rows }: Pick<Grid, 'columns' | 'rows'>): number[] {
  const width = (text = ''): number => text.slice(0, 40).replace(/[\u2e80-\uffff]/g, '00').length;
  return columns.map((_, index) => Math.min(Math.max(4, ...rows.map((row) => width(row[index]))), 40) + 4);
}

function Hidden(): ComponentChildren {
  const label = t({ en: 'hidden', zh: '已隐藏' });
  return <EyeOff class="preview-hidden" role="img" aria-hidden={false} aria-label={label} />;
}

function Table({ grid }: { grid: Grid }): ComponentChildren {
  const scroller = useRef<HTMLDivElement>(null);
  const { from, to } = useRowsInView(scroller);
  const widths = useMemo(() => columnWidths(grid), [grid]);
  const { name, columns, rows, hiddenRows, hiddenColumns } = grid;
  const margins = [from, Math.max(rows.length - to, 0)].map((count) => `${count * rowHeight}px`);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard scrolls only what has focus
    <div ref={scroller} class="preview-grid" tabIndex={0}>
      <table aria-label={name} aria-rowcount={rows.length + 1} style={{ paddingBlock: margins.join(' ') }}>
        <thead>
          <tr aria-rowindex={1}>
            <td />
            {columns.map((letters, index) => (
              <th key={letters} scope="col" style={{ width: `${widths[index]}ch` }}>
                {hiddenColumns.has(index) && <Hidden />}
                {letters}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(from, to).map((row, offset) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a row is known by its number
            <tr key={from + offset} aria-rowindex={from + offset + 2}>
              <th scope="row">
                {hiddenRows.has(from + offset + 1) && <Hidden />}
                {from + offset + 1}
              </th>
              {columns.map((letters, index) => (
                <td key={letters} class="truncate" title={row[index]}>
                  {row[index]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function Workbook({ grids }: { grids: Grid[] }): ComponentChildren {
  const chosen = useSignal('');
  const grid = grids.find(({ name }) => name === chosen.value) ?? grids[0];
  if (!grid) return null;
  const [rows, columns] = [formatNumber(grid.rows.length), grid.columns.length];
  return (
    <>
      {grids.length > 1 && (
        <div class="preview-tools">
          <select
            class="input"
            aria-label={t({ en: 'Sheet', zh: '工作表' })}
            value={grid.name}
            onChange={({ currentTarget }) => {
              chosen.value = currentTarget.value;
            }}
          >
            {grids.map(({ name, hidden }) => (
              <option key={name} value={name}>
                {name}
                {hidden && t({ en: ' (hidden)', zh: '（已隐藏）' })}
              </option>
            ))}
          </select>
        </div>
      )}
      <Table key={grid.name} grid={grid} />
      {grid.cut && (
        <p class="workspace-note">
          {t({
            en: `Only the first ${rows} rows and ${columns} columns are shown.`,
            zh: `仅显示前 ${rows} 行、${columns} 列。`,
          })}
        </p>
      )}
    </>
  );
}
