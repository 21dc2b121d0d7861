// What has changed in this document since a chat last saw it.

import { idOf } from '../handles.ts';
import { tableRows } from '../model/clickables.ts';
import { type Entry, itemOf } from '../model/entry.ts';
import { lastSeenBy, see } from '../model/model.ts';
import { stateOf } from '../model/state.ts';
import { shorten } from '../model/text.ts';
import type { Item } from '../protocol.ts';
import { dialogNote, itemsOf, maxSent } from './listing.ts';

const shownOfOrder = 5;
/** How much of a long text is shown before the place where it changed. */
const lead = 30;

const signature = ({ role, name }: Entry): string => `${role} ${name}`;
const isControl = ({ kind }: Entry): boolean => kind === 'control';
const counts = ({ concealed, echo, kind }: Entry): boolean => !concealed && !echo && kind !== 'frame';

/** Text is the same wherever it is drawn again, but a control that is drawn again has a new ref. */
function identity(entry: Entry): string {
  return isControl(entry) ? `${idOf(entry.element)} ${entry.name} ${entry.state} ${entry.value}` : signature(entry);
}

/** The entries of `from` that have no equal in `others`, each of which cancels one. */
function without(from: Entry[], others: Entry[], key: (entry: Entry) => unknown): Entry[] {
  const equals = Map.groupBy(others, key);
  return from.filter((entry) => !equals.get(key(entry))?.pop());
}

/** Adds the other cells of each new row that has new words. A row that went may have had the same, which cancelled them. */
function withWholeRows(differing: Entry[], now: Entry[], earlier: Entry[]): Entry[] {
  const rowOf = ({ element }: Entry): Element | null => element.closest(tableRows);
  const rows = new Set(differing.filter((entry) => !isControl(entry)).flatMap((entry) => rowOf(entry) ?? []));
  if (!rows.size) return differing;
  for (const entry of earlier) rows.delete(rowOf(entry) as Element);
  const chosen = new Set(differing);
  return now.filter((entry) => chosen.has(entry) || (!entry.setAside && rows.has(rowOf(entry) as Element)));
}

/** If what stayed is in another order, its first few entries from just before the difference. */
function reordered(before: Entry[], now: Entry[]): Entry[] {
  const index = now.findIndex((entry, at) => !before[at] || signature(entry) !== signature(before[at]));
  return index < 0 ? [] : now.slice(Math.max(index - 1, 0), index + shownOfOrder);
}

/** Where to start showing a text so that its change is in view. */
function nearChange(before: string, now: string): number {
  let same = 0;
  while (same < now.length && before[same] === now[same]) same++;
  return same > 2 * lead && before !== now ? same - lead : 0;
}

function showingChange(item: Item, entry: Entry, earlier: Entry | undefined): Item {
  if (!earlier) return { ...item, change: 'new' };
  if (!isControl(entry)) {
    const from = item.name === entry.name ? 0 : nearChange(earlier.name, entry.name);
    return { ...item, change: 'new', name: from ? `…${shorten(entry.name.slice(from), 200)}` : item.name };
  }
  const from = nearChange(earlier.value ?? '', entry.value ?? '');
  return {
    ...item,
    change: 'changed',
    state: from ? stateOf(entry.element, entry.role, entry.value, { from }) : item.state,
  };
}

/** What differs from the last time that the chat saw the document, and the frames to ask next. */
export function changes(chat: string): Item[] {
  const earlier = lastSeenBy(chat);
  const present = see(chat);
  // What both scans share needs no comparing.
  const before = (earlier?.entries ?? []).filter((entry) => entry.lastScan !== present.number && counts(entry));
  const now = present.entries.filter((entry) => (entry.firstScan ?? 0) > (earlier?.number ?? 0) && counts(entry));
  const stillThere = new Set(now.filter(isControl).map(({ element }) => element));
  const differing = without(now, before, identity).filter(({ setAside }) => !setAside);
  const missing = without(before, now, identity).filter(({ setAside }) => !setAside);
  const rewritten = new Set(differing.filter((entry) => !isControl(entry)).map(({ element }) => element));
  const gone = without(
    missing.filter((entry) => !isControl(entry) || !stillThere.has(entry.element)),
    differing,
    signature,
  ).filter(({ element }) => !rewritten.has(element));
  const moved =
    missing.length || differing.length
      ? []
      : reordered(
          before.filter(({ setAside }) => !setAside),
          now.filter(({ setAside }) => !setAside),
        );
  const formerly = Map.groupBy(missing, ({ element }) => element);
  const sent = withWholeRows(differing, now, earlier?.entries ?? []).slice(0, maxSent);
  const opened = present.modal?.element === earlier?.modal?.element ? [] : dialogNote(present);
  return [
    ...opened.map((item): Item => ({ ...item, change: 'new' })),
    ...itemsOf(sent, present.entries).map((item, index) => {
      const entry = sent[index] as Entry;
      return showingChange(
        item,
        entry,
        formerly.get(entry.element)?.find(({ kind }) => kind === entry.kind),
      );
    }),
    ...present.entries.filter(({ kind }) => kind === 'frame').map(itemOf),
    ...itemsOf(moved, present.entries).map((item): Item => ({ ...item, change: 'moved' })),
    ...gone
      .slice(0, maxSent)
      .map(({ kind, role, name }): Item => ({ kind, id: 0, role, name: shorten(name, 40), change: 'gone' })),
  ];
}
