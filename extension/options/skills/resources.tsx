import { useSignal } from '@preact/signals';
import { Pencil, Plus, Trash2 } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';
import { Alert } from '../../ui/alert.tsx';
import { IconButton, onSingleClick, ShowMore } from '../../ui/controls.tsx';
import { call } from '../../ui/core.ts';
import { t } from '../../ui/i18n.ts';
import { useTask } from '../../ui/task.ts';
import { FileButton } from '../../ui/transfer.tsx';
import type { Resource, ResourceDraft } from './resource-draft.ts';
import './resources.css';

const rowsAtATime = 20;

interface Props {
  skill: string;
  draft: ResourceDraft;
}

function Row({
  skill,
  draft,
  resource,
  onRemove,
}: Props & { resource: Resource; onRemove(): void }): ComponentChildren {
  const { key, name, from, version, text, picked } = resource;
  const [reading, open] = [useTask<string>(), useSignal(text !== undefined)];
  const stored = reading.result.value;
  const toggle = (): void => {
    open.value = !open.value;
    if (!from || stored !== undefined) return;
    void reading.run(async () => (await call('readSkillResource', { skill, name: from, version })).text);
  };
  // A text box reports every line ending as a line feed.
  const edit = (typed: string): void =>
    draft.change(key, { text: stored?.includes('\r\n') ? typed.replaceAll('\n', '\r\n') : typed });
  const shown = text ?? stored;
  return (
    <li>
      <input
        class="input"
        spellcheck={false}
        aria-label={t(
          from
            ? { en: `Name of ${from}`, zh: `${from} 的名称` }
            : { en: 'Name of the new resource', zh: '新资源的名称' },
        )}
        placeholder="references/limits.md"
        value={name}
        onInput={({ currentTarget }) => draft.change(key, { name: currentTarget.value })}
      />
      <IconButton
        icon={Pencil}
        label={{ en: `Edit ${name}`, zh: `编辑 ${name}` }}
        disabled={Boolean(picked)}
        onClick={toggle}
      />
      <IconButton
        icon={Trash2}
        label={{ en: `Remove ${name}`, zh: `删除 ${name}` }}
        onClick={onSingleClick(onRemove)}
      />
      {open.value && shown !== undefined && (
        <textarea
          class="input skill-text"
          spellcheck={false}
          aria-label={t({ en: `Text of ${name}`, zh: `${name} 的内容` })}
          value={shown}
          onInput={({ currentTarget }) => edit(currentTarget.value)}
        />
      )}
      {open.value && <Alert problem={reading.problem.value} />}
    </li>
  );
}

export function Resources({ skill, draft }: Props): ComponentChildren {
  const rows = useSignal(rowsAtATime);
  const adder = useRef<HTMLButtonElement>(null);
  const [list, dropped] = [draft.list.value, draft.dropped.join(', ')];
  const add = (resource: Omit<Resource, 'key'>): void => {
    draft.add(resource);
    rows.value = Math.max(rows.value, draft.list.value.length);
  };
  const remove = (key: string): void => {
    adder.current?.focus({ preventScroll: true });
    draft.remove(key);
  };
  return (
    <fieldset class="skill-resources stacked">
      <legend>{t({ en: 'Resources', zh: '资源' })}</legend>
      {list.length > 0 && (
        <ul>
          {list.slice(0, rows.value).map((resource) => (
            <Row
              key={resource.key}
              skill={skill}
              draft={draft}
              resource={resource}
              onRemove={() => remove(resource.key)}
            />
          ))}
        </ul>
      )}
      <ShowMore rows={rows} total={list.length} step={rowsAtATime} />
      <div class="button-row">
        <button ref={adder} type="button" class="button small" onClick={() => add({ name: '', text: '' })}>
          <Plus />
          {t({ en: 'New resource', zh: '新建资源' })}
        </button>
        <FileButton
          multiple
          label={{ en: 'Add files', zh: '添加文件' }}
          accept=""
          busy={false}
          onPick={(picked) => add({ name: picked.name, picked })}
        />
      </div>
      {dropped && (
        <p class="hint" role="status">
          {t({
            en: `Saving removes ${dropped}. The version with them is kept.`,
            zh: `保存后将删除 ${dropped}。包含它们的旧版本会保留。`,
          })}
        </p>
      )}
    </fieldset>
  );
}
