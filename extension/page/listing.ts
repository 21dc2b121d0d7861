// What a chat is shown of this document, and what has changed since.
import { elementOf, idOf } from './handles.ts';
import { shorten } from './names.ts';
import type { Item } from './protocol.ts';
import { type Entry, itemOf, scan } from './scan.ts';
import { isOnScreen } from './visibility.ts';

const keptChats = 8;
/** More text and changes than any reply could show are not sent to the worker. */
const maxSent = 400;
const shownOfOrder = 5;
const lastSeen = new Map<string, Entry[]>();

function see(chat: string): Entry[] {
  const entries = scan();
  lastSeen.delete(chat);
  lastSeen.set(chat, entries);
  for (const old of [...lastSeen.keys()].slice(0, -keptChats)) lastSeen.delete(old);
  return entries;
}

export function lastSeenBy(chat: string): Entry[] | undefined {
  return lastSeen.get(chat);
}

const signature = ({ role, name }: Entry): string => `${role} ${name}`;

/** Returns a function that gives the first words of the row, card or section that an entry is in. */
export function contexts(entries: Entry[]): (entry: Entry) => string | undefined {
  const firstWords = new Map<Element, Entry>();
  for (const entry of entries) {
    if (entry.concealed || !entry.name || (entry.kind === 'control' && entry.role !== 'link')) continue;
    for (let outer: Element | null = entry.element; outer && !firstWords.has(outer); outer = outer.parentElement) {
      firstWords.set(outer, entry);
    }
  }
  return ({ element, name }) => {
    for (let outer: Element | null = element; outer; outer = outer.parentElement) {
      const words = firstWords.get(outer)?.name;
      if (words && words !== name) return shorten(words, 40);
    }
    return undefined;
  };
}

/** Turns entries into items, with context for the buttons and fields that share a name. */
function itemsOf(chosen: Entry[], all: Entry[]): Item[] {
  const controls = all.filter(({ kind, role }) => kind === 'control' && role !== 'link');
  const twins = [...Map.groupBy(controls, signature).values()].filter((group) => group.length > 1);
  const contextOf = contexts(twins.length ? all : []);
  const toldApart = new Set(twins.filter((group) => new Set(group.map(contextOf)).size > 1).flat());
  return chosen.map((entry) => ({ ...itemOf(entry), context: toldApart.has(entry) ? contextOf(entry) : undefined }));
}

/** Lists the controls, headings and frames of the document, or of one element. */
export function list(chat: string, { within, withText }: { within?: number; withText?: boolean }): Item[] {
  const entries = within ? scan(elementOf(within)) : see(chat);
  let texts = withText ? maxSent : 0;
  return itemsOf(
    entries.filter(({ kind, element }) => kind !== 'text' || texts-- > 0 || (withText && isOnScreen(element))),
    entries,
  );
}

/** Gives a chat that has not seen the document something to compare with. Returns the frames to do the same in. */
export function remember(chat: string): Item[] {
  if (lastSeen.has(chat)) return [];
  return see(chat)
    .filter(({ kind }) => kind === 'frame')
    .map(itemOf);
}

/** The entries of `from` that have no equal in `others`, each of which cancels one. */
function without(from: Entry[], others: Entry[], key: (entry: Entry) => unknown): Entry[] {
  const equals = Map.groupBy(others, key);
  return from.filter((entry) => !equals.get(key(entry))?.pop());
}

/** If what stayed is in another order, its first few entries from just before the difference. */
function reordered(before: Entry[], now: Entry[]): Entry[] {
  const index = now.findIndex((entry, at) => !before[at] || signature(entry) !== signature(before[at]));
  return index < 0 ? [] : now.slice(Math.max(index - 1, 0), index + shownOfOrder);
}

export function hasSeen(chat: string): boolean {
  return lastSeen.has(chat);
}

/** What differs from the last time that the chat saw the document, and the frames to ask next. */
export function changes(chat: string): Item[] {
  const isShown = ({ concealed }: Entry): boolean => !concealed;
  const before = (lastSeen.get(chat) ?? []).filter((entry) => isShown(entry) && entry.kind !== 'frame');
  const now = see(chat).filter(isShown);
  // Text is the same wherever it is drawn again, but a control that is drawn again has a new ref.
  const identity = (entry: Entry): string =>
    entry.kind === 'control' ? `${idOf(entry.element)} ${entry.name} ${entry.state}` : signature(entry);
  const controlsIn = (entries: Entry[]): Set<Element> =>
    new Set(entries.filter(({ kind }) => kind === 'control').map(({ element }) => element));
  const [earlier, present] = [controlsIn(before), controlsIn(now)];
  const differing = without(now, before, identity);
  const missing = without(before, now, identity).filter(
    ({ kind, element }) => kind !== 'control' || !present.has(element),
  );
  const rewritten = new Set(differing.filter(({ kind }) => kind !== 'control').map(({ element }) => element));
  const gone = without(missing, differing, signature).filter(({ element }) => !rewritten.has(element));
  const moved =
    missing.length || differing.some(({ kind }) => kind !== 'frame')
      ? []
      : reordered(
          before,
          now.filter(({ kind }) => kind !== 'frame'),
        );
  const sent = differing.filter(({ kind }, index) => index < maxSent || kind === 'frame');
  return [
    ...itemsOf(sent, now).map((item, index): Item => {
      const known = item.kind === 'control' && earlier.has((sent[index] as Entry).element);
      return { ...item, change: known ? 'changed' : 'new' };
    }),
    ...itemsOf(moved, now).map((item): Item => ({ ...item, change: 'moved' })),
    ...gone
      .slice(0, maxSent)
      .map(({ kind, role, name }): Item => ({ kind, id: 0, role, name: shorten(name, 40), change: 'gone' })),
  ];
}
