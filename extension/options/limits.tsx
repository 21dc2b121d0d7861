import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { Limits as LimitValues, Phrase } from '../generated/wire.gen.ts';
import { Field } from '../ui/controls.tsx';
import { t } from '../ui/i18n.ts';
import { settings } from '../ui/settings.ts';
import { Setting } from './setting.tsx';

interface Limit {
  name: keyof LimitValues;
  label: Phrase;
  hint: Phrase;
  unit: Phrase;
}

const seconds = { en: 'seconds', zh: '秒' };

const limits: Limit[] = [
  {
    name: 'steps',
    label: { en: 'Steps in a run', zh: '每次运行的步数' },
    hint: { en: 'Each step is one request to the provider.', zh: '每一步向服务商发出一次请求。' },
    unit: { en: 'steps', zh: '步' },
  },
  {
    name: 'runSeconds',
    label: { en: 'Time for a run', zh: '每次运行的时间' },
    hint: { en: 'From your message to the final answer.', zh: '从发出消息到最终回答。' },
    unit: seconds,
  },
  {
    name: 'requestSeconds',
    label: { en: 'Time for a request', zh: '单次请求的时间' },
    hint: { en: 'Raise it for a slow local server.', zh: '本地服务较慢时可调高。' },
    unit: seconds,
  },
  {
    name: 'toolSeconds',
    label: { en: 'Time for a tool', zh: '单个工具的时间' },
    hint: { en: 'For one read or action.', zh: '单次读取或操作。' },
    unit: seconds,
  },
  {
    name: 'approvalSeconds',
    label: { en: 'Time for an approval', zh: '等待批准的时间' },
    hint: { en: 'No answer by then is a refusal.', zh: '超时未回应视为拒绝。' },
    unit: seconds,
  },
];

function LimitField({ limit: { name, label, hint, unit } }: { limit: Limit }): ComponentChildren {
  const saved = settings.value.limits[name];
  // What is typed outlives a refusal, so that the user can correct it.
  const typed = useSignal('');
  useLayoutEffect(() => {
    typed.value = String(saved);
  }, [saved, typed]);
  return (
    <Setting>
      {(save) => (
        <Field inline label={label} hint={hint}>
          {(control) => (
            <>
              <input
                {...control}
                class="input limit"
                type="number"
                min={1}
                value={typed}
                onInput={(event) => {
                  typed.value = event.currentTarget.value;
                }}
                onChange={() => {
                  const value = Math.round(Number(typed.value));
                  save((current) => ({ limits: { ...current.limits, [name]: value } }));
                }}
              />
              <span class="hint inset unit">{t(unit)}</span>
            </>
          )}
        </Field>
      )}
    </Setting>
  );
}

export function Limits(): ComponentChildren {
  return limits.map((limit) => <LimitField key={limit.name} limit={limit} />);
}
