import type { ComponentChildren } from 'preact';
import { mount } from '../ui/mount.tsx';
import { settings } from '../ui/settings.ts';
import { openChat } from './chats.ts';
import { Composer } from './composer/composer.tsx';
import { Header } from './header/header.tsx';
import { TabStrip } from './header/tab-strip.tsx';
import { UndoBar } from './library/undo-bar.tsx';
import { Setup } from './setup.tsx';
import { Transcript } from './transcript/transcript.tsx';
import { withoutModel } from './workflows/screen.ts';
import './panel.css';

function Panel(): ComponentChildren {
  if (!settings.value.model.name && !withoutModel.value) return <Setup />;
  const chat = openChat.value;
  return (
    <>
      <Header chat={chat} />
      <TabStrip openId={chat.id} />
      <UndoBar chat={chat} />
      <main class="chat" key={chat.id}>
        <Transcript chat={chat} />
        <Composer chat={chat} />
      </main>
    </>
  );
}

mount(Panel);
