// The outline of a page: as much of its text and controls as fits, the main content first.
import type { Item } from '../../page/protocol.ts';
import type { Placed } from './frame.ts';
import { fitting, onScreenFirst } from './lines.ts';

const minFolded = 4;
const namedFolded = 12;
const maxScrap = 12;
const maxLine = 240;
const maxMemories = 20;
const maxLinks = 5000;

/** The links that each chat has been shown. A restart forgets them, which only costs tokens. */
const shownLinks = new Map<string, Set<string>>();

const keyOf = ({ frame, name, url }: Placed): string => `${new URL(frame.url).origin} ${url} ${name}`;

export function noteShown(chat: string, items: Placed[]): void {
  const known = shownLinks.get(chat) ?? new Set();
  if (known.size > maxLinks) known.clear();
  for (const item of items) if (item.url) known.add(keyOf(item));
  shownLinks.delete(chat);
  shownLinks.set(chat, known);
  for (const old of [...shownLinks.keys()].slice(0, -maxMemories)) shownLinks.delete(old);
}

/** Puts one line in place of each run of the site's own links that the chat has seen on another page. */
export function folded(chat: string, items: Placed[]): Placed[] {
  const known = shownLinks.get(chat);
  const isKnown = (item: Placed | undefined): boolean => Boolean(item?.marginal && item.url && known?.has(keyOf(item)));
  const result: Placed[] = [];
  for (let from = 0; from < items.length; ) {
    let to = from;
    while (isKnown(items[to])) to++;
    const run = items.slice(from, Math.max(to, from + 1));
    from += run.length;
    const names = run.slice(0, namedFolded).map(({ name }) => name.slice(0, 24));
    const more = run.length > namedFolded ? ` and ${run.length - namedFolded} more` : '';
    const name = `Links as before, to click by text: ${names.join(', ')}${more}`;
    result.push(
      ...(run.length < minFolded ? run : [{ ...(run[0] as Placed), kind: 'note' as const, name, url: undefined }]),
    );
  }
  return result;
}

/** Joins the cells of a row, and other scraps of text, which would take a line each. Bare separators are dropped. */
export function inRows<T extends Item>(items: T[]): T[] {
  const joined: T[] = [];
  let previous: T | undefined;
  for (const item of items) {
    if (item.kind === 'text' && /^[/|›»·•]$/.test(item.name)) continue;
    const last = joined.at(-1);
    const isScrap = (each: T): boolean => each.kind === 'text' && each.name.length <= maxScrap;
    const isAlike =
      previous &&
      previous.row === item.row &&
      previous.change === item.change &&
      previous.marginal === item.marginal &&
      previous.onScreen === item.onScreen;
    const goesOn =
      previous &&
      isAlike &&
      ((item.row && item.kind === 'text' && previous.kind === 'text') || (isScrap(previous) && isScrap(item)));
    if (last && goesOn && last.name.length < maxLine)
      joined[joined.length - 1] = { ...last, name: `${last.name} | ${item.name}` };
    else joined.push(item);
    previous = item;
  }
  return joined;
}

/**
 * The items that fit in `tokens`, in reading order. The main content goes before the site's menus, what is on screen before
 * the rest, and text gets at most a third if both it and the controls do not fit.
 */
export function chosen<T extends Item>(items: T[], tokens: number): T[] {
  const ordered = onScreenFirst(items);
  const [main, margins] = [ordered.filter(({ marginal }) => !marginal), ordered.filter(({ marginal }) => marginal)];
  // A row's text goes with its controls.
  const isProse = ({ kind, row }: T): boolean => kind === 'text' && !row;
  const texts = main.filter(isProse);
  const someText = fitting(texts, tokens / 3);
  // However long the content, the way to the rest of the site has a little room.
  const someMenu = fitting(
    margins.filter(({ kind, onScreen }) => kind !== 'text' && onScreen),
    tokens / 8,
  );
  // A long list must not crowd out the fields and buttons around it.
  const operable = fitting(
    main.filter(
      ({ kind, role, context, row }) => kind === 'control' && !context && !row && !/^(link|clickable)$/.test(role),
    ),
    tokens / 3,
  );
  const first = main.filter((item) => !isProse(item));
  const kept = new Set(
    fitting(
      [
        ...new Set([
          ...main.filter(({ kind }) => kind === 'note'),
          ...someText,
          ...operable,
          ...someMenu,
          ...first,
          ...texts,
          ...margins,
        ]),
      ],
      tokens,
    ),
  );
  return [
    ...items.filter((item) => kept.has(item) && !item.marginal),
    ...items.filter((item) => kept.has(item) && item.marginal),
  ];
}
