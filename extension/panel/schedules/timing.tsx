import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import type { Repeat, Timing } from '../../generated/wire.gen.ts';
import { Field } from '../../ui/controls.tsx';
import { t } from '../../ui/i18n.ts';
import { repeats, weekdayName } from '../parts/timing.ts';

/** The fields' names hold a space, so that no workflow's parameter shares one. */
export function timingIn(data: FormData): Timing {
  const text = (name: string): string => String(data.get(`schedule ${name}`) ?? '');
  return {
    repeat: text('repeat') as Repeat,
    at: new Date(text('at')).getTime() || 0,
    every: Number(text('every')),
    clock: text('clock'),
    weekday: Number(text('weekday')),
  };
}

/** A time as a datetime-local field spells it. */
function localTime(at: number): string {
  return new Date(at - new Date(at).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

export function TimingFields({
  timing = { repeat: 'daily' },
  repeating,
}: {
  timing?: Timing;
  repeating?: boolean;
}): ComponentChildren {
  const chosen = useSignal<string>(timing.repeat);
  const weekday = timing.repeat === 'weekly' ? (timing.weekday ?? 0) : 1;
  const repeat = chosen.value;
  return (
    <>
      <Field label={{ en: 'Repeat', zh: '重复' }}>
        {(control) => (
          <select
            {...control}
            name="schedule repeat"
            class="input"
            value={repeat}
            onInput={({ currentTarget }) => {
              chosen.value = currentTarget.value;
            }}
          >
            {Object.entries(repeats)
              .filter(([value]) => !repeating || value !== 'once')
              .map(([value, label]) => (
                <option key={value} value={value}>
                  {t(label)}
                </option>
              ))}
          </select>
        )}
      </Field>
      {repeat === 'once' && (
        <Field label={{ en: 'Date and time', zh: '日期和时间' }}>
          {(control) => (
            <input
              {...control}
              name="schedule at"
              class="input"
              type="datetime-local"
              defaultValue={timing.at ? localTime(timing.at) : ''}
              required
            />
          )}
        </Field>
      )}
      {(repeat === 'minutes' || repeat === 'hours') && (
        <Field
          label={repeat === 'hours' ? { en: 'Hours apart', zh: '间隔小时' } : { en: 'Minutes apart', zh: '间隔分钟' }}
        >
          {(control) => (
            <input
              {...control}
              name="schedule every"
              class="input"
              type="number"
              min={1}
              defaultValue={timing.every}
              required
            />
          )}
        </Field>
      )}
      {repeat === 'weekly' && (
        <Field label={{ en: 'Day', zh: '星期' }}>
          {(control) => (
            <select {...control} name="schedule weekday" class="input">
              {[1, 2, 3, 4, 5, 6, 0].map((day) => (
                <option key={day} value={day} selected={day === weekday}>
                  {weekdayName(day)}
                </option>
              ))}
            </select>
          )}
        </Field>
      )}
      {(repeat === 'daily' || repeat === 'weekly') && (
        <Field label={{ en: 'Time', zh: '时间' }}>
          {(control) => (
            <input
              {...control}
              name="schedule clock"
              class="input"
              type="time"
              defaultValue={timing.clock ?? '09:00'}
              required
            />
          )}
        </Field>
      )}
    </>
  );
}
