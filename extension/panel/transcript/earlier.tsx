import { ArrowUp } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { call } from '../../ui/core.ts';
import { t } from '../../ui/i18n.ts';
import type { Chat } from '../state/chat.ts';

/** A long chat opens on its last page. This adds the page before, and keeps the reader's place. */
export function Earlier({ chat }: { chat: Chat }): ComponentChildren {
  if (!chat.earlier.value) return null;
  const load = async (button: HTMLElement): Promise<void> => {
    const first = button.parentElement?.querySelector('[data-item] + *');
    chat.following.value = false;
    await call('showWindow', { chat: chat.id });
    requestAnimationFrame(() => first?.scrollIntoView({ block: 'center' }));
  };
  return (
    <button
      type="button"
      class="button quiet"
      onClick={({ currentTarget }) => chat.request.run(() => load(currentTarget))}
    >
      <ArrowUp />
      {t({ en: 'Show earlier', zh: '显示更早的内容' })}
    </button>
  );
}
