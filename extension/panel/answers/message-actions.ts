import type { Item } from '../../generated/wire.gen.ts';
import { call } from '../../ui/core.ts';
import { nodesWithSources, textWithSources } from '../citations/exported.ts';
import { lastMove, openReplaced, replacedLabel } from '../library/filing.ts';
import { focusComposer } from '../parts/focus.ts';
import { replyNodes } from '../rich/reply-nodes.ts';
import { outgoing } from '../state/actions.ts';
import type { Chat } from '../state/chat.ts';
import { chatList, switchChat } from '../state/chats.ts';

export function sourceOf({ user, reply }: Item): string {
  return user?.text ?? (reply ? textWithSources(reply) : '');
}

/** The message in the form of the core's HTML. */
export function nodesOf({ user, reply }: Item): DocumentFragment {
  if (reply) return nodesWithSources(replyNodes(reply), reply);
  const nodes = new DocumentFragment();
  const paragraph = nodes.appendChild(document.createElement('p'));
  for (const line of (user?.text ?? '').split('\n')) paragraph.append(line, document.createElement('br'));
  paragraph.lastChild?.remove();
  return nodes;
}

/** The words of a message, without its marks and blocks of code. */
export function proseOf(item: Item): string {
  const nodes = item.reply ? replyNodes(item.reply) : nodesOf(item);
  for (const mark of nodes.querySelectorAll('cite')) mark.remove();
  for (const unspoken of nodes.querySelectorAll('pre, br')) unspoken.replaceWith('\n');
  return nodes.textContent;
}

/** Whether the run that an answer ends made any call, other than the look that went with the message. */
export function hasSteps(chat: Chat, { seq = 0 }: Item): boolean {
  const before = chat.items.under().findLast((entry) => {
    const { seq: at = 0, step, reply } = entry.peek();
    return at < seq && (step ?? (reply?.final && !reply.superseded));
  });
  const step = before?.peek().step;
  return step !== undefined && !step.inResearch && step.tool !== 'view_page';
}

export function isBookmarked(chat: Chat, { id }: Item): boolean {
  return chatList.value?.get(chat.id)?.pins?.includes(Number(id)) ?? false;
}

export async function toggleBookmark(chat: Chat, item: Item): Promise<void> {
  await call('pin', { message: { chat: chat.id, item: item.id }, on: !isBookmarked(chat, item) });
}

export async function fork(chat: Chat, item: Item): Promise<void> {
  const copy = crypto.randomUUID();
  await call('forkChat', { from: { chat: chat.id, item: item.id }, chat: copy });
  switchChat(copy);
}

/** Asks again from a message of the user's with new text, or from the latest answer with none. */
export async function redo(chat: Chat, { id, user }: Item, text = ''): Promise<void> {
  await call('redo', { item: id, send: await outgoing(chat, { text }) });
  const said = user ? { en: 'Edited.', zh: '已修改。' } : { en: 'Asked again.', zh: '已重新提问。' };
  lastMove.value = { said, label: replacedLabel, undo: () => openReplaced(chat.id) };
  focusComposer();
}
