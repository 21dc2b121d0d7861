// Figures from the entries that Chrome has buffered since the page began to load, so nothing
// of ours has to be in a page beforehand. The web-vitals package (6.2) gives the same figures for a page that has
// loaded in front, but no TTFB for one that is still loading, and no LCP or CLS for one that loaded in the background.

export type Basis = 'measured' | 'estimated' | 'unavailable';

export type Caveat = 'background' | 'unpainted' | 'noInput' | 'slowInputOnly' | 'bufferFull' | 'noTiming';

export interface Metric {
  name: 'LCP' | 'CLS' | 'INP' | 'TTFB' | 'Long tasks';
  basis: Basis;
  /** In ms, except for CLS. For long tasks, their total. */
  value?: number;
  count?: number;
  rating?: 'good' | 'fair' | 'poor';
  caveat?: Caveat;
}

export interface Resource {
  url: string;
  /** A cached file's size is estimated from its body. Another site's is unavailable unless it allows timing. */
  basis: Basis;
  bytes?: number;
  ms: number;
}

export interface Report {
  metrics: Metric[];
  heaviest: Resource[];
  resources: { count: number; bytes: number; unsized: number; basis: Basis };
}

interface Shift extends PerformanceEntry {
  value: number;
  hadRecentInput: boolean;
}

const thresholds = { LCP: [2500, 4000], CLS: [0.1, 0.25], INP: [200, 500], TTFB: [800, 1800] } as const;
const bufferSizes = { shifts: 150, tasks: 200, resources: 250 };
const listedResources = 5;

function buffered<T extends PerformanceEntry>(type: string): T[] {
  const observer = new PerformanceObserver(() => undefined);
  observer.observe({ type, buffered: true });
  const entries = observer.takeRecords() as T[];
  observer.disconnect();
  return entries;
}

const unavailable = (name: Metric['name'], caveat: Caveat): Metric => ({ name, basis: 'unavailable', caveat });

function rated(name: keyof typeof thresholds, exact: number, caveat?: Caveat): Metric {
  const [good, fair] = thresholds[name];
  const value = Number(exact.toFixed(name === 'CLS' ? 3 : 0));
  const rating = value <= good ? 'good' : value <= fair ? 'fair' : 'poor';
  return { name, value, rating, caveat, basis: caveat ? 'estimated' : 'measured' };
}

function largestPaint(): Metric {
  const paint = buffered('largest-contentful-paint').at(-1);
  if (!paint) return unavailable('LCP', 'unpainted');
  const wasHidden = buffered('visibility-state').some(
    (each) => each.name === 'hidden' && each.startTime < paint.startTime,
  );
  return rated('LCP', paint.startTime, wasHidden ? 'background' : undefined);
}

/** The worst burst of shifts: at most 1 s apart, and 5 s in all. */
function layoutShift(): Metric {
  if (!buffered('paint').length) return unavailable('CLS', 'unpainted');
  const shifts = buffered<Shift>('layout-shift');
  let burst = { start: -Infinity, end: -Infinity, sum: 0 };
  let worst = 0;
  for (const { startTime, value } of shifts.filter((shift) => !shift.hadRecentInput)) {
    const continues = startTime - burst.end < 1000 && startTime - burst.start < 5000;
    burst = { start: continues ? burst.start : startTime, end: startTime, sum: (continues ? burst.sum : 0) + value };
    worst = Math.max(worst, burst.sum);
  }
  return rated('CLS', worst, shifts.length >= bufferSizes.shifts ? 'bufferFull' : undefined);
}

function interaction(): Metric {
  const slow = buffered<PerformanceEntry & { interactionId: number }>('event').filter((each) => each.interactionId);
  const durations = [...buffered('first-input'), ...slow].map(({ duration }) => duration);
  return durations.length ? rated('INP', Math.max(...durations), 'slowInputOnly') : unavailable('INP', 'noInput');
}

function firstByte(): Metric {
  const start = buffered<PerformanceNavigationTiming>('navigation')[0]?.responseStart;
  return start ? rated('TTFB', start) : unavailable('TTFB', 'noTiming');
}

function longTasks(): Metric {
  const tasks = buffered('longtask');
  const value = Math.round(tasks.reduce((sum, { duration }) => sum + duration, 0));
  const caveat = tasks.length >= bufferSizes.tasks ? 'bufferFull' : undefined;
  return { name: 'Long tasks', value, count: tasks.length, caveat, basis: caveat ? 'estimated' : 'measured' };
}

function resourceOf({ name, transferSize, encodedBodySize, duration }: PerformanceResourceTiming): Resource {
  return {
    // A query can hold a token.
    url: name.replace(/[?#].*/s, '').slice(0, 200),
    basis: transferSize > encodedBodySize ? 'measured' : encodedBodySize ? 'estimated' : 'unavailable',
    bytes: Math.max(transferSize, encodedBodySize) || undefined,
    ms: Math.round(duration),
  };
}

export function measure(): Report {
  const all = ['navigation', 'resource'].flatMap(buffered<PerformanceResourceTiming>).map(resourceOf);
  const isExact = all.length <= bufferSizes.resources && all.every(({ basis }) => basis === 'measured');
  return {
    metrics: [largestPaint(), layoutShift(), interaction(), firstByte(), longTasks()],
    heaviest: all.toSorted((a, b) => (b.bytes ?? 0) - (a.bytes ?? 0) || b.ms - a.ms).slice(0, listedResources),
    resources: {
      count: all.length,
      bytes: all.reduce((sum, { bytes = 0 }) => sum + bytes, 0),
      unsized: all.filter(({ bytes }) => !bytes).length,
      basis: isExact ? 'measured' : 'estimated',
    },
  };
}
