import { X } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { IconButton } from '../../ui/controls.tsx';
import { t } from '../../ui/i18n.ts';
import { activeStatuses } from '../state/chat.ts';
import { switchChat } from '../state/chats.ts';
import { type ChatTab, closeTab, tabs } from '../state/tabs.ts';
import { statusLabels } from './chat-menu.tsx';
import { tabNames } from './tab-names.ts';
import './tab-strip.css';

function moveFocus({ key, currentTarget }: KeyboardEvent): void {
  const tab = currentTarget as HTMLElement;
  const next = { ArrowLeft: tab.previousElementSibling, ArrowRight: tab.nextElementSibling }[key];
  (next as HTMLElement | null | undefined)?.focus();
}

interface TabProps {
  tab: ChatTab;
  /** What is shown of its title. */
  name?: string;
  selected: boolean;
  inOrder: boolean;
}

function Tab({ tab, name, selected, inOrder }: TabProps): ComponentChildren {
  const reworded = name !== tab.title;
  const marked = tab.unread || activeStatuses.includes(tab.status);
  return (
    <button
      type="button"
      role="tab"
      aria-selected={selected}
      tabIndex={inOrder ? 0 : -1}
      title={tab.title}
      onClick={() => switchChat(tab.id)}
      onAuxClick={() => closeTab(tab.id)}
      onKeyDown={(event) => (event.key === 'Delete' ? closeTab(tab.id) : moveFocus(event))}
    >
      {marked && (
        <span class="chat-status" role="img" aria-label={t(statusLabels[tab.status])} data-status={tab.status} />
      )}
      <span class="truncate" aria-hidden={reworded}>
        {name}
      </span>
      {reworded && <span class="visually-hidden">{tab.title}</span>}
    </button>
  );
}

/** It appears once there is another chat to switch to. */
export function TabStrip({ openId }: { openId: string }): ComponentChildren {
  const all = tabs.value;
  const hasOwn = all.some(({ id }) => id === openId);
  if (all.length <= Number(hasOwn)) return null;
  const names = tabNames(all.map(({ title }) => title));
  return (
    <nav class="tab-strip" aria-label={t({ en: 'Open chats', zh: '打开的对话' })}>
      <div role="tablist">
        {all.map((tab, index) => (
          <Tab
            key={tab.id}
            tab={tab}
            name={names[index]}
            selected={tab.id === openId}
            inOrder={hasOwn ? tab.id === openId : index === 0}
          />
        ))}
      </div>
      {hasOwn && (
        <IconButton
          class="small"
          icon={X}
          label={{ en: 'Close this tab', zh: '关闭此标签' }}
          onClick={() => closeTab(openId)}
        />
      )}
    </nav>
  );
}
