import { Plus, X } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { Phrase } from '../../generated/wire.gen.ts';
import { IconButton } from '../../ui/controls.tsx';
import { t } from '../../ui/i18n.ts';

interface Secret {
  key: string;
  name: string;
  value: string;
}

interface Props {
  legend: Phrase;
  add: Phrase;
  example: string;
  rows: Secret[];
  onChange(rows: Secret[]): void;
}

export function rowsOf(values: Record<string, string> = {}): Secret[] {
  return Object.entries(values).map(([name, value]) => ({ key: name, name, value }));
}

export function valuesOf(rows: Secret[]): Record<string, string> {
  return Object.fromEntries(rows.filter(({ name, value }) => name || value).map(({ name, value }) => [name, value]));
}

/** Names with masked values. A saved value is never sent back by agentd, so it can only be replaced. */
export function Secrets({ legend, add, example, rows, onChange }: Props): ComponentChildren {
  const edit = (row: Secret, change: Partial<Secret>): void =>
    onChange(rows.map((each) => (each === row ? { ...row, ...change } : each)));
  return (
    <fieldset class="mcp-secrets">
      <legend>{t(legend)}</legend>
      {rows.map((row, index) => (
        <div key={row.key}>
          <input
            class="input"
            spellcheck={false}
            aria-label={t({ en: `Name ${index + 1}`, zh: `名称 ${index + 1}` })}
            placeholder={example}
            value={row.name}
            onInput={({ currentTarget }) => edit(row, { name: currentTarget.value })}
          />
          <input
            type="password"
            class="input"
            autocomplete="off"
            aria-label={t({ en: `Value ${index + 1}`, zh: `值 ${index + 1}` })}
            value={row.value}
            onFocus={({ currentTarget }) => currentTarget.select()}
            onInput={({ currentTarget }) => edit(row, { value: currentTarget.value })}
          />
          <IconButton
            icon={X}
            label={{ en: `Remove ${row.name || index + 1}`, zh: `移除 ${row.name || index + 1}` }}
            onClick={() => onChange(rows.filter((each) => each !== row))}
          />
        </div>
      ))}
      <button
        type="button"
        class="button small"
        onClick={() => onChange([...rows, { key: crypto.randomUUID(), name: '', value: '' }])}
      >
        <Plus />
        {t(add)}
      </button>
    </fieldset>
  );
}
