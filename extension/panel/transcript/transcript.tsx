import type { Signal } from '@preact/signals';
import { ArrowDown } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Item } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { t } from '../../ui/i18n.ts';
import type { Chat } from '../chat.ts';
import { chatList } from '../chats.ts';
import { FileChips } from '../file-chip.tsx';
import { Approval } from './approval.tsx';
import { followEnd } from './follow.ts';
import { LiveReply, Reply } from './reply.tsx';
import { Step } from './step.tsx';
import { Welcome } from './welcome.tsx';
import './transcript.css';

function Entry({ chat, item }: { chat: Chat; item: Signal<Item> }): ComponentChildren {
  const { id, at, user, reply, step, approval, notice, problem } = item.value;
  if (reply) return <Reply reply={reply} />;
  if (step) return <Step step={step} startedAt={at} status={step.outcome ? undefined : chat.status.value} />;
  if (approval) return <Approval chat={chat} id={id} askedAt={at} approval={approval} />;
  if (notice) return <p class="notice">{t(notice)}</p>;
  if (!user) return <Alert problem={problem} linkSettings />;
  return (
    <div class="user-message">
      <FileChips files={user.attachments ?? []} />
      {user.text && <p>{user.text}</p>}
    </div>
  );
}

function Entries({ chat }: { chat: Chat }): ComponentChildren {
  const items = chat.items.value;
  // A saved chat has no items until they load, and should not flash the welcome.
  if (items.length === 0) return chatList.value?.has(chat.id) === false && <Welcome chat={chat} />;
  return items.map((item) => <Entry key={item.peek().id} chat={chat} item={item} />);
}

function JumpToEnd({ chat }: { chat: Chat }): ComponentChildren {
  if (chat.following.value) return null;
  const waiting = chat.status.value === 'waiting';
  return (
    <button
      type="button"
      class={`button small jump ${waiting ? 'primary' : ''}`}
      onClick={() => {
        chat.following.value = true;
      }}
    >
      <ArrowDown />
      {t(waiting ? { en: 'Approval needed', zh: '需要批准' } : { en: 'Latest', zh: '最新' })}
    </button>
  );
}

export function Transcript({ chat }: { chat: Chat }): ComponentChildren {
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => followEnd(scroller.current as HTMLElement, chat.following), [chat]);
  return (
    <div class="transcript">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard scrolls only what has focus */}
      <div ref={scroller} class="log" role="log" tabIndex={0} aria-label={t({ en: 'Conversation', zh: '对话' })}>
        <div class="entries column">
          <Entries chat={chat} />
          {chat.status.value === 'running' && <LiveReply reply={chat.streaming} />}
        </div>
      </div>
      <JumpToEnd chat={chat} />
    </div>
  );
}
