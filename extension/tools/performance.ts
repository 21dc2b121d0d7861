import type { Caveat, Metric, Resource } from '../page/content/performance.ts';
import type { Tools } from './engine/tool.ts';
import { counted } from './engine/wording.ts';
import { inspect, regionOf } from './support/frames.ts';

const caveats: Record<Caveat, string> = {
  background: 'the tab was in the background while it loaded',
  unpainted: 'the page has not been painted in a front tab',
  noInput: 'nobody has clicked or typed yet',
  slowInputOnly: 'Chrome keeps only the first input and those over 104 ms',
  bufferFull: 'Chrome kept only the first entries, so this is a lower bound',
  noTiming: 'Chrome has no timing for this load',
};

const kilobytes = (bytes: number): string => `${Math.ceil(bytes / 1024)} KB`;

function metricLine({ name, value, count, rating, basis, caveat }: Metric): string {
  const figure =
    value !== undefined && `${count === undefined ? '' : `${count}, in all `}${value}${name === 'CLS' ? '' : ' ms'}`;
  return `${name}: ${[figure, rating, basis].filter(Boolean).join(', ')}${caveat ? ` (${caveats[caveat]})` : ''}`;
}

function resourceLine({ url, bytes, ms, basis }: Resource): string {
  return `${bytes ? kilobytes(bytes) : 'size'} ${basis}, ${ms} ms: ${url}`;
}

export const performanceTools: Tools<'page_performance'> = {
  page_performance: {
    async run(_, { tab }) {
      const report = await inspect((await regionOf(tab, {})).frame).measure();
      const { count, bytes, unsized, basis } = report.resources;
      const unknown = unsized ? `, without ${unsized} whose size is unavailable` : '';
      const lines = [
        ...report.metrics.map(metricLine),
        `${counted(count, 'resource')}: ${kilobytes(bytes)}, ${basis}${unknown}. The heaviest:`,
        ...report.heaviest.map(resourceLine),
      ];
      return {
        text: 'The user sees these figures in a card.',
        data: lines.join('\n'),
        card: { kind: 'performance', data: report },
      };
    },
  },
};
