import { ListTree, Settings, SquarePen } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { IconButton, Logo } from '../../ui/controls.tsx';
import { openSettings } from '../../ui/settings.ts';
import type { Chat } from '../chat.ts';
import { chatList, showChat } from '../chats.ts';
import { stepLogLabel } from '../log/step-log.tsx';
import { ChatMenu } from './chat-menu.tsx';
import { OptionsMenu } from './options-menu.tsx';
import './header.css';

export function Header({ chat }: { chat: Chat }): ComponentChildren {
  const title = chatList.value?.get(chat.id)?.title || 'Outrigger';
  return (
    <header class="header">
      <Logo size={20} />
      <div class="header-titles">
        <h1 class="truncate" title={title}>
          {title}
        </h1>
        <OptionsMenu chat={chat} />
      </div>
      {!chat.empty.value && (
        <IconButton
          icon={ListTree}
          label={stepLogLabel}
          onClick={() => {
            chat.sheet.value = chat.sheet.value === 'steps' ? undefined : 'steps';
          }}
        />
      )}
      <IconButton icon={SquarePen} label={{ en: 'New chat', zh: '新对话' }} onClick={() => showChat()} />
      <ChatMenu openId={chat.id} />
      <IconButton icon={Settings} label={{ en: 'Settings', zh: '设置' }} onClick={openSettings} />
    </header>
  );
}
