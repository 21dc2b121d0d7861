import { effect, signal, untracked } from '@preact/signals';
import type { ChatInfo, Status } from '../generated/wire.gen.ts';
import { call, onDisconnect, onPush } from '../ui/core.ts';
import { asProblem } from '../ui/problem.ts';
import { activeStatuses, Chat } from './chat.ts';

// Unlike localStorage, which Chrome writes seconds later, this outlasts a crash.
const { local } = chrome.storage;
const { openChat: remembered } = await local.get<{ openChat?: string }>('openChat');
const unfinished: Status[] = [...activeStatuses, 'interrupted'];
const visited = new Map<string, Chat>();

/** Every chat that has a message, by ID. It is undefined until the core has said. */
export const chatList = signal<ReadonlyMap<string, ChatInfo>>();

export const openChat = signal(visit(remembered ?? crypto.randomUUID()));

function visit(id: string): Chat {
  const chat = visited.get(id) ?? new Chat(id);
  visited.set(id, chat);
  return chat;
}

/** Puts a chat on screen: by default, a new one. A run in the chat that it replaces goes on. */
export function showChat(id: string = crypto.randomUUID()): void {
  openChat.value = visit(id);
}

function showLatestUnfinished(chats: ChatInfo[]): void {
  const [latest] = chats.filter(({ status }) => unfinished.includes(status)).sort((a, b) => b.updatedAt - a.updatedAt);
  if (latest) showChat(latest.id);
}

function watch(chat: Chat): void {
  chat.streaming.clear();
  call('watchChat', { chat: chat.id }).catch((error: unknown) => {
    chat.request.problem.value = asProblem(error);
  });
}

effect(() => {
  const chat = openChat.value;
  void local.set({ openChat: chat.id });
  untracked(() => watch(chat));
  return () => chat.unload();
});

onDisconnect(() => watch(openChat.value));

onPush(({ chats, chat: update, draft }) => {
  if (chats && !chatList.value && !remembered) showLatestUnfinished(chats.list);
  const chat = openChat.value;
  if (chats) chatList.value = new Map([...(chatList.value ?? []), ...chats.list.map((it) => [it.id, it] as const)]);
  if (update?.chat === chat.id) chat.apply(update);
  if (draft?.chat === chat.id) chat.streaming.apply(draft);
});
