// What input did that shows in no text or control: a new look, a selection, a drawing, the focus, a scroll.
import { entryOf, itemOf } from '../model/entry.ts';
import { controlRole, isField, isSecret, isTextBox } from '../model/roles.ts';
import { oneLine, shorten } from '../model/text.ts';
import { focusedElement, isSmall, isWithin, lineage } from '../model/tree.ts';
import { sightInPage } from '../model/visibility.ts';
import type { Item } from '../protocol.ts';

interface Traces {
  /** The element that has a new look, with the classes that came and went as its state. */
  restyled?: Item;
  focused?: Item;
  selectedText?: string;
  scrolled?: boolean;
}

interface Watching {
  target: Element;
  focused: Element | null;
  selectedText: string;
  picture?: string;
  scrolled: boolean;
  /** Each changed element's attributes as they were. */
  former: Map<Element, Map<string, string | null>>;
  /** The elements that came or were restyled, and when. */
  touched: Map<Element, number>;
  stop(): void;
}

const lifetimeMs = 10_000;
/** Classes that follow the pointer or the focus, whatever the input achieved. */
const passing = /hover|focus|ripple|wave|touched|dirty|pristine|anim|transition|pressed|mouse/i;
const maxTouched = 100;
/** How long something that came transparent gets to begin fading in. */
const entranceMs = 350;
const maxPixels = 4_000_000;

let watching: Watching | undefined;

function selectedText(): string {
  const field = focusedElement();
  if (!isTextBox(field)) return String(getSelection());
  return isSecret(field) ? '' : field.value.slice(field.selectionStart ?? 0, field.selectionEnd ?? 0);
}

function pictureOf(element: Element): string | undefined {
  if (!(element instanceof HTMLCanvasElement) || element.width * element.height > maxPixels) return undefined;
  try {
    return element.toDataURL();
  } catch {
    // It holds a picture from another site.
    return undefined;
  }
}

function record(records: MutationRecord[]): void {
  for (const { target, attributeName, oldValue, addedNodes } of records) {
    for (const node of attributeName ? [target] : addedNodes) {
      if (node instanceof Element && watching && watching.touched.size < maxTouched && !watching.touched.has(node))
        watching.touched.set(node, performance.now());
    }
    if (!attributeName) continue;
    const attributes = watching?.former.get(target as Element) ?? new Map();
    if (!attributes.has(attributeName))
      watching?.former.set(target as Element, attributes.set(attributeName, oldValue));
  }
}

const observer = new MutationObserver(record);

/** Starts as the press or key arrives, so that what hovering did is not counted. */
export function watchTraces(target: Element): void {
  watching?.stop();
  const listening = new AbortController();
  const timer = setTimeout(() => watching?.stop(), lifetimeMs);
  const own: Watching = {
    target,
    focused: focusedElement(),
    selectedText: selectedText(),
    picture: pictureOf(target),
    scrolled: false,
    former: new Map(),
    touched: new Map(),
    stop() {
      observer.disconnect();
      listening.abort();
      clearTimeout(timer);
      watching = undefined;
    },
  };
  watching = own;
  // Aiming may have scrolled, and that event comes a frame late.
  const { top } = target.getBoundingClientRect();
  const [pageTop, ownTop] = [scrollY, target.scrollTop];
  const noteScroll = (): void => {
    own.scrolled = scrollY !== pageTop || target.scrollTop !== ownTop || target.getBoundingClientRect().top !== top;
  };
  addEventListener('scroll', noteScroll, { capture: true, signal: listening.signal });
  for (const root of new Set([document, target.getRootNode()]))
    observer.observe(root, { subtree: true, childList: true, attributeOldValue: true });
}

/** Whether the input brought text that is still transparent. Libraries start its fade a few frames later. */
export function awaitsEntrance(): boolean {
  record(observer.takeRecords());
  return [...(watching?.touched ?? [])].some(([element, since]) => {
    if (performance.now() - since > entranceMs || !element.isConnected || !isSmall(element, 500)) return false;
    const holder = document
      .createTreeWalker(element, NodeFilter.SHOW_TEXT, (text) =>
        text.nodeValue?.trim() ? NodeFilter.FILTER_ACCEPT : NodeFilter.FILTER_SKIP,
      )
      .nextNode()?.parentElement;
    return holder?.checkVisibility({ visibilityProperty: true }) && !holder.checkVisibility({ opacityProperty: true });
  });
}

/** How an element's look has changed, in a few words, or ''. */
function restyling(element: Element, former: Map<string, string | null>): string {
  const classes = (text: string | null): string[] =>
    (text ?? '').split(/\s+/).filter((name) => /^[\w-]{1,30}$/.test(name) && !passing.test(name));
  const changes = [...former].flatMap(([name, old]) => {
    const now = element.getAttribute(name);
    if (name !== 'class') {
      const shows =
        /^(style|src|fill|aria-(selected|pressed|current|sort)|data-[\w-]{1,20})$/.test(name) && !passing.test(name);
      return shows && (now ?? '') !== (old ?? '') ? name : [];
    }
    const [before, after] = [classes(old), classes(now)];
    return [
      ...after.filter((each) => !before.includes(each)).map((each) => `+${each}`),
      ...before.filter((each) => !after.includes(each)).map((each) => `-${each}`),
    ];
  });
  return changes.slice(0, 3).join(' ');
}

function restyled({ target, former, picture }: Watching): Item | undefined {
  if (!target.isConnected || sightInPage(target) !== 'shown') return undefined;
  const itemFor = (how: string): Item => ({ ...itemOf(entryOf(target)), state: `(${how})` });
  if (picture !== pictureOf(target)) return itemFor('drawn anew');
  // A carousel elsewhere on the page proves nothing.
  const near = [...former].filter(([element]) => isWithin(element, target) || isWithin(target, element));
  const how = near
    .sort(([a], [b]) => lineage(b).length - lineage(a).length)
    .map(([element, old]) => restyling(element, old))
    .find(Boolean);
  return how ? itemFor(`restyled: ${how}`) : undefined;
}

export function traces(): Traces {
  record(observer.takeRecords());
  const own = watching;
  if (!own) return {};
  const focused = focusedElement();
  const role = focused && focused !== own.focused && sightInPage(focused) === 'shown' ? controlRole(focused) : '';
  const selected = selectedText();
  return {
    restyled: restyled(own),
    // A button takes the focus when it is pressed, whether or not it works.
    focused:
      focused && role && (isField(role) || !isWithin(focused, own.target)) ? itemOf(entryOf(focused)) : undefined,
    selectedText: (selected !== own.selectedText && shorten(oneLine(selected), 80)) || undefined,
    scrolled: own.scrolled || undefined,
  };
}
