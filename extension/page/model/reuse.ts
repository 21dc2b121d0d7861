// On a very large page, a scan keeps what it found in each stretch of siblings, and reads again only the stretches that
// are on screen, have mutated or have changed in height. An action then costs about the same whatever the page's size.
import type { Contents } from './clickables.ts';
import type { Entry } from './entry.ts';
import { isSmall, parentOf } from './tree.ts';

export interface Stretch {
  nodes: Node[];
  entries: Entry[];
  contents: Contents;
  /** What its elements took from their ancestors. */
  inherited: string;
}

interface Kept extends Stretch {
  ends: [Element, Element];
  height: number;
  stale: boolean;
}

/** The number of elements in a stretch. */
export const stretchSize = 400;
/** The number of elements above which a page is very large. */
export const largePage = 3000;
/** A page that we have left alone for so long is no longer observed. */
const idleMs = 5 * 60_000;

let stretchOf = new WeakMap<Node, Kept>();
let mutations = 0;
let idleTimer: ReturnType<typeof setTimeout> | undefined;

function spoil(node: Node | null): void {
  const kept = node && stretchOf.get(node);
  if (kept) kept.stale = true;
}

function hear(records: MutationRecord[]): void {
  mutations += records.length;
  const done = new Set<Node>();
  for (const { target, previousSibling, nextSibling, removedNodes } of records) {
    for (const node of [previousSibling, nextSibling, ...removedNodes]) spoil(node);
    for (let node: Node | null = target; node && !done.has(node); ) {
      done.add(node);
      spoil(node);
      node = node instanceof Element ? parentOf(node) : node instanceof ShadowRoot ? node.host : node.parentNode;
    }
  }
}

const observer = new MutationObserver(hear);

export function observe(root: Node): void {
  observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
}

function forgetAll(): void {
  observer.disconnect();
  idleTimer = undefined;
  mutations++;
  stretchOf = new WeakMap();
}

/** Readies a scan of the whole page. Returns whether it is large enough for stretches to be kept. */
export function beginScan(fresh: boolean): boolean {
  clearTimeout(idleTimer);
  const isLarge = !isSmall(document.documentElement, largePage);
  if (fresh || !isLarge) forgetAll();
  if (!isLarge) return false;
  hear(observer.takeRecords());
  observe(document);
  idleTimer = setTimeout(forgetAll, idleMs);
  return true;
}

/** A number that stays the same while a very large page is not changed, or undefined for any other page. */
export function version(): number | undefined {
  hear(observer.takeRecords());
  return idleTimer === undefined ? undefined : mutations;
}

function extent([first, last]: [Element, Element]): { top: number; bottom: number } {
  const [a, b] = [first.getBoundingClientRect(), last.getBoundingClientRect()];
  return { top: Math.min(a.top, b.top), bottom: Math.max(a.bottom, b.bottom) };
}

export function keep(stretch: Stretch, parent: Element): void {
  const isInside = ({ element }: Entry): boolean => !element.contains(parent) && element.checkVisibility();
  const [first, last] = [stretch.entries.find(isInside), stretch.entries.findLast(isInside)];
  if (!first || !last) return;
  const ends: [Element, Element] = [first.element, last.element];
  const { top, bottom } = extent(ends);
  const kept = { ...stretch, ends, height: bottom - top, stale: false };
  for (const node of stretch.nodes) {
    spoil(node);
    stretchOf.set(node, kept);
  }
}

/** The stretch that starts at a node, if it needs no new look. It must have been part of the scan before this one. */
export function reusable(node: Node, inherited: () => string, previousScan: number): Stretch | undefined {
  const kept = stretchOf.get(node);
  if (!kept || kept.stale || kept.nodes[0] !== node || kept.inherited !== inherited()) return undefined;
  if (kept.entries[0]?.lastScan !== previousScan) return undefined;
  const { top, bottom } = extent(kept.ends);
  return (bottom < 0 || top > innerHeight) && Math.abs(bottom - top - kept.height) < 1 ? kept : undefined;
}
