import { t } from './i18n.ts';

const editors = ':is(form:has(.form-actions), .message-editor) textarea:not([data-kept])';
const typedIn = new WeakSet<EventTarget>();

/** Hears the input events of a dialog or of a chat's screen. */
export function noteTyping({ target }: Event): void {
  if (target) typedIn.add(target);
}

/**
 * Asks before a dialog, a sheet or a chat closes over an editor in which the user has written. Its own Cancel says as much already.
 * A box with `data-kept` has its text again when it is next opened.
 */
export function mayClose(container: Element | null): boolean {
  const boxes = container?.querySelectorAll<HTMLTextAreaElement>(editors) ?? [];
  const question = { en: 'Close, and lose the text that you have not saved?', zh: '要关闭并丢弃尚未保存的文字吗？' };
  return ![...boxes].some((box) => typedIn.has(box) && box.value.trim()) || confirm(t(question));
}
