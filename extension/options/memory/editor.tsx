import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import type { Memory, Phrase } from '../../generated/wire.gen.ts';
import { Field, TextField } from '../../ui/controls.tsx';
import { call } from '../../ui/core.ts';
import { t } from '../../ui/i18n.ts';
import { memoryCategories, memoryTypes } from '../../ui/memory-labels.ts';
import { EditorForm } from '../parts/editor-form.tsx';
import type { EditorProps } from '../parts/saved-list.tsx';
import { announceDisplaced } from './outcome.tsx';

export type NamedMemory = Memory & { name: string };

const importances = Object.fromEntries(
  Array.from({ length: 10 }, (_, index) => String(index + 1)).map((level) => [level, { en: level, zh: level }]),
);

interface SelectProps<Value extends string> {
  label: Phrase;
  labels: Record<Value, Phrase>;
  value: Value;
  onChange(value: Value): void;
}

function Select<Value extends string>({ label, labels, value, onChange }: SelectProps<Value>): ComponentChildren {
  return (
    <Field label={label}>
      {(control) => (
        <select
          {...control}
          class="input"
          value={value}
          onChange={(event) => onChange(event.currentTarget.value as Value)}
        >
          {Object.entries<Phrase>(labels).map(([each, name]) => (
            <option key={each} value={each}>
              {t(name)}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function MemoryEditor({ item, onClose }: EditorProps<NamedMemory>): ComponentChildren {
  const draft = useSignal({ ...item, typedTags: (item.tags ?? []).join(', '), changed: false });
  const { content, title = '', type, category, importance, typedTags, changed } = draft.value;
  const edit = (change: Partial<typeof draft.value>): void => {
    draft.value = { ...draft.value, ...change, changed: true };
  };
  return (
    <EditorForm
      label={{ en: 'Memory', zh: '记忆' }}
      changed={changed}
      save={() => call('saveMemory', { ...draft.value, tags: typedTags.split(/[,，、;；]/) }).then(announceDisplaced)}
      onClose={onClose}
    >
      <Field label={{ en: 'Content', zh: '内容' }}>
        {(control) => (
          <textarea
            {...control}
            class="input"
            value={content}
            onInput={({ currentTarget }) => edit({ content: currentTarget.value })}
          />
        )}
      </Field>
      <div class="field-row">
        <TextField label={{ en: 'Title', zh: '标题' }} value={title} onChange={(typed) => edit({ title: typed })} />
        <TextField
          label={{ en: 'Tags', zh: '标签' }}
          placeholder={t({ en: 'work, travel', zh: '工作，旅行' })}
          value={typedTags}
          onChange={(typed) => edit({ typedTags: typed })}
        />
      </div>
      <div class="field-row" style={{ '--least': '120px' }}>
        <Select
          label={{ en: 'Type', zh: '类型' }}
          labels={memoryTypes}
          value={type}
          onChange={(chosen) => edit({ type: chosen })}
        />
        <Select
          label={{ en: 'Category', zh: '类别' }}
          labels={memoryCategories}
          value={category}
          onChange={(chosen) => edit({ category: chosen })}
        />
        <Select
          label={{ en: 'Importance', zh: '重要性' }}
          labels={importances}
          value={String(importance)}
          onChange={(chosen) => edit({ importance: Number(chosen) })}
        />
      </div>
    </EditorForm>
  );
}
