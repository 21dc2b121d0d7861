import { effect, untracked } from '@preact/signals';
import { type Status, terminalChats } from '../../generated/wire.gen.ts';
import { activeStatuses } from './chat.ts';
import { chatList, chatsOn, openChat, showChat } from './chats.ts';
import { addTabs } from './tabs.ts';

/**
 * The chat of an outside agent, or of `agentd run`, gets a tab when it starts or asks. It comes on screen in place of
 * a new chat that the user has not typed in, and when the panel opens while it is asking.
 */
export function followOutsideAgents(): void {
  let before: Map<string, Status> | undefined;
  let typedIn: string | undefined;
  addEventListener('input', () => {
    typedIn = openChat.value.id;
  });
  effect(() => {
    if (!chatList.value) return;
    const active = chatsOn('listed').filter(
      ({ id, driver, status }) =>
        (driver?.kind === 'lent' || id.startsWith(terminalChats)) && activeStatuses.includes(status),
    );
    const news = active.filter(
      ({ id, status }) => !before?.has(id) || (status === 'waiting' && before.get(id) !== status),
    );
    const asking = news.find(({ status }) => status === 'waiting');
    const isOpening = !before;
    before = new Map(active.map(({ id, status }) => [id, status]));
    const first = asking ?? news[0];
    if (!first) return;
    untracked(() => {
      addTabs(news.map(({ id }) => id));
      const { id } = openChat.value;
      if ((isOpening && asking) || (!chatList.value?.has(id) && typedIn !== id)) showChat(first.id);
    });
  });
}
