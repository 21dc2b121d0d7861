import { effect, signal, untracked } from '@preact/signals';
import type { ChatInfo, Chats, ItemRef, Shelf, Status } from '../../generated/wire.gen.ts';
import { draftPrefix } from '../../storage/drafts.ts';
import { call, onDisconnect, onPush } from '../../ui/core.ts';
import { asProblem } from '../../ui/problem.ts';
import { mayClose } from '../../ui/unsaved-text.ts';
import { activeStatuses, Chat } from './chat.ts';
import { closeDraft, draftOf } from './draft.ts';

// Unlike localStorage, which Chrome writes seconds later, this outlasts a crash.
const { local } = chrome.storage;
const { openChat: remembered } = await local.get<{ openChat?: string }>('openChat');
const unfinished: Status[] = [...activeStatuses, 'interrupted'];
const visited = new Map<string, Chat>();
/** The first list on a connection has every chat. */
let listIsWhole = true;
/** Settles once the latest draft to be moved is stored in its new place. */
let leaving: Promise<unknown> | undefined;

/** Every chat that has a message, by ID. It is undefined until the core has said. */
export const chatList = signal<ReadonlyMap<string, ChatInfo>>();

export const openChat = signal(visit(remembered ?? crypto.randomUUID()));

export function visit(id: string): Chat {
  const chat = visited.get(id) ?? new Chat(id);
  visited.set(id, chat);
  return chat;
}

/** Puts a chat on screen: by default, a new one. A run in the chat that it replaces goes on. */
export function showChat(id: string = crypto.randomUUID()): void {
  openChat.value = visit(id);
}

/** Does so at the user's wish, unless they would rather keep what they have written in an editor. */
export function switchChat(id?: string): boolean {
  const agreed = id === openChat.value.id || mayClose(document.querySelector('main.chat'));
  if (agreed) showChat(id);
  return agreed;
}

/** Puts a message on screen, in whichever chat it is. With no item, only the chat. */
export function showMessage({ chat: id, item }: ItemRef): void {
  const chat = visit(id);
  openChat.value.sheet.value = undefined;
  chat.sought.value = item || undefined;
  if (item && chat === openChat.value) void chat.request.run(() => call('showWindow', { chat: id, from: item }));
  else switchChat(id);
}

/** The chats on a shelf, the latest first. */
export function chatsOn(shelf: Shelf): ChatInfo[] {
  return [...(chatList.value?.values() ?? [])]
    .filter((info) => (info.shelf ?? 'listed') === shelf)
    .sort((a, b) => b.updatedAt - a.updatedAt);
}

/** Opens a new chat with what was not yet sent in the one on screen. Resolves to whether there was anything. */
export function continueInNewChat(): Promise<boolean> {
  const [left, next] = [openChat.value, visit(crypto.randomUUID())];
  const moved = draftOf(left).moveTo(draftOf(next));
  leaving = moved;
  showChat(next.id);
  return moved;
}

function forget(id: string): void {
  const chat = visited.get(id);
  if (!chat) return;
  visited.delete(id);
  closeDraft(chat);
  if (chat !== openChat.value) return;
  const moved = continueInNewChat();
  const { succeeded } = openChat.value;
  void moved.then((withDraft) => {
    succeeded.value = { withDraft };
  });
}

function relist({ list, purged = [] }: Chats): void {
  const next = new Map(listIsWhole ? [] : chatList.value);
  for (const info of list) next.set(info.id, info);
  // A worker may have been stopped before it could say which chats had gone.
  const gone = listIsWhole ? [...(chatList.value?.keys() ?? [])].filter((id) => !next.has(id)) : purged;
  for (const id of gone) next.delete(id);
  chatList.value = next;
  listIsWhole = false;
  gone.forEach(forget);
}

function showLatestUnfinished(chats: ChatInfo[]): void {
  const [latest] = chats.filter(({ status }) => unfinished.includes(status)).sort((a, b) => b.updatedAt - a.updatedAt);
  if (latest) showChat(latest.id);
}

function watch(chat: Chat): void {
  chat.streaming.clear();
  // After a reconnection, the reader keeps all that had loaded.
  const from = chat.sought.value ?? chat.items.under()[0]?.value.seq?.toString();
  call('watchChat', { chat: chat.id, from }).catch((error: unknown) => {
    chat.request.problem.value = asProblem(error);
  });
}

effect(() => {
  const chat = openChat.value;
  void local.set({ openChat: chat.id });
  untracked(() => watch(chat));
  // While this is held, the worker waits before it deletes the draft and its files.
  const offScreen = Promise.withResolvers<unknown>();
  void navigator.locks.request(draftPrefix + chat.id, { mode: 'shared' }, () => offScreen.promise);
  return () => {
    chat.unload();
    offScreen.resolve(leaving);
  };
});

onDisconnect(() => {
  listIsWhole = true;
  watch(openChat.value);
});

// The worker asks for this when the user continues a toolbar answer here.
chrome.runtime.onMessage.addListener((message: { showChat?: unknown }, { tab, origin }) => {
  if (typeof message.showChat === 'string' && (!tab || origin === location.origin)) switchChat(message.showChat);
});

onPush(({ chats, chat: update, draft }) => {
  if (chats && !chatList.value && !remembered) showLatestUnfinished(chats.list);
  if (chats) relist(chats);
  const chat = openChat.value;
  if (update?.chat === chat.id) chat.apply(update);
  if (draft?.chat === chat.id) chat.streaming.apply(draft);
});
