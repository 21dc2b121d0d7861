import { elementOf } from '../handles.ts';
import { allRoots, lineage } from '../model/tree.ts';
import { visibleCentre } from '../model/visibility.ts';
import type { Point } from '../protocol.ts';

export type Move = 'top' | 'bottom' | 'up' | 'down' | Partial<Point>;

export interface Position {
  moved: boolean;
  /** How far down the scroller is, from 0 to 100. */
  percent: number;
}

export const pageScroller = (): Element => document.scrollingElement ?? document.documentElement;

export function scrolls(element: Element): boolean {
  const overflows = element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1;
  if (!overflows || element === pageScroller()) return overflows;
  const { overflow } = getComputedStyle(element);
  // The body's overflow belongs to the viewport unless the root has one of its own.
  const isViewport = element === document.body && getComputedStyle(document.documentElement).overflow === 'visible';
  return /auto|scroll/.test(overflow) && !isViewport;
}

/** The page if it scrolls, or else the largest pane that does. */
function mainScroller(): Element {
  if (scrolls(pageScroller())) return pageScroller();
  const area = ({ clientWidth, clientHeight }: Element): number => clientWidth * clientHeight;
  const panes = allRoots().flatMap((root) => [...root.querySelectorAll('*')].filter(scrolls));
  return panes.sort((a, b) => area(b) - area(a))[0] ?? pageScroller();
}

export function scrollerAround(element: Element): Element {
  return lineage(element).find(scrolls) ?? pageScroller();
}

/** Scrolls the pane that an element is or is in, or else the main one. */
export function scroll(move: Move, id?: number): Position {
  const pane = id ? scrollerAround(elementOf(id)) : mainScroller();
  const { scrollTop, scrollLeft, scrollHeight, clientHeight } = pane;
  // A little overlap keeps what a sticky header hid.
  const page = clientHeight * 0.85;
  const tops = { top: -scrollHeight, bottom: scrollHeight, up: scrollTop - page, down: scrollTop + page };
  const to = typeof move === 'string' ? { top: tops[move] } : { left: move.x, top: move.y };
  pane.scrollTo({ ...to, behavior: 'instant' });
  const range = scrollHeight - clientHeight;
  return {
    moved: pane.scrollTop !== scrollTop || pane.scrollLeft !== scrollLeft,
    percent: range > 1 ? Math.round((100 * Math.abs(pane.scrollTop)) / range) : 100,
  };
}

export function reveal(id: number, block: ScrollLogicalPosition): void {
  elementOf(id).scrollIntoView({ block, inline: 'nearest', behavior: 'instant' });
}

/** Brings an element into view and returns its centre, whatever lies over it. */
export function centreOf(id: number): Point {
  reveal(id, 'nearest');
  return visibleCentre(elementOf(id));
}
