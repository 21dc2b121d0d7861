// The tree as it is drawn: through shadow roots, open or closed, and slots.
import type { Point } from '../protocol.ts';

const shadowHosts = /-|^(div|span|p|section|article|aside|nav|main|header|footer|blockquote|body|h[1-6])$/;

// Looking up a global is slow in a page, and these run for each element.
const { HTMLElement, HTMLSlotElement, HTMLDetailsElement } = globalThis;
// The offscreen document has no `chrome.dom`, and no shadow roots either.
const openOrClosedShadowRoot = chrome.dom?.openOrClosedShadowRoot;

export function shadowOf(element: Element): ShadowRoot | null {
  if (!shadowHosts.test(element.localName) || !(element instanceof HTMLElement)) return null;
  return openOrClosedShadowRoot(element);
}

export function childrenOf(element: Element): Node[] {
  if (element instanceof HTMLSlotElement) {
    const assigned = element.assignedNodes();
    if (assigned.length) return assigned;
  }
  if (element instanceof HTMLDetailsElement && !element.open) {
    return [...element.querySelectorAll(':scope > summary:first-of-type')];
  }
  const children: Node[] = [];
  for (let node = (shadowOf(element) ?? element).firstChild; node; node = node.nextSibling) children.push(node);
  return children;
}

export function parentOf(element: Element): Element | null {
  const parent = element.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  if (!(parent instanceof Element)) return null;
  // assignedSlot does not reach into a closed root.
  const slots = shadowOf(parent)?.querySelectorAll('slot');
  if (!slots) return parent;
  return element.assignedSlot ?? [...slots].find((slot) => slot.assignedElements().includes(element)) ?? parent;
}

/** The element and its ancestors, innermost first. */
export function lineage(element: Element | null): Element[] {
  const all: Element[] = [];
  for (let next = element; next; next = parentOf(next)) all.push(next);
  return all;
}

/** Whether an element is drawn within another, or is that one. */
export function isWithin(outer: Element, inner: Element | null): boolean {
  if (!inner) return false;
  // A form's field can take the name of any of its methods.
  return (
    Node.prototype.contains.call(outer, inner) ||
    (inner.getRootNode() !== outer.getRootNode() && lineage(inner).includes(outer))
  );
}

/** Whether an element has at most so many below it. It counts no further than that. */
export function isSmall(element: Element, descendants: number): boolean {
  return !element.getElementsByTagName('*').item(descendants);
}

function descend(pick: (root: Document | ShadowRoot) => Element | null): Element | null {
  let found = pick(document);
  for (;;) {
    const root = found && shadowOf(found);
    const inner = root && pick(root);
    if (!inner || inner.getRootNode() !== root) return found;
    found = inner;
  }
}

export function elementAt({ x, y }: Point): Element | null {
  const found = descend((root) => root.elementFromPoint(x, y));
  // A hit on text that a component slots in is reported as one on the component.
  const isHit = (node: Node): boolean => {
    const range = new Range();
    range.selectNode(node);
    return [...range.getClientRects()].some(
      (box) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom,
    );
  };
  const slots = [...((found && shadowOf(found))?.querySelectorAll('slot') ?? [])];
  return slots.find((slot) => slot.assignedNodes().some((node) => node instanceof Text && isHit(node))) ?? found;
}

export function focusedElement(): Element | null {
  return descend((root) => root.activeElement);
}

export function isOurs(element: Element): boolean {
  return element.hasAttribute('data-outrigger-ui');
}

/** The document and every shadow root in it, except those of our own UI. */
export function allRoots(): Array<Document | ShadowRoot> {
  const roots: Array<Document | ShadowRoot> = [document];
  for (const root of roots) {
    for (const element of root.querySelectorAll('*')) {
      const shadow = shadowOf(element);
      if (shadow && !element.closest('[data-outrigger-ui]')) roots.push(shadow);
    }
  }
  return roots;
}
