// Lets the user point at an element, or walk to it by keyboard. The page sees none of the presses.
import type { WatchedPart } from '../../generated/wire.gen.ts';
import { childrenOf, elementAt, parentOf } from '../model/tree.ts';
import { mainContent, shownLines } from './lines.ts';
import { describePart } from './part.ts';

let steer: ((key: string) => string) | undefined;

const partsOf = (element: Element): Element[] =>
  childrenOf(element).filter((node): node is Element => node instanceof Element && shownLines(node).length > 0);

function beside(element: Element, step: number): Element | undefined {
  const parent = parentOf(element);
  const parts = parent ? partsOf(parent) : [];
  return parts[parts.indexOf(element) + step];
}

const moves: Record<string, (from: Element) => Element | null | undefined> = {
  ArrowUp: (from) => beside(from, -1),
  ArrowDown: (from) => beside(from, 1),
  ArrowLeft: (from) => (from === document.body ? null : parentOf(from)),
  ArrowRight: (from) => partsOf(from)[0],
};

/** Takes a key that was pressed in the panel, which keeps the focus. Returns the start of what is now marked. */
export const steerPicker = (key: string): string => steer?.(key) ?? '';

/** Resolves to null if the user gives up. */
export function pick(): Promise<WatchedPart | null> {
  steer?.('Escape');
  const { promise, resolve } = Promise.withResolvers<WatchedPart | null>();
  const listening = new AbortController();
  const box = document.createElement('div');
  box.toggleAttribute('data-outrigger-ui');
  box.popover = 'manual';
  let marked = mainContent();
  const draw = (): void => {
    const { left, top, width, height } = marked.getBoundingClientRect();
    box.style.cssText = `all: initial; position: fixed; pointer-events: none; outline: 2px solid #2563eb; outline-offset: -1px;
      background: #2563eb22; left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`;
  };
  const end = (picked: Element | null): void => {
    listening.abort();
    box.remove();
    steer = undefined;
    resolve(picked && describePart(picked));
  };
  steer = (key) => {
    if (key === 'Enter' || key === 'Escape') end(key === 'Enter' ? marked : null);
    const next = moves[key]?.(marked);
    next?.scrollIntoView({ block: 'nearest' });
    marked = next ?? marked;
    draw();
    return shownLines(marked).join(' ').slice(0, 120);
  };
  const options = { capture: true, signal: listening.signal };
  const swallow = (event: Event): void => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  const point = ({ clientX: x, clientY: y }: MouseEvent): void => {
    marked = elementAt({ x, y }) ?? marked;
    draw();
  };
  const onKey = (event: KeyboardEvent): void => {
    if (!event.isTrusted || !/^(Arrow|Enter|Escape)/.test(event.key)) return;
    swallow(event);
    steer?.(event.key);
  };
  // Not the click, which a disabled button never gets.
  const onRelease = (event: PointerEvent): void => {
    if (!event.isTrusted || event.button !== 0) return;
    point(event);
    end(marked);
    addEventListener('click', swallow, { capture: true, once: true, signal: AbortSignal.timeout(500) });
  };
  for (const type of ['pointerdown', 'mousedown', 'pointerup']) addEventListener(type, swallowOrPick, options);
  function swallowOrPick(event: Event): void {
    swallow(event);
    if (event.type === 'pointerup') onRelease(event as PointerEvent);
  }
  addEventListener('pointermove', point, options);
  addEventListener('keydown', onKey, options);
  addEventListener('scroll', draw, options);
  addEventListener('pagehide', () => end(null), options);
  document.documentElement.append(box);
  box.showPopover();
  draw();
  return promise;
}

// The panel holds this port while it waits, so the page is given back if the panel closes.
export function endWithPanel(): void {
  chrome.runtime.onConnect.addListener(function onPanel(port) {
    if (port.name !== 'picker') return;
    chrome.runtime.onConnect.removeListener(onPanel);
    port.onDisconnect.addListener(() => steer?.('Escape'));
  });
}
