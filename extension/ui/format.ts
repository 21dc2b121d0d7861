import { computed } from '@preact/signals';
import { locale, t } from './i18n.ts';

export function formatNumber(value: number): string {
  return value.toLocaleString(locale.value);
}

/** 12,400 as 12.4K. */
export function formatCompact(value: number): string {
  return value.toLocaleString(locale.value, { notation: 'compact', maximumFractionDigits: 1 });
}

export function formatBytes(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  if (bytes < 1024 ** 2) return `${Math.round(bytes / 1024)} KB`;
  if (bytes < 1024 ** 3) return `${Number((bytes / 1024 ** 2).toFixed(1))} MB`;
  return `${Number((bytes / 1024 ** 3).toFixed(2))} GB`;
}

export function formatDuration(millis: number): string {
  if (millis < 1000) return t({ en: `${millis} ms`, zh: `${millis} 毫秒` });
  const seconds = millis < 10_000 ? Math.round(millis / 100) / 10 : Math.round(millis / 1000);
  if (seconds < 60) return t({ en: `${seconds} s`, zh: `${seconds} 秒` });
  const [minutes, rest] = [Math.floor(seconds / 60), seconds % 60];
  if (rest === 0) return t({ en: `${minutes} min`, zh: `${minutes} 分钟` });
  return t({ en: `${minutes} min ${rest} s`, zh: `${minutes} 分 ${rest} 秒` });
}

/** Making a format takes far longer than using one, which a scrolling list would feel. */
const momentFormats = computed(() => ({
  time: new Intl.DateTimeFormat(locale.value, { timeStyle: 'short' }),
  day: new Intl.DateTimeFormat(locale.value, { month: 'short', day: 'numeric' }),
  date: new Intl.DateTimeFormat(locale.value, { year: 'numeric', month: 'short', day: 'numeric' }),
}));

/** The time of a moment today, and the date of any other. */
export function formatMoment(at: number): string {
  const [then, now, { time, day, date }] = [new Date(at), new Date(), momentFormats.value];
  // A format throws on a time that no calendar has, which a file may claim.
  if (Number.isNaN(then.getTime())) return '';
  if (then.toDateString() === now.toDateString()) return time.format(then);
  return (then.getFullYear() === now.getFullYear() ? day : date).format(then);
}

/** An amount in the currency of the user's prices, exact enough to show a single request. */
export function formatCost(cost: number): string {
  return cost.toLocaleString(locale.value, { minimumFractionDigits: 2, maximumFractionDigits: cost < 1 ? 4 : 2 });
}

/** When something that still holds began. */
export function formatSince(at: number): string {
  return t({ en: `Since ${formatMoment(at)}`, zh: `自 ${formatMoment(at)} 起` });
}
