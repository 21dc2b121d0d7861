import { useSignal } from '@preact/signals';
import { FileMinus, FilePen, FilePlus, type LucideIcon, Undo2 } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { ChangedFile, ChangeKind, Phrase, Uncovered } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { IconButton, Spinner } from '../../ui/controls.tsx';
import { call } from '../../ui/core.ts';
import { Fold } from '../../ui/fold.tsx';
import { t } from '../../ui/i18n.ts';
import { useTask } from '../../ui/task.ts';
import { OpenAndSave } from '../made/buttons.tsx';
import type { Chat } from '../state/chat.ts';
import { Diff } from './diff.tsx';
import './changes.css';

const filesAtFirst = 8;

const kinds: Record<ChangeKind, { icon: LucideIcon; label: Phrase }> = {
  created: { icon: FilePlus, label: { en: 'Created', zh: '已创建' } },
  edited: { icon: FilePen, label: { en: 'Edited', zh: '已修改' } },
  deleted: { icon: FileMinus, label: { en: 'Deleted', zh: '已删除' } },
};

interface Run {
  chat: Chat;
  run: number;
}

interface LineProps extends Run {
  change: ChangedFile;
  /** Absent while nothing can be undone. */
  undo?(id: string): void;
  busy: boolean;
}

function Line({ chat, run, change, undo, busy }: LineProps): ComponentChildren {
  const { id, file, kind, isDir, undone, merged, problem } = change;
  const { icon: Icon, label } = kinds[kind];
  const name = `${file.path.split(/[\\/]/).at(-1)}${isDir ? '/' : ''}`;
  const opening = useTask();
  const summary = (
    <>
      <Icon />
      <span class="changed-name truncate">{name}</span>
      <span class="changed-kind">{t(undone ? { en: 'Undone', zh: '已撤销' } : label)}</span>
    </>
  );
  return (
    <li data-kind={undone ? 'undone' : kind}>
      <Fold summary={summary}>
        <p class="hint changed-path">
          {file.path}
          {!file.daemon && t({ en: ' (in the browser, not on disk)', zh: '（在浏览器内，不在磁盘上）' })}
        </p>
        {!undone && !isDir && <Diff chat={chat.id} run={run} id={id} />}
      </Fold>
      <div class="changed-actions">
        {!undone && !isDir && kind !== 'deleted' && <OpenAndSave file={file} name={name} task={opening} />}
        {undo && !undone && (
          <IconButton
            class="small"
            icon={Undo2}
            label={{ en: `Undo ${name}`, zh: `撤销 ${name}` }}
            onClick={() => busy || undo(id)}
          />
        )}
      </div>
      {merged && (
        <p class="hint">{t({ en: 'Changes by you or a command were kept.', zh: '你或命令所做的更改已保留。' })}</p>
      )}
      <Alert problem={opening.problem.value} />
      {/* While an undo is under way, the journal calls its outcome unknown. */}
      {!(busy && problem?.code === 'undo_unknown') && <Alert problem={problem} />}
    </li>
  );
}

function NotCovered({ count, calls }: Uncovered): ComponentChildren {
  const more = count - calls.length;
  return (
    <div class="hint changes-uncovered" role="note">
      <p>
        {t({
          en: 'These steps may have changed other files, which are not listed and which Undo leaves as they are:',
          zh: '以下步骤可能还更改了其他文件。那些文件未列出，也不会被撤销：',
        })}
      </p>
      {[...new Set(calls.map((label) => t(label)))].map((label) => (
        <p key={label} class="truncate" title={label}>
          {label}
        </p>
      ))}
      {more > 0 && <p>{t({ en: `and ${more} more`, zh: `以及另外 ${more} 个` })}</p>}
    </div>
  );
}

interface Props extends Run {
  files: ChangedFile[];
  uncovered?: Uncovered;
}

/** The files that a run changed, each with its diff and a way back. */
export function Changes({ chat, run, files, uncovered }: Props): ComponentChildren {
  const undoing = useTask();
  const showAll = useSignal(false);
  const busy = undoing.busy.value;
  const undo = chat.active.value
    ? undefined
    : (id?: string): void => void undoing.run(() => call('undoFiles', { chat: chat.id, run, id }));
  const shown = files.filter(({ problem }, index) => showAll.value || index < filesAtFirst || problem);
  const count = files.length;
  return (
    <section class="changes" aria-label={t({ en: 'Changed files', zh: '更改的文件' })}>
      <header>
        <p>{t({ en: count === 1 ? '1 file changed' : `${count} files changed`, zh: `更改了 ${count} 个文件` })}</p>
        {undo && files.some(({ undone }) => !undone) && (
          <button type="button" class="button quiet" onClick={() => busy || undo()}>
            {busy ? <Spinner /> : <Undo2 />}
            {t(count === 1 ? { en: 'Undo', zh: '撤销' } : { en: 'Undo all', zh: '全部撤销' })}
          </button>
        )}
      </header>
      <ul>
        {shown.map((change) => (
          <Line key={change.id} chat={chat} run={run} change={change} undo={undo} busy={busy} />
        ))}
      </ul>
      {shown.length < count && (
        <button
          type="button"
          class="button quiet"
          onClick={() => {
            showAll.value = true;
          }}
        >
          {t({ en: `Show ${count - shown.length} more`, zh: `显示其余 ${count - shown.length} 个` })}
        </button>
      )}
      {uncovered && <NotCovered {...uncovered} />}
      <Alert problem={undoing.problem.value} />
    </section>
  );
}
