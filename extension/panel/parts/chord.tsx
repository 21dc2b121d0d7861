import type { ComponentChildren } from 'preact';

export const isMac = navigator.platform.startsWith('Mac');
export const [commandKey, altKey] = isMac ? ['⌘', '⌥'] : ['Ctrl', 'Alt'];

/** What was pressed together with Ctrl or ⌘, such as "Shift+F" or "/". */
export function chordOf({ key, ctrlKey, metaKey, altKey: alt, shiftKey }: KeyboardEvent): string | undefined {
  // Ctrl with Alt is how Windows reports AltGr, which types characters.
  if (!(ctrlKey || metaKey) || alt) return undefined;
  // Some keyboards need Shift for a sign, so it counts only with a letter.
  return `${shiftKey && /^[a-z]$/i.test(key) ? 'Shift+' : ''}${key.toUpperCase()}`;
}

export function ChordHint({ chord }: { chord?: string }): ComponentChildren {
  return chord && <span class="chord" aria-hidden="true">{`${commandKey}+${chord}`}</span>;
}
