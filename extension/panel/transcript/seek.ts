import { effect } from '@preact/signals';
import type { Chat } from '../state/chat.ts';

const flashMillis = 2000;

/** Scrolls to the message that the chat seeks, once it has arrived, and flashes it. Returns how to stop. */
export function seekMessages(scroller: HTMLElement, chat: Chat): () => void {
  return effect(() => {
    const id = chat.sought.value;
    if (!id || !chat.items.under().some((item) => item.peek().id === id)) return;
    chat.following.value = false;
    // It is drawn in the next frame.
    requestAnimationFrame(() => {
      const message = scroller.querySelector(`[data-item="${CSS.escape(id)}"] + *`);
      chat.sought.value = undefined;
      chat.following.value = false;
      message?.scrollIntoView({ block: 'start' });
      scroller.scrollTop -= 16;
      scroller.focus({ preventScroll: true });
      message?.classList.add('flash');
      setTimeout(() => message?.classList.remove('flash'), flashMillis);
    });
  });
}
