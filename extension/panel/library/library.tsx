import { type Signal, useSignal } from '@preact/signals';
import { Archive, ArchiveRestore, Download, Trash } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { type ChatInfo, daysInBin, type Shelf } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { type Choice, Choices, IconButton } from '../../ui/controls.tsx';
import { ConfirmDeleting, keptByPolicy, policyKeepsTrail, purgingChats } from '../../ui/deleting.tsx';
import { showDialog } from '../../ui/dialog.tsx';
import { formatMoment } from '../../ui/format.ts';
import { t } from '../../ui/i18n.ts';
import { ImportButton, ImportOutcome } from '../../ui/importing/importing.tsx';
import { type Task, useTask } from '../../ui/task.ts';
import { Sheet } from '../parts/sheet.tsx';
import type { Chat } from '../state/chat.ts';
import { chatsOn, switchChat } from '../state/chats.ts';
import { exportChats } from './export.tsx';
import { purge, shelve } from './filing.ts';
import './library.css';

const pageRows = 100;
const purgeLabel = { en: 'Delete for good', zh: '永久删除' };
const shelves: Choice<Shelf>[] = [
  { value: 'listed', label: { en: 'Current', zh: '当前' } },
  { value: 'archived', label: { en: 'Archived', zh: '已归档' } },
  { value: 'deleted', label: { en: 'Deleted', zh: '已删除' } },
];

interface ActionsProps {
  shelf: Shelf;
  chats: string[];
  /** Chats of another shelf, which only an export takes. */
  alsoExported: string[];
  task: Task;
}

function Actions({ shelf, chats, alsoExported, task }: ActionsProps): ComponentChildren {
  const disabled = chats.length === 0 || task.busy.value;
  const moveTo = (to: Shelf) => () => task.run(() => shelve(chats, to));
  const confirmPurge = (): void => {
    const title = {
      en: `Delete ${chats.length === 1 ? 'this chat' : `${chats.length} chats`} for good?`,
      zh: `永久删除这 ${chats.length} 个对话？`,
    };
    showDialog(<ConfirmDeleting {...purgingChats()} title={title} verb={purgeLabel} remove={() => purge(chats)} />);
  };
  return (
    <>
      <IconButton
        icon={Download}
        label={{ en: 'Export', zh: '导出' }}
        disabled={disabled}
        onClick={() => task.run(() => exportChats([...chats, ...alsoExported]))}
      />
      {shelf === 'listed' ? (
        <IconButton
          icon={Archive}
          label={{ en: 'Archive', zh: '归档' }}
          disabled={disabled}
          onClick={moveTo('archived')}
        />
      ) : (
        <IconButton
          icon={ArchiveRestore}
          label={{ en: 'Restore', zh: '恢复' }}
          disabled={disabled}
          onClick={moveTo('listed')}
        />
      )}
      {shelf === 'deleted' ? (
        <IconButton icon={Trash} label={purgeLabel} disabled={disabled} onClick={confirmPurge} />
      ) : (
        <IconButton icon={Trash} label={{ en: 'Delete', zh: '删除' }} disabled={disabled} onClick={moveTo('deleted')} />
      )}
    </>
  );
}

function Row({ chat, info, ticked }: { chat: Chat; info: ChatInfo; ticked: Signal<Set<string>> }): ComponentChildren {
  return (
    <li>
      <input
        type="checkbox"
        aria-label={t({ en: `Choose “${info.title}”`, zh: `选择“${info.title}”` })}
        checked={ticked.value.has(info.id)}
        onChange={() => {
          ticked.value = ticked.value.symmetricDifference(new Set([info.id]));
        }}
      />
      <button
        type="button"
        onClick={() => {
          chat.sheet.value = undefined;
          switchChat(info.id);
        }}
      >
        <span class="truncate">{info.title}</span>
        <span class="hint">{formatMoment(info.updatedAt)}</span>
      </button>
    </li>
  );
}

export function Library({ chat }: { chat: Chat }): ComponentChildren {
  const shelf = useSignal<Shelf>('listed');
  const ticked = useSignal(new Set<string>());
  const rows = useSignal(pageRows);
  const [filing, importing] = [useTask(), useTask<ComponentChildren>()];
  const chats = chatsOn(shelf.value);
  const chosen = chats.map(({ id }) => id).filter((id) => ticked.value.has(id));
  // Ticking every row by hand is not asking for all chats.
  const tickedByAll = useSignal<Set<string>>();
  const wantsAll = shelf.value === 'listed' && chosen.length > 0 && tickedByAll.value === ticked.value;
  const archived = wantsAll ? chatsOn('archived').map(({ id }) => id) : [];
  return (
    <Sheet chat={chat} title={{ en: 'All chats', zh: '全部对话' }}>
      <div class="sheet-tools column">
        <Choices
          look="segments"
          label={{ en: 'Shelf', zh: '分类' }}
          choices={shelves}
          value={shelf.value}
          onChange={(value) => {
            shelf.value = value;
            ticked.value = new Set();
          }}
        />
        <div class="library-actions">
          <label>
            <input
              type="checkbox"
              checked={chosen.length > 0 && chosen.length === chats.length}
              onChange={({ currentTarget }) => {
                ticked.value = new Set(currentTarget.checked ? chats.map(({ id }) => id) : []);
                tickedByAll.value = ticked.value;
              }}
            />
            {t({ en: 'All', zh: '全选' })}
          </label>
          <Actions shelf={shelf.value} chats={chosen} alsoExported={archived} task={filing} />
          <ImportButton task={importing} />
        </div>
        {archived.length > 0 && (
          <p class="hint">
            {t({
              en: `Export also takes the archived chats: ${archived.length}.`,
              zh: `导出时还会包含 ${archived.length} 个已归档的对话。`,
            })}
          </p>
        )}
        <Alert problem={filing.problem.value} />
        <ImportOutcome task={importing} />
        {shelf.value === 'deleted' && (
          <p class="hint">
            {t({
              en: `A deleted chat is removed for good after ${daysInBin} days.`,
              zh: `已删除的对话将在 ${daysInBin} 天后永久移除。`,
            })}
            {policyKeepsTrail() &&
              ` ${[{ en: 'Your organisation keeps:', zh: '你所在的组织会保留：' }, ...keptByPolicy()].map(t).join(' ')}`}
          </p>
        )}
      </div>
      <div class="sheet-body">
        <div class="column">
          {chats.length === 0 && (
            <p class="hint chat-list-empty">{t({ en: 'No chats here.', zh: '这里没有对话。' })}</p>
          )}
          <ul class="library-list">
            {chats.slice(0, rows.value).map((info) => (
              <Row key={info.id} chat={chat} info={info} ticked={ticked} />
            ))}
          </ul>
          {chats.length > rows.value && (
            <button
              type="button"
              class="button quiet"
              onClick={() => {
                rows.value += pageRows;
              }}
            >
              {t({ en: 'Show more', zh: '显示更多' })}
            </button>
          )}
        </div>
      </div>
    </Sheet>
  );
}
