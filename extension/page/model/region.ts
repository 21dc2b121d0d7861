// The part of a page that a reading tool was pointed at, and what a person can see in it.
import { elementOf, idOf } from '../handles.ts';
import { Refusal } from '../protocol.ts';
import { oneLine } from './text.ts';
import { childrenOf } from './tree.ts';
import { drawsChildren, legibility, sightInPage, sightOf } from './visibility.ts';
import { drawnText } from './words.ts';

export function regionOf(within?: number): Element {
  if (!within) return document.body ?? document.documentElement;
  const element = elementOf(within);
  if (sightInPage(element) !== 'shown') throw new Refusal('The element is hidden.');
  return element;
}

interface Visitor {
  /** Whether to look into an element. */
  enter?(element: Element): boolean;
  element?(element: Element): void;
  /** `block` is the nearest box around the text that starts a line of its own. */
  text?(node: Text, block: Element): void;
}

/** Visits the shown elements and the legible text, in reading order. */
export function visitShown(root: Element, visitor: Visitor): void {
  const legible = legibility();
  const visit = (element: Element, outer: Element): void => {
    const style = getComputedStyle(element);
    if (sightOf(element, style) !== 'shown') return;
    if (style.visibility === 'visible') visitor.element?.(element);
    if (!drawsChildren(element, style) || visitor.enter?.(element) === false) return;
    const block = /^(inline|contents)/.test(style.display) ? outer : element;
    for (const node of childrenOf(element)) {
      if (node instanceof Element) visit(node, block);
      else if (node instanceof Text && visitor.text && (!node.data.trim() || legible(element, style, node.data))) {
        visitor.text(node, block);
      }
    }
  };
  visit(root, root);
}

export function shownElements<T extends Element>(root: Element, selector: string): T[] {
  const found: T[] = [];
  visitShown(root, { element: (element) => element.matches(selector) && found.push(element as T) });
  return found;
}

/** An element's legible words, on one line. */
export function shownText(root: Element): string {
  return sightOf(root, getComputedStyle(root)) === 'shown' ? oneLine(drawnText(root).text) : '';
}

export const hasRoom = ({ clientWidth, clientHeight }: Element): boolean => clientWidth > 4 && clientHeight > 4;

/** The ids of the elements that show a frame. */
export function shownFrames(within?: number): number[] {
  return shownElements(regionOf(within), 'iframe,frame').filter(hasRoom).map(idOf);
}
