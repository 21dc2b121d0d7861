import { createRef } from 'preact';

export const messageBox = createRef<HTMLTextAreaElement>();

/** For a control that is about to vanish, and would take the keyboard's place with it. */
export function focusComposer(): void {
  messageBox.current?.focus();
}
