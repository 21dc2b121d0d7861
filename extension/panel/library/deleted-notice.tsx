import { Trash, X } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { daysInBin } from '../../generated/wire.gen.ts';
import { IconButton } from '../../ui/controls.tsx';
import { formatMoment } from '../../ui/format.ts';
import { t } from '../../ui/i18n.ts';
import type { Chat } from '../state/chat.ts';
import { chatList, continueInNewChat } from '../state/chats.ts';
import { shelve } from './filing.ts';
import './library.css';

const binMillis = daysInBin * 24 * 3600_000;

function InBin({ chat, since }: { chat: Chat; since: number }): ComponentChildren {
  const due = formatMoment(since + binMillis);
  return (
    <div class="deleted-notice">
      <Trash />
      <p role="status">
        {t({
          en: `This chat is deleted, and takes no messages. It goes for good after ${due}.`,
          zh: `此对话已删除，不再接收消息，将在 ${due}之后永久移除。`,
        })}
      </p>
      <div>
        <button type="button" class="button small" onClick={() => chat.request.run(() => shelve([chat.id], 'listed'))}>
          {t({ en: 'Bring it back', zh: '恢复对话' })}
        </button>
        <button type="button" class="button small" onClick={() => chat.request.run(continueInNewChat)}>
          {t({ en: 'Take my text elsewhere', zh: '带着文字另起对话' })}
        </button>
      </div>
    </div>
  );
}

/** Says that the chat on screen is deleted, or that it stands in for one that is gone. */
export function DeletedNotice({ chat }: { chat: Chat }): ComponentChildren {
  const info = chatList.value?.get(chat.id);
  if (info?.shelf === 'deleted') return <InBin chat={chat} since={info.shelvedAt ?? 0} />;
  const succeeded = chat.succeeded.value;
  if (info || !succeeded) return null;
  const gone = { en: 'The chat that was open here has been deleted for good.', zh: '此处原先打开的对话已被永久删除。' };
  const kept = { en: 'What you had not sent is below, in a new chat.', zh: '你尚未发送的内容已移到下方的新对话中。' };
  return (
    <div class="deleted-notice">
      <Trash />
      <p role="status">{(succeeded.withDraft ? [gone, kept] : [gone]).map(t).join(' ')}</p>
      <IconButton
        class="small"
        icon={X}
        label={{ en: 'Dismiss', zh: '关闭提示' }}
        onClick={() => {
          chat.succeeded.value = undefined;
        }}
      />
    </div>
  );
}
