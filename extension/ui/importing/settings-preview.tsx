import { type Signal, useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import type { ImportUndone, Phrase, SettingChange, SettingsImport } from '../../generated/wire.gen.ts';
import { Alert } from '../alert.tsx';
import { call } from '../core.ts';
import { t } from '../i18n.ts';
import { useTask } from '../task.ts';
import { handOver } from '../transfer.tsx';
import { labelOf, wordsFor } from './setting-words.ts';

interface Props {
  file: File;
  changes: SettingChange[];
  notes: Phrase[];
}

interface GroupProps {
  all: SettingChange[];
  ticked: Signal<Set<string>>;
  loosening?: boolean;
}

const focus = (element: HTMLElement | null): void => element?.focus();

function Group({ all, ticked, loosening = false }: GroupProps): ComponentChildren {
  const own = all.filter(({ loosens = false }) => loosens === loosening);
  if (own.length === 0) return null;
  // A model cannot be chosen without its provider.
  const tick = (changes: SettingChange[], on: boolean): void => {
    const ids = new Set(changes.map(({ id }) => id));
    ticked.value = on
      ? ticked.value.union(ids).union(new Set(changes.flatMap(({ needs }) => needs ?? [])))
      : ticked.value
          .difference(ids)
          .difference(new Set(all.flatMap(({ id, needs = '' }) => (ids.has(needs) ? id : []))));
  };
  const box = (changes: SettingChange[], label: string): ComponentChildren => (
    <label>
      <input
        type="checkbox"
        checked={changes.every(({ id }) => ticked.value.has(id))}
        onChange={({ currentTarget }) => tick(changes, currentTarget.checked)}
      />
      {label}
    </label>
  );
  return (
    <fieldset class={loosening ? 'loosening' : ''}>
      <legend>
        {t(
          loosening ? { en: 'Changes to your safety', zh: '影响安全的更改' } : { en: 'Other changes', zh: '其他更改' },
        )}
      </legend>
      {loosening && (
        <p class="hint">
          {t({
            en: 'These let Outrigger do more, instruct it, or send your text elsewhere. Only those that you tick are made.',
            zh: '这些更改会放宽限制、改变指令或把你的内容发往别处。只有勾选的才会生效。',
          })}
        </p>
      )}
      {own.length > 2 && box(own, t({ en: 'All of these', zh: '以下全部' }))}
      {own.map((change) => (
        <div key={change.id}>
          {box([change], labelOf(change))}
          <dl>
            {change.old !== undefined && (
              <>
                <dt class="hint">{t({ en: 'Now', zh: '当前' })}</dt>
                <dd>{wordsFor(change.path, change.old, all)}</dd>
              </>
            )}
            <dt class="hint">{t(change.old === undefined ? { en: 'Adds', zh: '新增' } : { en: 'New', zh: '改为' })}</dt>
            <dd>{wordsFor(change.path, change.new, all)}</dd>
          </dl>
        </div>
      ))}
    </fieldset>
  );
}

function Done({ done, offered, notes }: { done: SettingsImport; offered: number; notes: string }): ComponentChildren {
  const undoing = useTask<ImportUndone>();
  const [undone, left] = [undoing.result.value, offered - done.changed];
  const said = undone
    ? {
        en: `The import is undone.${undone.kept ? ` Left as they are, since they were changed again: ${undone.kept}.` : ''}`,
        zh: `已撤销导入。${undone.kept ? `有 ${undone.kept} 项之后又被修改，保持不变。` : ''}`,
      }
    : {
        en: `Settings imported. Changed: ${done.changed}.${left ? ` Left as they were: ${left}.` : ''} ${notes}`,
        zh: `设置已导入，更改了 ${done.changed} 项。${left ? `${left} 项保持不变。` : ''}${notes}`,
      };
  return (
    <div class="import-actions">
      <p ref={focus} class="hint" role="status" tabIndex={-1}>
        {t(said)}
      </p>
      {!undone && (
        <button type="button" class="button small" onClick={() => undoing.run(() => call('undoImport', done))}>
          {t({ en: 'Undo the import', zh: '撤销导入' })}
        </button>
      )}
      <Alert problem={undoing.problem.value} />
    </div>
  );
}

/** Lists what a file of settings would change, makes the ticked changes, and then offers to undo them. */
export function SettingsPreview({ file, changes, notes }: Props): ComponentChildren {
  const ticked = useSignal(new Set(changes.flatMap(({ id, loosens, needs }) => (loosens || needs ? [] : id))));
  const cancelled = useSignal(false);
  const applying = useTask<SettingsImport>();
  const noted = notes.map(t).join(' ');
  const apply = (): Promise<SettingsImport> =>
    handOver(file, (stored) => call('importSettings', { file: stored, changes: [...ticked.value] }));
  if (applying.result.value) return <Done done={applying.result.value} offered={changes.length} notes={noted} />;
  if (changes.length === 0 || cancelled.value) {
    const said = cancelled.value
      ? { en: 'Nothing was changed.', zh: '未做任何更改。' }
      : { en: `This file would change none of your settings. ${noted}`, zh: `此文件不会更改任何设置。${noted}` };
    return (
      <p ref={focus} class="hint" role="status" tabIndex={-1}>
        {t(said)}
      </p>
    );
  }
  return (
    <div class="import-preview">
      <p ref={focus} role="status" tabIndex={-1}>
        {t({
          en: `Nothing is changed yet. Choose what to take from ${file.name}.`,
          zh: `尚未做任何更改。请选择要从 ${file.name} 导入的内容。`,
        })}
      </p>
      <Group loosening all={changes} ticked={ticked} />
      <Group all={changes} ticked={ticked} />
      {noted && <p class="hint">{noted}</p>}
      <Alert problem={applying.problem.value} />
      <div class="import-actions">
        <button
          type="button"
          class="button small primary"
          disabled={ticked.value.size === 0 || applying.busy.value}
          onClick={() => applying.run(apply)}
        >
          {t({ en: `Make the ticked changes (${ticked.value.size})`, zh: `应用勾选的更改（${ticked.value.size}）` })}
        </button>
        <button
          type="button"
          class="button small"
          onClick={() => {
            cancelled.value = true;
          }}
        >
          {t({ en: 'Cancel', zh: '取消' })}
        </button>
      </div>
    </div>
  );
}
