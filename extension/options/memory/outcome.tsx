// What the Memory screen is about to do, or has just done, with the way to take it back.
import { signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import type { MemoryChange, MemoryOutcome, Phrase } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { onSingleClick } from '../../ui/controls.tsx';
import { call } from '../../ui/core.ts';
import { t } from '../../ui/i18n.ts';
import { wordingOf } from '../../ui/memory-labels.ts';
import { useTask } from '../../ui/task.ts';
import './outcome.css';

interface Notice {
  said: Phrase;
  outcome?: MemoryOutcome;
  /** The outcome is that of a compaction which waits for a yes. */
  proposed?: boolean;
}

const notice = signal<Notice>();

function archiving({ merged, archived }: MemoryOutcome): Phrase {
  if (merged + archived === 0) return { en: '', zh: '' };
  return {
    en: `Duplicates merged: ${merged}. Archived for want of room: ${archived}.`,
    zh: `合并重复 ${merged} 条，因超出上限归档 ${archived} 条。`,
  };
}

/** Tells of a change, and of what it sent to the archive. */
export function announce(said: Phrase, outcome: MemoryOutcome): void {
  const more = archiving(outcome);
  notice.value = { said: { en: `${said.en} ${more.en}`, zh: said.zh + more.zh }, outcome };
}

/** Tells of a save only if it displaced another memory. */
export function announceDisplaced(outcome: MemoryOutcome): void {
  if (outcome.merged + outcome.archived > 0) announce({ en: 'Saved.', zh: '已保存。' }, outcome);
  else notice.value = undefined;
}

export async function proposeCompaction(): Promise<void> {
  const outcome = await call('previewCompaction', {});
  notice.value = outcome.changes
    ? { said: { en: 'These would go to the archive:', zh: '以下记忆将被归档：' }, outcome, proposed: true }
    : { said: { en: 'There are no duplicates, and all fits.', zh: '没有重复的记忆，也未超出上限。' } };
}

function Archived({ changes = [] }: { changes?: MemoryChange[] }): ComponentChildren {
  const archived = changes.flatMap(({ before, after }) => (after?.archived && !before?.archived ? [after] : []));
  if (archived.length === 0) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long list scrolls, also by keyboard
    <ul tabIndex={0} aria-label={t({ en: 'For the archive', zh: '归档的记忆' })}>
      {archived.map((memory) => (
        <li key={memory.id}>
          {wordingOf(memory)}{' '}
          <span class="hint">
            {t(memory.mergedInto ? { en: '(a duplicate)', zh: '（重复）' } : { en: '(no room)', zh: '（超出上限）' })}
          </span>
        </li>
      ))}
    </ul>
  );
}

export function MemoryNotice(): ComponentChildren {
  const task = useTask(notice.value);
  if (!notice.value) return null;
  const { said, outcome, proposed } = notice.value;
  const act = async (): Promise<void> => {
    if (!outcome) return;
    if (proposed) return announce({ en: 'Compacted.', zh: '已整理。' }, await call('compactMemory', outcome));
    await call('revertMemory', outcome);
    notice.value = { said: { en: 'Undone.', zh: '已撤销。' } };
  };
  const dismiss = (): void => {
    notice.value = undefined;
  };
  return (
    <div class="saved-question memory-notice">
      <p role="status">{t(said)}</p>
      <Archived changes={outcome?.changes} />
      <button type="button" class="button small" onClick={onSingleClick(dismiss)}>
        {t(proposed ? { en: 'Keep them', zh: '保留' } : { en: 'Dismiss', zh: '关闭提示' })}
      </button>
      {outcome?.changes && (
        <button type="button" class="button small" onClick={onSingleClick(() => void task.run(act))}>
          {t(proposed ? { en: 'Archive them', zh: '归档' } : { en: 'Undo', zh: '撤销' })}
        </button>
      )}
      <Alert problem={task.problem.value} />
    </div>
  );
}
