// Which plain elements take clicks. Only the page's own world and the debugger can tell; tools/engine/handlers.ts is the other half.
import { shared } from '../protocol.ts';
import { shadowOf } from './tree.ts';

const flagEvent = 'outrigger-handler';

const handled = shared('handled', () => {
  const elements = new WeakSet<EventTarget>();
  const hear = (event: Event): void => {
    const target = event.composedPath()[0] as Element;
    const closedRoot = !target.shadowRoot && shadowOf(target);
    // From outside, an event in a closed root seems to be its host's. A listener that is added now still hears it.
    const isDeeper = closedRoot && (event as CustomEvent).detail === 'in a shadow root';
    if (isDeeper) closedRoot.addEventListener(flagEvent, hear, true);
    else elements.add(target);
  };
  addEventListener(flagEvent, hear, true);
  return elements;
});

export function hasListener(element: Element): boolean {
  return (
    handled.has(element) ||
    (element.hasAttributes() && element.matches('[onclick],[onmousedown],[onpointerdown],[ondblclick]'))
  );
}

/** Whether the page has anything that could listen. */
export function hasScripts(): boolean {
  return document.scripts.length > 0;
}
