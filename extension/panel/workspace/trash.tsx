import { type Signal, useSignal } from '@preact/signals';
import { ArrowLeft } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { daysInTrash, type Phrase, type TrashEntry } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { IconButton, ShowMore, Spinner } from '../../ui/controls.tsx';
import { formatBytes, formatMoment, formatNumber } from '../../ui/format.ts';
import { locale, t } from '../../ui/i18n.ts';
import type { Explorer } from './explorer.ts';
import { Transfers } from './transfer-list.tsx';
import { askToPurge, purgeLabel, restoreEntries, sizeOf } from './trash-actions.tsx';
import { focusTree } from './tree.tsx';
import './trash.css';

const pageRows = 100;

export const trashLabel: Phrase = { en: 'Trash', zh: '回收站' };
const filterLabel: Phrase = { en: 'Find by name or folder', zh: '按名称或文件夹查找' };

function Row({ entry, ticked }: { entry: TrashEntry; ticked: Signal<Set<string>> }): ComponentChildren {
  const { id, name, originalPath, isDir, overwritten, size, deletedAt } = entry;
  const [when, origin] = [formatMoment(deletedAt), originalPath.slice(0, -name.length - 1) || '/'];
  return (
    <li>
      <label>
        <input
          type="checkbox"
          checked={ticked.value.has(id)}
          onChange={() => {
            ticked.value = ticked.value.symmetricDifference(new Set([id]));
          }}
        />
        <span class="truncate" title={name}>
          {name + (isDir ? '/' : '')}
        </span>
        <span class="file-fact">{formatBytes(size)}</span>
        <span class="file-fact trash-origin truncate" title={originalPath}>
          {`\u200e${origin}\u200e`}
        </span>
        <span class="file-fact" title={new Date(deletedAt).toLocaleString(locale.value)}>
          {t(
            overwritten
              ? { en: `Replaced ${when}`, zh: `${when} 被替换` }
              : { en: `Deleted ${when}`, zh: `${when} 删除` },
          )}
        </span>
      </label>
    </li>
  );
}

/** What was deleted or replaced in a workspace. */
export function TrashView({ explorer }: { explorer: Explorer }): ComponentChildren {
  const [ticked, filter, rows] = [useSignal(new Set<string>()), useSignal(''), useSignal(pageRows)];
  const heading = useRef<HTMLHeadingElement>(null);
  const all = explorer.trashed.value;
  const wanted = filter.value.trim().toLowerCase();
  const found = all?.filter(({ originalPath }) => originalPath.toLowerCase().includes(wanted)) ?? [];
  const chosen = found.filter(({ id }) => ticked.value.has(id));
  // A button that has done its work goes, and would take the focus with it.
  useLayoutEffect(() => {
    if (document.activeElement?.matches('body, :disabled')) heading.current?.focus();
  });
  const leave = (): void => {
    explorer.showTrash(false);
    requestAnimationFrame(focusTree);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape') return;
    event.stopPropagation();
    leave();
  };
  const [count, size] = [formatNumber(chosen.length || found.length), sizeOf(chosen.length > 0 ? chosen : found)];
  const nothing = wanted
    ? { en: 'Nothing in the trash matches.', zh: '回收站中没有匹配项。' }
    : { en: 'The trash is empty.', zh: '回收站是空的。' };
  return (
    <section class="workspace trash" aria-label={t(trashLabel)} onKeyDown={onKeyDown}>
      <div class="workspace-bar">
        <IconButton icon={ArrowLeft} label={{ en: 'Back to the files', zh: '返回文件' }} onClick={leave} />
        <h2 ref={heading} tabIndex={-1}>
          {t(trashLabel)}
        </h2>
        <button
          type="button"
          class="button small"
          disabled={!all?.length}
          onClick={() => all && askToPurge(explorer, all)}
        >
          {t({ en: 'Empty the trash', zh: '清空回收站' })}
        </button>
      </div>
      <div class="sheet-tools">
        <p class="hint">
          {t({
            en: `What is deleted or replaced stays here for ${daysInTrash} days, and then goes for good. What a command removes never comes here.`,
            zh: `被删除或替换的内容在此保留 ${daysInTrash} 天，之后永久删除。命令删除的内容不会进入回收站。`,
          })}
        </p>
        <input
          type="search"
          class="input"
          aria-label={t(filterLabel)}
          placeholder={t(filterLabel)}
          value={filter.value}
          onInput={({ currentTarget }) => {
            filter.value = currentTarget.value;
          }}
        />
        <Alert problem={explorer.problem.value} />
        {found.length > 0 && (
          <label class="trash-all">
            <input
              type="checkbox"
              checked={chosen.length === found.length}
              onChange={({ currentTarget }) => {
                ticked.value = new Set(currentTarget.checked ? found.map(({ id }) => id) : []);
              }}
            />
            {t({ en: 'Select all', zh: '全选' })}
          </label>
        )}
      </div>
      <div class="sheet-body">
        {found.length === 0 && !explorer.problem.value && (
          <p class="hint trash-vacancy">{all ? t(nothing) : <Spinner />}</p>
        )}
        <ul class="trash-list">
          {found.slice(0, rows.value).map((entry) => (
            <Row key={entry.id} entry={entry} ticked={ticked} />
          ))}
        </ul>
        <ShowMore rows={rows} total={found.length} step={pageRows} />
      </div>
      <Transfers />
      <div class="selection-bar">
        <span class="truncate" role="status">
          {chosen.length > 0
            ? t({ en: `${count} selected`, zh: `已选 ${count} 项` })
            : found.length > 0 &&
              t({ en: `${count} ${found.length === 1 ? 'item' : 'items'}, ${size}`, zh: `${count} 项，${size}` })}
        </span>
        {chosen.length > 0 && (
          <>
            <button type="button" class="button small primary" onClick={() => restoreEntries(explorer, chosen)}>
              {t({ en: 'Restore', zh: '恢复' })}
            </button>
            <button type="button" class="button small" onClick={() => askToPurge(explorer, chosen)}>
              {t(purgeLabel)}
            </button>
          </>
        )}
      </div>
    </section>
  );
}
