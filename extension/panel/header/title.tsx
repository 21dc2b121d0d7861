import type { ComponentChildren } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { call } from '../../ui/core.ts';
import { t } from '../../ui/i18n.ts';
import { renaming } from '../commands/commands.ts';
import { focusComposer } from '../parts/focus.ts';
import type { Chat } from '../state/chat.ts';
import { chatList } from '../state/chats.ts';

function TitleField({ chat, title }: { chat: Chat; title: string }): ComponentChildren {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => input.current?.select(), []);
  return (
    <input
      ref={input}
      class="input title-field"
      aria-label={t({ en: 'Title', zh: '标题' })}
      defaultValue={title}
      maxLength={200}
      onKeyDown={({ key, isComposing, currentTarget }) => {
        if (isComposing || (key !== 'Enter' && key !== 'Escape')) return;
        if (key === 'Escape') currentTarget.value = title;
        currentTarget.blur();
        setTimeout(focusComposer);
      }}
      onBlur={({ currentTarget: { value } }) => {
        renaming.value = false;
        if (value.trim() && value !== title)
          void chat.request.run(() => call('renameChat', { chat: chat.id, title: value }));
      }}
    />
  );
}

export function Title({ chat }: { chat: Chat }): ComponentChildren {
  const title = chatList.value?.get(chat.id)?.title || 'Outrigger';
  if (renaming.value) return <TitleField chat={chat} title={title} />;
  return (
    <h1 class="truncate" title={title}>
      {title}
    </h1>
  );
}
