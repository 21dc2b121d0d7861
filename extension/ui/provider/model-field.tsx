import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import type { ModelNames } from '../../generated/wire.gen.ts';
import { Alert } from '../alert.tsx';
import { Field, Spinner } from '../controls.tsx';
import { t } from '../i18n.ts';
import type { Task } from '../task.ts';

interface Props {
  value: string;
  onChange(name: string): void;
  listing: Task<ModelNames>;
  onBrowse(): void;
}

/** Free text, with the server's list on request. Typing narrows the list. */
export function ModelField({ value, onChange, listing, onBrowse }: Props): ComponentChildren {
  const filter = useSignal('');
  const names = listing.result.value?.names;
  const matches = names?.filter((name) => name.toLowerCase().includes(filter.value)) ?? [];
  return (
    <div class="model-field">
      <Field label={{ en: 'Model', zh: '模型' }}>
        {(control) => (
          <>
            <input
              {...control}
              class="input"
              value={value}
              spellcheck={false}
              onInput={({ currentTarget }) => {
                filter.value = currentTarget.value.trim().toLowerCase();
                onChange(currentTarget.value);
              }}
            />
            <button
              type="button"
              class="button"
              onClick={() => {
                filter.value = '';
                onBrowse();
              }}
            >
              {listing.busy.value && <Spinner />}
              {t({ en: 'Browse', zh: '浏览' })}
            </button>
          </>
        )}
      </Field>
      {matches.length > 0 && (
        <select
          class="input model-list"
          aria-label={t({ en: 'Offered by the server', zh: '服务器提供的选项' })}
          size={Math.max(2, Math.min(matches.length, 6))}
          value={value}
          onChange={({ currentTarget }) => onChange(currentTarget.value)}
        >
          {matches.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      )}
      {names && matches.length === 0 && (
        <p class="hint" role="status">
          {t({
            en: 'The server lists no such model. You can still type any name.',
            zh: '服务器未列出此模型，你仍可输入任意名称。',
          })}
        </p>
      )}
      <Alert problem={listing.problem.value} />
    </div>
  );
}
