import { signal } from '@preact/signals';
import type { Phrase, Shelf } from '../../generated/wire.gen.ts';
import { call, onPush } from '../../ui/core.ts';
import { chatList, openChat, switchChat } from '../state/chats.ts';
import { closeTab } from '../state/tabs.ts';

export const manageLabel: Phrase = { en: 'Manage or import chats', zh: '管理或导入对话' };

/** The latest move that can still be taken back. */
export const lastMove = signal<{ said: Phrase; label?: Phrase; undo(): Promise<unknown> }>();

// What it would bring back may have been of a chat that is now gone.
onPush(({ chats }) => {
  if (chats?.purged?.length) lastMove.value = undefined;
});

const moves: Record<Shelf, Phrase> = {
  listed: { en: 'Restored', zh: '已恢复' },
  archived: { en: 'Archived', zh: '已归档' },
  deleted: { en: 'Deleted', zh: '已删除' },
};

function shelfOf(chat: string): Shelf {
  return chatList.value?.get(chat)?.shelf ?? 'listed';
}

export async function shelve(chats: string[], shelf: Shelf): Promise<void> {
  const before = chats.map((chat) => ({ chat, shelf: shelfOf(chat) }));
  await Promise.all(chats.map((chat) => call('shelveChat', { chat, shelf })));
  const { en, zh } = moves[shelf];
  lastMove.value = {
    said: {
      en: `${en} ${chats.length === 1 ? 'the chat' : `${chats.length} chats`}.`,
      zh: `${zh} ${chats.length} 个对话。`,
    },
    undo: () => Promise.all(before.map((move) => call('shelveChat', move))),
  };
  if (shelf !== 'listed') leave(chats);
}

export async function purge(chats: string[]): Promise<void> {
  leave(chats);
  await call('purgeChats', { chats });
  // Its Undo would promise what can no longer be done.
  lastMove.value = undefined;
}

export const replacedLabel: Phrase = { en: 'Open the replaced version', zh: '打开被替换的版本' };

/** Copies a chat as it was before its latest edit or regeneration, and shows the copy. */
export async function openReplaced(chat: string): Promise<void> {
  const copy = crypto.randomUUID();
  await call('forkChat', { from: { chat, item: '' }, chat: copy });
  switchChat(copy);
}

/** Moves off a chat that was put away, and keeps whatever covers it open. */
function leave(chats: string[]): void {
  const { id, sheet } = openChat.value;
  if (!chats.includes(id)) return;
  const covering = sheet.value;
  closeTab(id);
  openChat.value.sheet.value = covering === 'library' ? covering : undefined;
}
