// Reads a list while it scrolls. A virtual list draws each row many times, in any element, and
// different rows can say the same, so a row is known by its text together with its place.

import { regionOf, shownElements, visitShown } from '../model/region.ts';
import { oneLine } from '../model/text.ts';
import { lineage } from '../model/tree.ts';
import { Refusal } from '../protocol.ts';
import { pageScroller, scrolls } from '../targets/scrolling.ts';

interface Collection {
  scroller: Element;
  root: Element;
  text: string;
  /** Where each text has been seen, from the start of the list. */
  places: Set<string>;
  last: WeakMap<Element, { text: string; y: number }>;
  /** The list puts new rows in old elements. */
  recycles: boolean;
}

const frameMs = 3000;
const collections = new Map<string, Collection>();

export const scrollsDown = (element: Element): boolean =>
  element.scrollHeight > element.clientHeight + 4 && scrolls(element);

/** The scroller with the most to show, of the page and those that take up a good part of the region. */
function mainScroller(root: Element): Element | undefined {
  const weight = (element: Element): number => element.scrollHeight * element.clientWidth;
  const candidates = [...shownElements(root, '*'), ...(root === document.body ? [pageScroller()] : [])];
  return candidates.filter(scrollsDown).sort((a, b) => weight(b) - weight(a))[0];
}

function collectionOf(chat: string): Collection {
  const collection = collections.get(chat);
  if (!collection?.scroller.isConnected) throw new Refusal('The list is gone. Start again without a cursor.');
  return collection;
}

export async function startCollecting(chat: string, within?: number): Promise<void> {
  const region = regionOf(within);
  const scroller = mainScroller(region) ?? lineage(region).find(scrollsDown) ?? pageScroller();
  const root = scroller === pageScroller() ? region : scroller;
  collections.set(chat, { scroller, root, text: '', places: new Set(), last: new WeakMap(), recycles: false });
  await scrollAndWait(scroller, { top: -scroller.scrollHeight });
}

interface Block {
  element: Element;
  text: string;
  x: number;
  y: number;
}

function blocksOf({ scroller, root }: Collection): Block[] {
  const texts = new Map<Element, string>();
  visitShown(root, { text: ({ data }, block) => texts.set(block, (texts.get(block) ?? '') + data) });
  const start = (scroller === pageScroller() ? 0 : scroller.getBoundingClientRect().top) - scroller.scrollTop;
  return [...texts].flatMap(([element, raw]) => {
    const text = oneLine(raw);
    if (!text) return [];
    const { left, top } = element.getBoundingClientRect();
    return [{ element, text, x: Math.round(left), y: Math.round(top - start) }];
  });
}

function isPinned(element: Element, root: Element): boolean {
  const outwards = lineage(element);
  return outwards.slice(0, outwards.indexOf(root)).some((each) => /fixed|sticky/.test(getComputedStyle(each).position));
}

/** Adds what is drawn now and is new, and returns it. */
export function collect(chat: string): string {
  const collection = collectionOf(chat);
  const { places, last, root } = collection;
  const blocks = blocksOf(collection);
  const reused = blocks.filter(({ element, text, y }) => {
    const before = last.get(element);
    return before && before.text !== text && before.y !== y;
  });
  // A lone counter can move and change without being a row.
  collection.recycles ||= reused.length > 1;
  const fresh = blocks.filter(({ element, text, x, y }) => {
    const seenHere = [y - 1, y, y + 1].some((near) => places.has(`${x} ${near} ${text}`));
    const hasMoved = last.get(element)?.text === text;
    places.add(`${x} ${y} ${text}`);
    last.set(element, { text, y });
    return !seenHere && !(hasMoved && (!collection.recycles || isPinned(element, root)));
  });
  if (collection.recycles) fresh.sort((a, b) => a.y - b.y || a.x - b.x);
  const added = fresh.map(({ text, y }, index) => text + (fresh[index + 1]?.y === y ? ' | ' : '\n')).join('');
  collection.text += added;
  return added;
}

export function collected(chat: string): string {
  return collectionOf(chat).text;
}

/** Scrolls, and waits until the page has heard of it. That takes a frame, and a background tab draws few. */
export async function scrollAndWait(scroller: Element, by: { top?: number; left?: number }): Promise<boolean> {
  const { scrollTop, scrollLeft } = scroller;
  scroller.scrollBy({ ...by, behavior: 'instant' });
  if (scroller.scrollTop === scrollTop && scroller.scrollLeft === scrollLeft) return false;
  await new Promise((resolve) => {
    (scroller === pageScroller() ? document : scroller).addEventListener('scroll', resolve, { once: true });
    setTimeout(resolve, frameMs);
  });
  return true;
}

/** Scrolls down by most of a screen, or by fewer `pixels`. Returns false at the end. */
export function scrollOn(chat: string, pixels?: number): Promise<boolean> {
  const { scroller } = collectionOf(chat);
  return scrollAndWait(scroller, { top: Math.min(pixels || Infinity, scroller.clientHeight * 0.9) });
}
