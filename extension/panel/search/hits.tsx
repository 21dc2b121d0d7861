import { Pin, PinOff } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Hit, Phrase } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { IconButton, onSingleClick } from '../../ui/controls.tsx';
import { call } from '../../ui/core.ts';
import { t } from '../../ui/i18n.ts';
import { useTask } from '../../ui/task.ts';
import { chatList, showMessage } from '../state/chats.ts';
import { hits } from './searcher.ts';

interface Props {
  onPick(): void;
}

const keyOf = ({ message }: Hit): string => `hit/${message.chat}/${message.item}`;
const titleOf = (chat: string): string | undefined => chatList.value?.get(chat)?.title;
const isPinned = ({ message }: Hit): boolean =>
  chatList.value?.get(message.chat)?.tops?.includes(Number(message.item)) ?? false;

function placeOf({ message, fromUser }: Hit): Phrase {
  if (!message.item) return { en: 'Title', zh: '标题' };
  return fromUser ? { en: 'You', zh: '你' } : { en: 'AI', zh: 'AI' };
}

function HitButton({ hit, from, onPick }: Props & { hit: Hit; from?: string }): ComponentChildren {
  return (
    <button
      type="button"
      class="hit"
      onClick={() => {
        onPick();
        showMessage(hit.message);
      }}
    >
      <span class="hint">{t(placeOf(hit))}</span>
      <span>
        {hit.before}
        {hit.match && <mark>{hit.match}</mark>}
        {hit.after}
        {from && <span class="hint truncate hit-chat">{from}</span>}
      </span>
    </button>
  );
}

function byChat(found: Hit[], row: (hit: Hit) => ComponentChildren): ComponentChildren {
  return [...Map.groupBy(found, ({ message }) => message.chat)].map(([chat, group]) => (
    <div key={chat} class="hits">
      <h3 class="truncate">{titleOf(chat)}</h3>
      {group.map(row)}
    </div>
  ));
}

export function Hits({ onPick }: Props): ComponentChildren {
  return byChat(hits.value, (hit) => <HitButton key={keyOf(hit)} hit={hit} onPick={onPick} />);
}

/** The pinned bookmarks, then the others by chat. */
export function BookmarkHits({ onPick }: Props): ComponentChildren {
  const pinning = useTask();
  const moved = useRef<{ hit: Hit; top: boolean }>(undefined);
  const pinned = hits.value.filter(isPinned);
  // The row is drawn anew in its other list, and the focus follows it.
  useLayoutEffect(() => {
    if (!moved.current || isPinned(moved.current.hit) !== moved.current.top) return;
    document.getElementById(keyOf(moved.current.hit))?.querySelector<HTMLElement>('.icon-button')?.focus();
    moved.current = undefined;
  });
  const row = (hit: Hit): ComponentChildren => {
    const top = isPinned(hit);
    return (
      <div key={keyOf(hit)} id={keyOf(hit)} class="bookmark">
        <HitButton hit={hit} from={top ? titleOf(hit.message.chat) : undefined} onPick={onPick} />
        <IconButton
          class="small"
          icon={top ? PinOff : Pin}
          label={top ? { en: 'Unpin', zh: '取消置顶' } : { en: 'Pin to the top', zh: '置顶' }}
          onClick={onSingleClick(() => {
            moved.current = { hit, top: !top };
            void pinning.run(() => call('pin', { message: hit.message, on: true, top: !top }));
          })}
        />
      </div>
    );
  };
  const others = hits.value.filter((hit) => !isPinned(hit));
  return (
    <>
      <Alert problem={pinning.problem.value} />
      {pinned.length > 0 && (
        <div class="hits">
          <h3>{t({ en: 'Pinned', zh: '已置顶' })}</h3>
          {pinned.map(row)}
        </div>
      )}
      {byChat(others, row)}
    </>
  );
}
