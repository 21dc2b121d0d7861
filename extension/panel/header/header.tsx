import { ListTree, SquarePen } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { IconButton, Logo } from '../../ui/controls.tsx';
import { MoreMenu } from '../commands/more-menu.tsx';
import { InboxButton } from '../inbox/button.tsx';
import { stepLogLabel } from '../log/step-log.tsx';
import type { Chat } from '../state/chat.ts';
import { switchChat } from '../state/chats.ts';
import { ChatMenu } from './chat-menu.tsx';
import { OptionsMenu } from './options-menu.tsx';
import { Title } from './title.tsx';
import './header.css';

export function Header({ chat }: { chat: Chat }): ComponentChildren {
  return (
    <header class="header">
      <Logo size={20} />
      <div class="header-titles">
        <Title chat={chat} />
        <OptionsMenu chat={chat} />
      </div>
      <InboxButton />
      {!chat.empty.value && (
        <IconButton
          icon={ListTree}
          label={stepLogLabel}
          onClick={() => {
            chat.cover(chat.sheet.value === 'steps' ? undefined : 'steps');
          }}
        />
      )}
      <IconButton icon={SquarePen} label={{ en: 'New chat', zh: '新对话' }} onClick={() => switchChat()} />
      <ChatMenu chat={chat} />
      <MoreMenu chat={chat} />
    </header>
  );
}
