import type { Key, Modifiers } from '../../page/input/synthetic.ts';
import { Failure } from './failure.ts';

const maxKeys = 200;
const namedKeys: Record<string, number> = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Escape: 27,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Insert: 45,
  Delete: 46,
  ...Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`F${index + 1}`, 112 + index])),
};
const aliases: Record<string, string> = {
  return: 'Enter',
  esc: 'Escape',
  del: 'Delete',
  space: ' ',
  up: 'ArrowUp',
  down: 'ArrowDown',
  left: 'ArrowLeft',
  right: 'ArrowRight',
};
const modifiers: Record<string, 'altKey' | 'ctrlKey' | 'metaKey' | 'shiftKey'> = {
  alt: 'altKey',
  option: 'altKey',
  control: 'ctrlKey',
  ctrl: 'ctrlKey',
  meta: 'metaKey',
  cmd: 'metaKey',
  command: 'metaKey',
  shift: 'shiftKey',
};
/** The keys of a US keyboard that are not letters: what each types without and with Shift, its code and its key code. */
const symbolKeys: Array<[characters: string, code: string, keyCode: number]> = [
  ...[...')!@#$%^&*('].map((shifted, digit): [string, string, number] => [
    `${digit}${shifted}`,
    `Digit${digit}`,
    48 + digit,
  ]),
  [' ', 'Space', 32],
  [';:', 'Semicolon', 186],
  ['=+', 'Equal', 187],
  [',<', 'Comma', 188],
  ['-_', 'Minus', 189],
  ['.>', 'Period', 190],
  ['/?', 'Slash', 191],
  ['`~', 'Backquote', 192],
  ['[{', 'BracketLeft', 219],
  ['\\|', 'Backslash', 220],
  [']}', 'BracketRight', 221],
  ['\'"', 'Quote', 222],
];

/** The key that types a character. */
export function keyFor(character: string): Key {
  const typed = { key: character, text: character };
  if (/^[a-z]$/i.test(character)) {
    const upper = character.toUpperCase();
    return { ...typed, code: `Key${upper}`, keyCode: upper.charCodeAt(0), shiftKey: character === upper };
  }
  const [characters = '', code = '', keyCode = 0] = symbolKeys.find(([each]) => each.includes(character)) ?? [];
  return { ...typed, code, keyCode, shiftKey: characters[1] === character };
}

function baseKey(name: string): Key {
  const wanted = aliases[name.toLowerCase()] ?? name;
  if ([...wanted].length === 1) return keyFor(wanted);
  const found = Object.entries(namedKeys).find(([key]) => key.toLowerCase() === wanted.toLowerCase());
  if (!found)
    throw new Failure(
      'Unknown key. Give keys or chords, such as Enter, Control+a or "ArrowDown ArrowDown Tab". Words go in text.',
    );
  const [key, keyCode] = found;
  return { key, code: key, keyCode, text: key === 'Enter' ? '\r' : undefined };
}

/** Parses modifiers such as `Control+Shift`. */
export function parseModifiers(names: string): Modifiers {
  return Object.fromEntries(
    names
      .split(/[\s+,]+/)
      .filter(Boolean)
      .map((name) => {
        const modifier = modifiers[name.toLowerCase()];
        if (!modifier) throw new Failure('Unknown modifier. Use Control, Alt, Shift or Meta.');
        return [modifier, true];
      }),
  );
}

/** Parses chords with spaces between them. `Tab*3` is three of one. */
export function parseKeys(sequence: string, held: Modifiers = {}): Key[] {
  const chords = sequence
    .replace(/(?<=\w)\s*\+\s*(?=\S)/g, '+')
    .replace(/\b(page|arrow) (?=up|down|left|right)/gi, '$1')
    .match(/\S+/g) ?? [' '];
  const keys = chords.flatMap((chord) => {
    const [, name = chord, times = 1] = /^(.+?)(?:\*(\d{1,3}))?$/.exec(chord.replace(/(?<=\w),$/, '')) ?? [];
    return Array<Key>(Number(times)).fill(parseChord(name, held));
  });
  if (!keys.length || keys.length > maxKeys) throw new Failure(`Give from 1 to ${maxKeys} keys.`);
  return keys;
}

/** Parses a chord such as `Control+Shift+k`. */
export function parseChord(chord: string, held: Modifiers = {}): Key {
  const parts = chord.split(/\+(?=.)/);
  const name = parts.pop() ?? '';
  const flags = { ...held, ...parseModifiers(parts.join('+')) };
  const isShortcut = flags.ctrlKey || flags.metaKey || flags.altKey;
  // Control+A is how people write Control+a.
  const cased = flags.shiftKey ? name.toUpperCase() : isShortcut ? name.toLowerCase() : name;
  const base = baseKey(cased.trim() || cased);
  const key = {
    ...base,
    ...flags,
    shiftKey: flags.shiftKey || base.shiftKey,
    text: isShortcut ? undefined : base.text,
  };
  // Pasting would hand the user's clipboard to the site without the grant that reading it needs.
  if (((key.ctrlKey || key.metaKey) && key.code === 'KeyV') || (key.shiftKey && key.key === 'Insert')) {
    throw new Failure('Pasting by key is not allowed. Pass what to type as text.');
  }
  return key;
}
