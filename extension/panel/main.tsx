import type { ComponentChildren } from 'preact';
import { locks } from '../ui/locks.ts';
import { isAgent } from '../ui/model-select.tsx';
import { mount } from '../ui/mount.tsx';
import { settings } from '../ui/settings.ts';
import { noteTyping } from '../ui/unsaved-text.ts';
import { expectMessage } from '../ui/writing.ts';
import { useShortcuts } from './commands/keys.ts';
import { Composer } from './composer/composer.tsx';
import { Header } from './header/header.tsx';
import { TabStrip } from './header/tab-strip.tsx';
import { DeletedNotice } from './library/deleted-notice.tsx';
import { ExportNotice } from './library/export.tsx';
import { UndoBar } from './library/undo-bar.tsx';
import { OwnerChat } from './rich/owner.ts';
import { Setup } from './setup.tsx';
import type { Chat } from './state/chat.ts';
import { chatList, openChat } from './state/chats.ts';
import { followOutsideAgents } from './state/outside-agents.ts';
import { withoutModel } from './state/workflow-screen.ts';
import { RecordingNotice } from './teach/notice.tsx';
import { followTeaching } from './teach/state.ts';
import { Transcript } from './transcript/transcript.tsx';
import './panel.css';

followOutsideAgents();
followTeaching();
// A suggestion, Retry or an approval sends with no typing.
document.documentElement.addEventListener('pointerenter', expectMessage);

function ChatScreen({ chat }: { chat: Chat }): ComponentChildren {
  useShortcuts(chat);
  return (
    <main class="chat" onInput={noteTyping}>
      <OwnerChat.Provider value={chat.id}>
        <Transcript chat={chat} />
      </OwnerChat.Provider>
      <Composer chat={chat} />
    </main>
  );
}

function Panel(): ComponentChildren {
  const chat = openChat.value;
  // A driven chat needs no model, nor does one that has picked an outside agent.
  if (
    !settings.value.model.name &&
    !locks.value.problem &&
    !withoutModel.value &&
    !isAgent(chat.options.intended.value.model) &&
    !chatList.value?.get(chat.id)?.driver
  ) {
    return (
      <>
        <TabStrip openId={chat.id} />
        <RecordingNotice chat={chat} />
        <Setup chat={chat} />
      </>
    );
  }
  return (
    <>
      <Header chat={chat} />
      <TabStrip openId={chat.id} />
      <RecordingNotice chat={chat} />
      <UndoBar chat={chat} />
      <ExportNotice />
      <DeletedNotice chat={chat} />
      <ChatScreen key={chat.id} chat={chat} />
    </>
  );
}

mount(Panel);
