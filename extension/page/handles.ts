import { Refusal, shared } from './protocol.ts';

const handles = shared('handles', () => {
  const elements = new Map<number, WeakRef<Element>>();
  const cleanup = new FinalizationRegistry((id: number) => elements.delete(id));
  return { last: 0, ids: new WeakMap<Element, number>(), elements, cleanup };
});

/** The element's number, which no other element of this document ever gets. */
export function idOf(element: Element): number {
  let id = handles.ids.get(element);
  if (id === undefined) {
    id = ++handles.last;
    handles.ids.set(element, id);
    handles.elements.set(id, new WeakRef(element));
    handles.cleanup.register(element, id);
  }
  return id;
}

/** Gives an element a new number from now on. The old one still leads to it, but is no longer current. */
export function renew(element: Element): void {
  handles.ids.delete(element);
}

export function isCurrent(id: number, element: Element): boolean {
  return handles.ids.get(element) === id;
}

export function liveElement(id: number): Element | undefined {
  const element = handles.elements.get(id)?.deref();
  return element?.isConnected ? element : undefined;
}

export function elementOf(id: number): Element {
  const element = liveElement(id);
  if (!element) throw new Refusal('The element is no longer on the page. Look again with query_elements.');
  return element;
}
