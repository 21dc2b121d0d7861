import type { ComponentChildren } from 'preact';
import type { Effort, Phrase } from '../generated/wire.gen.ts';
import { Field } from './controls.tsx';
import { t } from './i18n.ts';

interface Props {
  value: Effort | undefined;
  onChange(value: Effort | undefined): void;
  /** Names what applies while no value is set. */
  unsetLabel: Phrase;
  hint?: Phrase;
}

export const effortLabel: Phrase = { en: 'Thinking effort', zh: '思考强度' };

export const effortNames: Record<Effort, Phrase> = {
  off: { en: 'Off', zh: '关闭' },
  low: { en: 'Low', zh: '低' },
  medium: { en: 'Medium', zh: '中' },
  high: { en: 'High', zh: '高' },
};

export function ThinkingEffort({ value, onChange, unsetLabel, hint }: Props): ComponentChildren {
  return (
    <Field label={effortLabel} hint={hint}>
      {(control) => (
        <select
          {...control}
          class="input"
          value={value ?? ''}
          onChange={({ currentTarget }) => onChange((currentTarget.value as Effort) || undefined)}
        >
          <option value="">{t(unsetLabel)}</option>
          {Object.entries(effortNames).map(([effort, name]) => (
            <option key={effort} value={effort}>
              {t(name)}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}
