import type { ComponentChildren } from 'preact';
import type { ModelRef, Phrase, Provider } from '../generated/wire.gen.ts';
import { Field } from './controls.tsx';
import { t } from './i18n.ts';
import { settings } from './settings.ts';

interface Props {
  label: Phrase;
  hint?: Phrase;
  value: ModelRef;
  onChange(value: ModelRef): void;
  /** Names the choice of no model. Without it, one must be chosen. */
  unsetLabel?: Phrase;
}

export const noModel: ModelRef = { provider: '', name: '' };

const encode = ({ provider, name }: ModelRef): string => JSON.stringify({ provider, name });

/** A provider's saved models, and the chosen one even if it is no longer among them. */
function modelNames({ id, models = [] }: Provider, chosen: ModelRef): string[] {
  const names = models.map(({ name }) => name);
  return chosen.provider === id && !names.includes(chosen.name) ? [...names, chosen.name] : names;
}

/** Every saved model, by provider. */
export function ModelSelect({ label, hint, value, onChange, unsetLabel }: Props): ComponentChildren {
  const { providers } = settings.value;
  const known = providers.some(({ id }) => id === value.provider);
  return (
    <Field label={label} hint={hint}>
      {(control) => (
        <select
          {...control}
          class="input"
          value={encode(known ? value : noModel)}
          onChange={({ currentTarget }) => onChange(JSON.parse(currentTarget.value))}
        >
          {(unsetLabel || !known) && (
            <option value={encode(noModel)}>{t(unsetLabel ?? { en: 'Choose one', zh: '请选择' })}</option>
          )}
          {providers.map((provider) => (
            <optgroup key={provider.id} label={provider.name}>
              {modelNames(provider, value).map((name) => (
                <option key={name} value={encode({ provider: provider.id, name })}>
                  {name}
                </option>
              ))}
            </optgroup>
          ))}
        </select>
      )}
    </Field>
  );
}
