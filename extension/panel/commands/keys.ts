import { useLayoutEffect } from 'preact/hooks';
import { call } from '../../ui/core.ts';
import { chordOf, isMac } from '../parts/chord.tsx';
import { focusComposer } from '../parts/focus.ts';
import type { Chat } from '../state/chat.ts';
import { commandsFor } from './commands.ts';
import { paletteChord, showPalette } from './palette.tsx';

function shownMessages(): HTMLElement[] {
  const all = document.querySelectorAll<HTMLElement>('[role=log] :is(.user-message, .reply)');
  return [...all].filter((each) => each.checkVisibility());
}

function moveTo(chat: Chat, message: HTMLElement | undefined): void {
  chat.following.value = !message;
  if (message) {
    message.tabIndex = -1;
    message.focus({ preventScroll: true });
    message.scrollIntoView({ block: 'start' });
  } else focusComposer();
}

function moveBy(chat: Chat, step: 1 | -1): void {
  const messages = shownMessages();
  const at = messages.findIndex((each) => each.contains(document.activeElement));
  moveTo(chat, messages[Math.max((at < 0 ? messages.length : at) + step, 0)]);
}

async function moveToEnd(chat: Chat, end: 'first' | 'last'): Promise<void> {
  chat.sheet.value = undefined;
  // A long chat opens on its last page.
  if (end === 'first' && chat.earlier.value) await call('showWindow', { chat: chat.id, from: '1' });
  await new Promise(requestAnimationFrame);
  moveTo(chat, shownMessages().at(end === 'first' ? 0 : -1));
}

/** On a Mac, ⌥⇧ with an arrow selects to the edge of a paragraph. */
function selectsText(target: EventTarget | null): boolean {
  return isMac && (target instanceof HTMLTextAreaElement || target instanceof HTMLInputElement) && target.value !== '';
}

function actionFor(chat: Chat, event: KeyboardEvent): (() => unknown) | undefined {
  const chord = chordOf(event);
  if (chord === paletteChord) return () => showPalette(chat);
  if (chord)
    return commandsFor(chat)
      .flat()
      .find((command) => command.chord === chord)?.run;
  if (document.querySelector(':popover-open')) return undefined;
  const { key, altKey, shiftKey, target } = event;
  if (altKey && !(target instanceof HTMLSelectElement) && (key === 'ArrowUp' || key === 'ArrowDown')) {
    const up = key === 'ArrowUp';
    if (!shiftKey) return () => moveBy(chat, up ? -1 : 1);
    if (!selectsText(target)) return () => chat.request.run(() => moveToEnd(chat, up ? 'first' : 'last'));
  }
  return key === 'Escape' ? focusComposer : undefined;
}

export function useShortcuts(chat: Chat): void {
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent): void => {
      if (event.defaultPrevented || event.isComposing || document.querySelector(':modal')) return;
      const act = actionFor(chat, event);
      if (!act) return;
      event.preventDefault();
      act();
    };
    addEventListener('keydown', press);
    return () => removeEventListener('keydown', press);
  }, [chat]);
}
