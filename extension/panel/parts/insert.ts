import type { Chat } from '../state/chat.ts';
import { focusComposer } from './focus.ts';

export const quoted = (text: string): string => text.trim().replace(/^/gm, '> ');

/** Adds a paragraph after whatever the user has typed. */
export function insert(chat: Chat, text: string): void {
  chat.text.value = [chat.text.value.trimEnd(), text].filter(Boolean).join('\n\n');
  focusComposer();
}

export function quote(chat: Chat, text: string): void {
  insert(chat, `${quoted(text)}\n\n`);
}
