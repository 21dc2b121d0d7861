import type { Phrase, Repeat, Timing } from '../../generated/wire.gen.ts';
import { locale, t } from '../../ui/i18n.ts';

export const repeats: Record<Repeat, Phrase> = {
  once: { en: 'Once', zh: '一次' },
  minutes: { en: 'Every few minutes', zh: '每隔几分钟' },
  hours: { en: 'Every few hours', zh: '每隔几小时' },
  daily: { en: 'Daily', zh: '每天' },
  weekly: { en: 'Weekly', zh: '每周' },
};

/** 2023 began on a Sunday. */
export function weekdayName(weekday: number): string {
  return new Date(2023, 0, 1 + weekday).toLocaleDateString(locale.value, { weekday: 'long' });
}

/** Short enough for a narrow row, where it never breaks across lines. */
export function formatTime(at: number): string {
  const then = new Date(at);
  const year = then.getFullYear() === new Date().getFullYear() ? undefined : 'numeric';
  return then
    .toLocaleString(locale.value, { year, month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' })
    .replaceAll(' ', '\u00a0');
}

export function describeTiming({ repeat, at = 0, every, clock, weekday = 0 }: Timing): string {
  const day = weekdayName(weekday);
  return t(
    {
      once: { en: `Once, on ${formatTime(at)}`, zh: `仅一次：${formatTime(at)}` },
      minutes:
        every === 1 ? { en: 'Every minute', zh: '每分钟' } : { en: `Every ${every} min`, zh: `每 ${every} 分钟` },
      hours: every === 1 ? { en: 'Every hour', zh: '每小时' } : { en: `Every ${every} h`, zh: `每 ${every} 小时` },
      daily: { en: `Daily at ${clock}`, zh: `每天 ${clock}` },
      weekly: { en: `Every ${day} at ${clock}`, zh: `每${day} ${clock}` },
    }[repeat],
  );
}
