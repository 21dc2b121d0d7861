// The chats that have a tab. Every window shows the same ones.
import { computed, effect, signal, untracked } from '@preact/signals';
import type { ChatInfo } from '../../generated/wire.gen.ts';
import { activeStatuses } from './chat.ts';
import { chatList, openChat, switchChat } from './chats.ts';

interface Entry {
  id: string;
  /** The chat's `updatedAt` when it was last on screen. */
  seen: number;
}

export interface ChatTab extends ChatInfo {
  /** Its run ended while it was not on screen. */
  unread: boolean;
}

const maxTabs = 6;
const { local } = chrome.storage;
const entries = signal((await local.get<{ chatTabs?: Entry[] }>('chatTabs')).chatTabs ?? []);

local.onChanged.addListener(({ chatTabs }) => {
  if (chatTabs) entries.value = (chatTabs.newValue as Entry[] | undefined) ?? [];
});

function keep(next: Entry[]): void {
  entries.value = next;
  void local.set({ chatTabs: next });
}

export const tabs = computed((): ChatTab[] =>
  entries.value.flatMap(({ id, seen }) => {
    const info = chatList.value?.get(id);
    if (!info || (info.shelf && id !== openChat.value.id)) return [];
    return { ...info, unread: info.updatedAt > seen && !activeStatuses.includes(info.status) };
  }),
);

/** When the strip is full, the stalest tab with nothing going on gives way. Its chat stays in the list. */
function withRoom(): Entry[] {
  const idle = tabs.value.filter(({ status, unread }) => !unread && !activeStatuses.includes(status));
  const [stalest] = tabs.value.length < maxTabs ? [] : idle.toSorted((a, b) => a.updatedAt - b.updatedAt);
  return entries.value.filter(({ id }) => id !== stalest?.id && tabs.value.some((tab) => tab.id === id));
}

effect(() => {
  const info = chatList.value?.get(openChat.value.id);
  if (!info) return;
  untracked(() => {
    const entry = { id: info.id, seen: info.updatedAt };
    const known = entries.value.find(({ id }) => id === info.id);
    if (!known) keep([...withRoom(), entry]);
    else if (known.seen !== entry.seen) keep(entries.value.map((each) => (each === known ? entry : each)));
  });
});

/** Gives tabs to chats that are not on screen. */
export function addTabs(ids: string[]): void {
  const missing = ids.filter((id) => !entries.value.some((entry) => entry.id === id));
  if (missing.length) keep([...withRoom(), ...missing.map((id) => ({ id, seen: 0 }))]);
}

/** Takes a chat's tab away. If it is on screen, its neighbour takes over. */
export function closeTab(id: string): void {
  const at = tabs.value.findIndex((tab) => tab.id === id);
  if (id === openChat.value.id && !switchChat((tabs.value[at + 1] ?? tabs.value[at - 1])?.id)) return;
  keep(entries.value.filter((entry) => entry.id !== id));
}
