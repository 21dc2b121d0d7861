// RTF's syntax: groups in braces, control words and bytes.
import { maxNesting, Refusal } from '../flow/flow.ts';

export interface Word {
  word: string;
  value?: number;
}

export interface Group {
  /** Its first control word, which says what it is. */
  name: string;
  /** It starts with \*, so a reader that does not know it skips it. */
  optional: boolean;
  /** A string has a character for each byte. Which text that is depends on the font. */
  items: Array<Group | Word | string>;
}

const token = /\\([a-zA-Z]+)(-?\d+)? ?|\\'([\da-fA-F]{2})|\\(.)|([^\\{}\r\n]+)|[{}]|[\r\n]+/sy;

export const isGroup = (item: Group['items'][number]): item is Group => typeof item !== 'string' && 'items' in item;
export const isWord = (item: Group['items'][number]): item is Word => typeof item !== 'string' && 'word' in item;

export const groupsIn = (group: Group | undefined, name?: string): Group[] =>
  (group?.items ?? []).filter(isGroup).filter((each) => !name || each.name === name);

/** The groups of a name at any depth, but none within another. */
export const groupsBelow = (group: Group | undefined, name: string): Group[] =>
  groupsIn(group).flatMap((each) => (each.name === name ? each : groupsBelow(each, name)));

export const says = (group: Group, word: string): boolean =>
  group.items.some((item) => (isGroup(item) ? says(item, word) : isWord(item) && item.word === word));

/** A word with no value is a switch that is on. */
export function valueIn(group: Group | undefined, word: string): number | undefined {
  const found = group?.items.filter(isWord).find((each) => each.word === word);
  return found && (found.value ?? 1);
}

/** Gives the document's group, and whether the file went on to its end. */
export function parseRtf(bytes: string): { root: Group; isWhole: boolean } {
  const root: Group = { name: '', optional: false, items: [] };
  const open = [root];
  token.lastIndex = bytes.indexOf('{') + 1;
  for (let group = open.at(-1); group; group = open.at(-1)) {
    const match = token.exec(bytes);
    if (!match) break;
    const [all, word, value, hex, symbol, text] = match;
    const { items } = group;
    const literal = hex
      ? String.fromCharCode(Number.parseInt(hex, 16))
      : symbol && '\\{}'.includes(symbol)
        ? symbol
        : text;
    if (literal) items.push(typeof items.at(-1) === 'string' ? items.pop() + literal : literal);
    else if (word === 'bin') token.lastIndex += Math.max(Number(value ?? 0), 0);
    else if (word) {
      if (!items.length) group.name = word;
      items.push({ word, value: value === undefined ? undefined : Number(value) });
    } else if (symbol === '*') group.optional ||= !items.length;
    else if (symbol) items.push({ word: /[\r\n]/.test(symbol) ? 'par' : symbol });
    else if (all === '}') open.pop();
    else if (all === '{') {
      const inner: Group = { name: '', optional: false, items: [] };
      items.push(inner);
      if (open.push(inner) > maxNesting) throw new Refusal('damaged');
    }
  }
  return { root, isWhole: !open.length };
}
