import { Brain, Undo2 } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { MemoryChange, MemoryItem, Phrase } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { call } from '../../ui/core.ts';
import { t } from '../../ui/i18n.ts';
import { aboutMemory, wordingOf } from '../../ui/memory-labels.ts';
import { useTask } from '../../ui/task.ts';
import type { Chat } from '../state/chat.ts';
import './changes.css';
import './memory.css';

function verbOf({ before, after }: MemoryChange): Phrase {
  if (!after) return { en: 'Deleted', zh: '已删除' };
  if (after.mergedInto) return { en: 'Archived as a duplicate', zh: '因重复而归档' };
  if (after.archived) return { en: 'Archived', zh: '已归档' };
  return before ? { en: 'Changed', zh: '已修改' } : { en: 'Stored', zh: '已记住' };
}

function Line({ change }: { change: MemoryChange }): ComponentChildren {
  const { before, after } = change;
  const memory = after ?? before;
  if (!memory) return null;
  return (
    <li>
      {before && after && wordingOf(before) !== wordingOf(after) && <del>{wordingOf(before)}</del>}
      <p>{wordingOf(memory)}</p>
      <p class="hint">{`${t(verbOf(change))} · ${aboutMemory(memory)}`}</p>
    </li>
  );
}

/** A model's write to memory. It is shown whole and never folded, so that nothing is kept unseen. */
export function MemoryWrite({ chat, id, write }: { chat: Chat; id: string; write: MemoryItem }): ComponentChildren {
  const undoing = useTask();
  if (write.failed) return null;
  const heading = write.undone ? { en: 'Memory: undone', zh: '记忆：已撤销' } : { en: 'Memory', zh: '记忆' };
  return (
    <section class="changes memory-write" data-undone={write.undone} aria-label={t({ en: 'Memory', zh: '记忆' })}>
      <header>
        <p role="status">
          <Brain />
          {t(heading)}
        </p>
        {!write.undone && (
          <button
            type="button"
            class="button quiet"
            onClick={() => undoing.run(() => call('undoMemory', { chat: chat.id, item: id }))}
          >
            <Undo2 />
            {t({ en: 'Undo', zh: '撤销' })}
          </button>
        )}
      </header>
      <ul>
        {write.changes.map((change) => (
          <Line key={(change.after ?? change.before)?.id} change={change} />
        ))}
      </ul>
      <Alert problem={undoing.problem.value} />
    </section>
  );
}
