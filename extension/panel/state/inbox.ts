import { computed, signal } from '@preact/signals';
import type { InboxCount } from '../../generated/wire.gen.ts';
import { onPush } from '../../ui/core.ts';
import { chatList } from './chats.ts';

/** A new value means that the inbox has changed, whether or not its count has. */
export const inboxNews = signal<InboxCount>();
onPush(({ inbox }) => {
  if (inbox) inboxNews.value = inbox;
});

export const parkedCount = computed(
  () => [...(chatList.value?.values() ?? [])].filter((info) => info.unattended && info.status === 'waiting').length,
);

/** What waits for an answer, or has not been read. */
export const inboxCount = computed(() => parkedCount.value + (inboxNews.value?.unread ?? 0));
