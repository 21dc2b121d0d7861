import { Library, type LucideIcon, MessagesSquare, Search } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { ChatInfo, Phrase, Status } from '../../generated/wire.gen.ts';
import { IconButton } from '../../ui/controls.tsx';
import { formatMoment } from '../../ui/format.ts';
import { t } from '../../ui/i18n.ts';
import { Popover } from '../../ui/popover.tsx';
import { manageLabel } from '../library/filing.ts';
import { searchLabel } from '../search/search.tsx';
import type { Chat, SheetName } from '../state/chat.ts';
import { chatsOn, switchChat } from '../state/chats.ts';

const maxRows = 50;

export const statusLabels: Record<Status, Phrase> = {
  idle: { en: 'Idle', zh: '空闲' },
  running: { en: 'Running', zh: '运行中' },
  waiting: { en: 'Needs your answer', zh: '等待你回应' },
  paused: { en: 'You have taken over', zh: '你已接管' },
  done: { en: 'Done', zh: '已完成' },
  stopped: { en: 'Stopped', zh: '已停止' },
  failed: { en: 'Failed', zh: '失败' },
  interrupted: { en: 'Interrupted', zh: '已中断' },
};

/** The most pressing thing that goes on in a chat that is not on screen. */
function backgroundStatus(chats: ChatInfo[], openId: string): Status | undefined {
  const pressing: Status[] = ['waiting', 'paused', 'running'];
  return pressing.find((status) => chats.some((chat) => chat.id !== openId && chat.status === status));
}

function ChatRows({ chats, openId, close }: { chats: ChatInfo[]; openId: string; close(): void }): ComponentChildren {
  if (chats.length === 0) {
    return (
      <p class="hint chat-list-empty">{t({ en: 'Your chats will appear here.', zh: '你的对话会显示在这里。' })}</p>
    );
  }
  return (
    <ul class="chat-list" aria-label={t({ en: 'Past chats', zh: '历史对话' })}>
      {chats.slice(0, maxRows).map(({ id, title, status, updatedAt }) => (
        <li key={id}>
          <button
            type="button"
            aria-current={id === openId}
            onClick={() => {
              close();
              switchChat(id);
            }}
          >
            <span class="truncate chat-title">{title}</span>
            <span class="chat-status" data-status={status}>
              {t(statusLabels[status])}
            </span>
            <span>{formatMoment(updatedAt)}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}

function Ways({ chat, close }: { chat: Chat; close(): void }): ComponentChildren {
  const way = (sheet: SheetName, Icon: LucideIcon, label: Phrase): ComponentChildren => (
    <button
      type="button"
      class="button quiet"
      onClick={() => {
        close();
        chat.cover(sheet);
      }}
    >
      <Icon />
      {t(label)}
    </button>
  );
  return (
    <div class="chat-ways">
      {way('search', Search, searchLabel)}
      {way('library', Library, manageLabel)}
    </div>
  );
}

export function ChatMenu({ chat }: { chat: Chat }): ComponentChildren {
  const chats = chatsOn('listed');
  const elsewhere = backgroundStatus(chats, chat.id);
  return (
    <div class="chat-menu" data-status={elsewhere}>
      <Popover
        place="below end"
        trigger={(opens) => <IconButton {...opens} icon={MessagesSquare} label={{ en: 'Chats', zh: '对话列表' }} />}
      >
        {(close) => (
          <>
            <ChatRows chats={chats} openId={chat.id} close={close} />
            <Ways chat={chat} close={close} />
          </>
        )}
      </Popover>
      <span class="visually-hidden" role="status">
        {elsewhere === 'waiting' && t({ en: 'Another chat needs your answer.', zh: '另一个对话等待你回应。' })}
      </span>
    </div>
  );
}
