import { useLayoutEffect } from 'preact/hooks';
import { chordOf } from '../parts/chord.tsx';
import { focusComposer } from '../parts/focus.ts';
import type { Chat } from '../state/chat.ts';
import { commandsFor } from './commands.ts';
import { paletteChord, showPalette } from './palette.tsx';

function moveToMessage(chat: Chat, step: 1 | -1): void {
  const messages = [...document.querySelectorAll<HTMLElement>('[role=log] :is(.user-message, .reply)')].filter((each) =>
    each.checkVisibility(),
  );
  const at = messages.findIndex((each) => each.contains(document.activeElement));
  const next = messages[Math.max((at < 0 ? messages.length : at) + step, 0)];
  chat.following.value = !next;
  if (next) {
    next.tabIndex = -1;
    next.focus({ preventScroll: true });
    next.scrollIntoView({ block: 'start' });
  } else focusComposer();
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
  if (altKey && !shiftKey && !(target instanceof HTMLSelectElement) && (key === 'ArrowUp' || key === 'ArrowDown')) {
    return () => moveToMessage(chat, key === 'ArrowUp' ? -1 : 1);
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
