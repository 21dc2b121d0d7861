import { ArrowDown } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Phrase } from '../../generated/wire.gen.ts';
import { t } from '../../ui/i18n.ts';
import { InboxSheet } from '../inbox/sheet.tsx';
import { KnowledgeSheet } from '../knowledge/sheet.tsx';
import { Library } from '../library/library.tsx';
import { StepLog } from '../log/step-log.tsx';
import { followEnd } from '../parts/follow.ts';
import { UsageSheet } from '../parts/usage-sheet.tsx';
import { SchedulesSheet } from '../schedules/sheet.tsx';
import { SearchSheet } from '../search/search.tsx';
import type { Chat } from '../state/chat.ts';
import { chatList } from '../state/chats.ts';
import { WatchesSheet } from '../watches/sheet.tsx';
import { BatchButton, BatchSheet } from '../workflows/batch-results.tsx';
import { WorkflowsSheet } from '../workflows/sheet.tsx';
import { WorkspaceSheet } from '../workspace/sheet.tsx';
import { Earlier } from './earlier.tsx';
import { Asked, Entries, OpenAsks } from './entries.tsx';
import { LiveReply } from './reply.tsx';
import { seekMessages } from './seek.ts';
import { Welcome } from './welcome.tsx';
import './transcript.css';

function whatIsNeeded(chat: Chat): Phrase | undefined {
  const asked = chat.items.asking.value.at(-1)?.value;
  if (!asked) return undefined;
  return asked.question ? { en: 'Answer needed', zh: '需要回答' } : { en: 'Approval needed', zh: '需要批准' };
}

/** Over a sheet, it shows only when the run waits for the user. */
function JumpToEnd({ chat }: { chat: Chat }): ComponentChildren {
  const needed = whatIsNeeded(chat);
  // The inbox shows a parked run's card itself.
  if (chat.sheet.value === 'inbox' && chatList.value?.get(chat.id)?.unattended) return null;
  if (chat.sheet.value ? !needed : chat.following.value) return null;
  return (
    <button
      type="button"
      class={`button small jump ${needed ? 'primary' : ''}`}
      onClick={() => {
        if (chat.cover(undefined)) chat.following.value = true;
      }}
    >
      <ArrowDown />
      {t(needed ?? { en: 'Latest', zh: '最新' })}
    </button>
  );
}

export function Transcript({ chat }: { chat: Chat }): ComponentChildren {
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => followEnd(scroller.current as HTMLElement, chat.following), [chat]);
  useLayoutEffect(() => seekMessages(scroller.current as HTMLElement, chat), [chat]);
  // A saved chat has no items until they load, and should not flash the welcome.
  const isNew = chat.empty.value && chatList.value?.has(chat.id) === false;
  return (
    <div class="transcript">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard scrolls only what has focus */}
      <div ref={scroller} class="log" role="log" tabIndex={0} aria-label={t({ en: 'Conversation', zh: '对话' })}>
        <div class="entries column">
          {isNew && <Welcome chat={chat} />}
          <Earlier chat={chat} />
          <Entries chat={chat} />
          {chat.status.value === 'running' && (
            <LiveReply reply={chat.streaming} driver={chatList.value?.get(chat.id)?.driver} />
          )}
          <BatchButton chat={chat} />
          <OpenAsks chat={chat} />
        </div>
      </div>
      {chat.sheet.value === 'steps' && <StepLog chat={chat} />}
      {chat.sheet.value === 'batch' && <BatchSheet chat={chat} />}
      {chat.sheet.value === 'usage' && <UsageSheet chat={chat} />}
      {chat.sheet.value === 'library' && <Library chat={chat} />}
      {chat.sheet.value === 'workspace' && <WorkspaceSheet chat={chat} />}
      {chat.sheet.value === 'search' && <SearchSheet chat={chat} bookmarks={false} />}
      {chat.sheet.value === 'bookmarks' && <SearchSheet chat={chat} bookmarks />}
      {chat.sheet.value === 'workflows' && <WorkflowsSheet chat={chat} />}
      {chat.sheet.value === 'watches' && <WatchesSheet chat={chat} />}
      {chat.sheet.value === 'schedules' && <SchedulesSheet chat={chat} />}
      {chat.sheet.value === 'inbox' && <InboxSheet chat={chat} Asked={Asked} />}
      {chat.sheet.value === 'knowledge' && <KnowledgeSheet chat={chat} />}
      <JumpToEnd chat={chat} />
    </div>
  );
}
