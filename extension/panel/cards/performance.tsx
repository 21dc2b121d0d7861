import type { ComponentChildren } from 'preact';
import type { Phrase } from '../../generated/wire.gen.ts';
import type { Basis, Caveat, Metric, Report, Resource } from '../../page/content/performance.ts';
import { formatBytes, formatDuration } from '../../ui/format.ts';
import { t } from '../../ui/i18n.ts';
import './cards.css';

const names: Record<Metric['name'], Phrase> = {
  LCP: { en: 'Largest paint (LCP)', zh: '最大内容绘制 (LCP)' },
  CLS: { en: 'Layout shift (CLS)', zh: '布局偏移 (CLS)' },
  INP: { en: 'Input response (INP)', zh: '交互响应 (INP)' },
  TTFB: { en: 'First byte (TTFB)', zh: '首字节时间 (TTFB)' },
  'Long tasks': { en: 'Long tasks', zh: '长任务' },
};

const bases: Record<Basis, Phrase> = {
  measured: { en: 'Measured', zh: '实测' },
  estimated: { en: 'Estimated', zh: '估算' },
  unavailable: { en: 'Unavailable', zh: '无法获取' },
};

const ratings: Record<NonNullable<Metric['rating']>, Phrase> = {
  good: { en: 'Good', zh: '良好' },
  fair: { en: 'Needs work', zh: '待改进' },
  poor: { en: 'Poor', zh: '较差' },
};

const caveats: Record<Caveat, Phrase> = {
  background: { en: 'loaded in the background', zh: '页面在后台加载' },
  unpainted: { en: 'not painted in a front tab', zh: '未在前台绘制' },
  noInput: { en: 'no input yet', zh: '尚无交互' },
  slowInputOnly: { en: 'first and slow inputs only', zh: '仅含首次及较慢的交互' },
  bufferFull: { en: 'a lower bound', zh: '实际可能更高' },
  noTiming: { en: 'no timing for this load', zh: '本次加载无计时' },
};

function MetricRow({ name, value, count, rating, basis, caveat }: Metric): ComponentChildren {
  return (
    <tr data-rating={rating}>
      <th scope="row">
        {t(names[name])}
        <small>
          {[bases[basis], caveat && caveats[caveat]].flatMap((phrase) => (phrase ? t(phrase) : [])).join(' · ')}
        </small>
      </th>
      <td>
        {value === undefined ? '–' : name === 'CLS' ? value : formatDuration(value)}
        <small>
          {rating ? t(ratings[rating]) : count !== undefined && t({ en: `${count} in all`, zh: `共 ${count} 个` })}
        </small>
      </td>
    </tr>
  );
}

function ResourceRow({ url, bytes, ms, basis }: Resource): ComponentChildren {
  return (
    <tr>
      <th scope="row" title={url}>
        <div class="truncate">{url.split('/').findLast(Boolean)}</div>
        <small>{t(bases[basis])}</small>
      </th>
      <td>
        {bytes ? formatBytes(bytes) : '–'}
        <small>{formatDuration(ms)}</small>
      </td>
    </tr>
  );
}

export function PerformanceCard({ data }: { data: unknown }): ComponentChildren {
  const { metrics, heaviest, resources } = data as Report;
  const total = `${resources.basis === 'measured' ? '' : '≈ '}${formatBytes(resources.bytes)}`;
  return (
    <div class="step-card performance-card">
      <table>
        <caption>{t({ en: 'Page performance', zh: '页面性能' })}</caption>
        <tbody>
          {metrics.map((metric) => (
            <MetricRow key={metric.name} {...metric} />
          ))}
        </tbody>
      </table>
      <table>
        <caption>
          {t({ en: 'Heaviest resources', zh: '最大的资源' })}
          <small>{t({ en: `${resources.count} in all, ${total}`, zh: `共 ${resources.count} 个，${total}` })}</small>
        </caption>
        <tbody>
          {heaviest.map((resource) => (
            <ResourceRow key={resource} {...resource} />
          ))}
        </tbody>
      </table>
    </div>
  );
}
