import type { ComponentChildren } from 'preact';
import { Field } from '../ui/controls.tsx';
import { t } from '../ui/i18n.ts';
import { intendedSettings } from '../ui/settings.ts';
import { Setting } from './parts/setting.tsx';

const usualDelays = [0, 5, 10, 20, 50, 100];

export function TypingDelay(): ComponentChildren {
  const current = intendedSettings.value.typingDelayMillis;
  return (
    <Setting>
      {(save) => (
        <Field
          inline
          label={{ en: 'Typing delay', zh: '打字延迟' }}
          hint={{ en: 'Shows an answer a character at a time.', zh: '逐字显示回答。' }}
        >
          {(control) => (
            <select
              {...control}
              class="input"
              value={current}
              onChange={({ currentTarget: { value } }) => save(() => ({ typingDelayMillis: Number(value) }))}
            >
              {[...new Set([...usualDelays, current])].map((delay) => (
                <option key={delay} value={delay}>
                  {t(delay ? { en: `${delay} ms`, zh: `${delay} 毫秒` } : { en: 'Off', zh: '关闭' })}
                </option>
              ))}
            </select>
          )}
        </Field>
      )}
    </Setting>
  );
}
