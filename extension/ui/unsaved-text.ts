import { t } from './i18n.ts';

const typedIn = new WeakSet<EventTarget>();

/** Hears the input events of a dialog or a sheet. */
export function noteTyping({ target }: Event): void {
  if (target) typedIn.add(target);
}

/**
 * Asks before a dialog or a sheet closes over an editor in which the user has written. Its own Cancel says as much already.
 * A box with `data-kept` has its text again when it is next opened.
 */
export function mayClose(container: Element | null): boolean {
  const boxes =
    container?.querySelectorAll<HTMLTextAreaElement>('form:has(.form-actions) textarea:not([data-kept])') ?? [];
  const question = { en: 'Close, and lose the text that you have not saved?', zh: '要关闭并丢弃尚未保存的文字吗？' };
  return ![...boxes].some((box) => typedIn.has(box) && box.value.trim()) || confirm(t(question));
}
