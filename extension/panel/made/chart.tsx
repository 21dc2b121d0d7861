import { useSignal } from '@preact/signals';
import { ImageDown } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { ShownTable } from '../../documents/shown-table.ts';
import type { Phrase } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { Choices, IconButton } from '../../ui/controls.tsx';
import { download } from '../../ui/download.ts';
import { formatNumber } from '../../ui/format.ts';
import { t } from '../../ui/i18n.ts';
import { useTask } from '../../ui/task.ts';
import { isDark } from '../rich/diagram.tsx';
import { type Point, sumsOf } from './order.ts';
import { Pick } from './pick.tsx';
import type { Shape } from './plot.ts';

const maxPoints: Record<Shape, number> = { bar: 40, line: 5000, pie: 10 };
const describedPoints = 12;
/** In place of a value column. */
const countRows = -1;

/** As many points as can be told apart, and what became of the rest. */
function fitted(all: Point[], shape: Shape): { points: Point[]; note?: Phrase } {
  const most = maxPoints[shape];
  const named = all.map(({ label, value }) => ({ label: label || t({ en: '(blank)', zh: '（空白）' }), value }));
  if (shape === 'pie' && named.some(({ value }) => value < 0)) {
    return {
      points: [],
      note: { en: 'A pie cannot show negative sums. Choose bars.', zh: '饼图无法显示负数。请改用柱状图。' },
    };
  }
  if (named.length <= most) return { points: named };
  const count = formatNumber(named.length);
  if (shape === 'line') {
    const first = formatNumber(most);
    const note = { en: `The first ${first} of ${count} labels.`, zh: `共 ${count} 个标签，显示前 ${first} 个。` };
    return { points: named.slice(0, most), note };
  }
  named.sort((a, b) => Math.abs(b.value) - Math.abs(a.value));
  const rest = named.splice(most).reduce((sum, { value }) => sum + value, 0);
  return {
    points: shape === 'pie' ? [...named, { label: t({ en: 'Other', zh: '其他' }), value: rest }] : named,
    note: { en: `The ${most} largest of ${count} labels.`, zh: `共 ${count} 个标签，显示最大的 ${most} 个。` },
  };
}

/** A column whose labels repeat groups the rows, where an ID would give a bar to each. */
function likelyLabel({ columns, rows }: ShownTable): number {
  const sample = rows.slice(0, 1000);
  const groups = (at: number): boolean => {
    const { size } = new Set(sample.map((row) => row[at]));
    return size > 1 && size <= maxPoints.bar;
  };
  const worded = [...columns.keys()].filter((at) => columns[at]?.kind !== 'number');
  return worded.find(groups) ?? worded[0] ?? 0;
}

export function ChartOf({ name, table }: { name: string; table: ShownTable }): ComponentChildren {
  const { columns } = table;
  const shape = useSignal<Shape>('bar');
  const label = useSignal(likelyLabel(table));
  const value = useSignal(columns.findLastIndex(({ kind }, at) => kind === 'number' && at !== label.value));
  const [canvas, loading] = [useRef<HTMLCanvasElement>(null), useTask<typeof import('./plot.ts')>()];
  useLayoutEffect(() => void loading.run(() => import('./plot.ts')), [loading]);

  const counted = t({ en: 'Number of rows', zh: '行数' });
  const [labelName, valueName] = [columns[label.value]?.name, columns[value.value]?.name ?? counted];
  const title = t({ en: `${valueName} by ${labelName}`, zh: `${valueName}（按 ${labelName}）` });
  const { points, note } = useMemo(
    () => fitted(sumsOf(table, label.value, value.value), shape.value),
    [table, label.value, value.value, shape.value],
  );
  const plot = loading.result.value?.plot;
  // biome-ignore lint/correctness/useExhaustiveDependencies: the chart takes its colours from the theme
  useLayoutEffect(
    () => plot?.(canvas.current as HTMLCanvasElement, { shape: shape.value, title, points, dark: isDark.value }),
    [plot, canvas, shape.value, title, points, isDark.value],
  );
  const described = points.slice(0, describedPoints).map((point) => `${point.label}: ${formatNumber(point.value)}`);
  const options = columns.map((column, at): [number, string] => [at, column.name]);
  return (
    <>
      <div class="made-tools">
        <Pick
          label={t({ en: 'Labels', zh: '标签' })}
          options={options}
          value={label.value}
          onChange={(chosen) => {
            label.value = chosen;
          }}
        />
        <Pick
          label={t({ en: 'Values', zh: '数值' })}
          options={[...options.filter(([at]) => columns[at]?.kind === 'number'), [countRows, counted]]}
          value={value.value}
          onChange={(chosen) => {
            value.value = chosen;
          }}
        />
        <Choices<Shape>
          look="segments"
          label={{ en: 'Kind of chart', zh: '图表类型' }}
          choices={[
            { value: 'bar', label: { en: 'Bar', zh: '柱状图' } },
            { value: 'line', label: { en: 'Line', zh: '折线图' } },
            { value: 'pie', label: { en: 'Pie', zh: '饼图' } },
          ]}
          value={shape.value}
          onChange={(chosen) => {
            shape.value = chosen;
          }}
        />
        <IconButton
          icon={ImageDown}
          label={{ en: 'Save as a picture', zh: '保存为图片' }}
          disabled={!plot}
          onClick={() => canvas.current?.toBlob((png) => png && download(png, `${name.replace(/\.[^.]*$/, '')}.png`))}
        />
      </div>
      <Alert problem={loading.problem.value} />
      <div class="made-chart">
        <canvas ref={canvas} role="img" aria-label={`${title}. ${described.join('; ')}`} />
      </div>
      {note && <p class="file-fact">{t(note)}</p>}
    </>
  );
}
