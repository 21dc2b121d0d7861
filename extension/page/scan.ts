// One pass over the drawn tree finds the controls, headings, text and frames in reading order.
import { idOf } from './handles.ts';
import { labelsOf, nameOf, oneLine, shorten } from './names.ts';
import type { Item } from './protocol.ts';
import { controlRole, hasHandler, isField, isHeading, isSecret } from './roles.ts';
import { stateOf } from './state.ts';
import { childrenOf } from './tree.ts';
import { drawsChildren, isOnScreen, legibility, sightOf } from './visibility.ts';

export interface Entry {
  kind: Item['kind'];
  /** For text, the block that holds it. */
  element: Element;
  role: string;
  name: string;
  state: string;
  /** A person cannot see it. */
  concealed?: boolean;
}

/** What an element takes from its ancestors. */
interface Inherited {
  block: Element;
  concealed: boolean;
  /** Under aria-hidden or inert, which is how pages put aside what lies behind a modal. */
  setAside: boolean;
  pointer: boolean;
  /** Its text is already the name or value of a control. */
  inControl: boolean;
  inLink: boolean;
  inHeading: boolean;
}

/** An element with more text than this is a region that listens for clicks, not a control. */
const maxClickableText = 300;

// Looking up a global is slow in a page.
const { getComputedStyle, HTMLIFrameElement, Node } = globalThis;

class Scanner {
  readonly entries: Array<Entry | undefined> = [];
  private readonly legible = legibility();
  private text = '';
  private hasOwnText = false;
  private textLength = 0;
  private controls = 0;

  visit(element: Element, outer: Inherited): void {
    const style = getComputedStyle(element);
    const { display } = style;
    const sight = sightOf(element, style, display);
    if (sight === 'absent') return;
    const isBlock = !/^(inline|contents)/.test(display) || element.localName === 'br';
    if (isBlock) this.endText(outer.block);
    const inner: Inherited = {
      inControl: outer.inControl,
      inLink: outer.inLink,
      inHeading: outer.inHeading,
      block: isBlock ? element : outer.block,
      concealed: outer.concealed || sight === 'concealed',
      setAside: outer.setAside || element.ariaHidden === 'true' || element.hasAttribute('inert'),
      pointer: outer.inControl || style.getPropertyValue('cursor') === 'pointer',
    };
    const drawn = style.visibility === 'visible';
    const role = drawn ? controlRole(element) : '';
    if (drawn) this.note(element, role, inner);
    const pointed = inner.pointer && !outer.pointer;
    const mayClick =
      drawn && !inner.inControl && !inner.setAside && !inner.concealed && (pointed || hasHandler(element));
    const slot = mayClick ? this.entries.push(undefined) - 1 : -1;
    const { controls, textLength } = this;
    if (drawsChildren(element, style)) this.visitChildren(element, style, inner);
    if (isBlock) this.endText(element);
    if (mayClick && isClickable(element, this.controls - controls, this.textLength - textLength)) {
      this.entries[slot] = entryOf(element, 'clickable');
      this.controls++;
    }
  }

  private note(element: Element, role: string, inner: Inherited): void {
    // Pages hide a real field under a drawn one. Any other concealed control is only hidden text.
    if (role && !inner.setAside && (!inner.concealed || isField(role))) {
      if (isField(role)) this.endText(inner.block);
      this.entries.push({ ...entryOf(element, role), concealed: inner.concealed && !hasShownLabel(element) });
      this.controls++;
      inner.inControl = true;
      inner.inLink = role === 'link';
    } else if (inner.concealed) {
      return;
    } else if (element instanceof HTMLIFrameElement || element.localName === 'frame') {
      if (element.clientWidth > 4 && element.clientHeight > 4) this.add('frame', element, '');
    } else if (isHeading(element) && !inner.inControl) {
      this.add('heading', element, nameOf(element, 'heading'));
      inner.inHeading = true;
    }
  }

  private visitChildren(element: Element, style: CSSStyleDeclaration, inner: Inherited): void {
    let legible: boolean | undefined;
    for (const node of childrenOf(element)) {
      const { nodeType } = node;
      if (nodeType === Node.ELEMENT_NODE) this.visit(node as Element, inner);
      if (nodeType !== Node.TEXT_NODE || inner.concealed) continue;
      // A link within a sentence is part of it; a control on its own is not text.
      if (inner.inControl && !(this.hasOwnText && inner.inLink)) continue;
      const { data } = node as Text;
      if (!data.trim()) {
        this.text += ' ';
        continue;
      }
      legible ??= this.legible(element, style);
      if (!legible) continue;
      if (!inner.inControl) this.textLength += data.trim().length;
      if (inner.inHeading) continue;
      this.text += data;
      this.hasOwnText = true;
    }
  }

  private endText(block: Element): void {
    if (this.hasOwnText) this.add('text', block, oneLine(this.text));
    this.text = '';
    this.hasOwnText = false;
  }

  private add(kind: Item['kind'], element: Element, name: string): void {
    if (name || kind === 'frame') this.entries.push({ kind, element, role: kind, name, state: '' });
  }
}

function hasShownLabel(element: Element): boolean {
  return labelsOf(element).some((label) => label.checkVisibility({ opacityProperty: true }) && label.offsetWidth > 1);
}

function isClickable(element: Element, innerControls: number, textLength: number): boolean {
  if (element === document.body || element === document.documentElement || textLength > maxClickableText) return false;
  // A label stands in for its control only where that is not drawn.
  if (element instanceof HTMLLabelElement && element.control?.checkVisibility({ visibilityProperty: true }))
    return false;
  if (innerControls) return textLength > 0 && innerControls <= 3;
  const { width, height } = element.getBoundingClientRect();
  return width > 1 && height > 1;
}

/** Describes any element as a control. */
export function entryOf(element: Element, role = controlRole(element) || element.localName): Entry {
  const holder = (element instanceof HTMLLabelElement && element.control) || element;
  return { kind: 'control', element, role, name: nameOf(element, role), state: stateOf(holder, role) };
}

export function scan(root: Element = document.documentElement): Entry[] {
  const scanner = new Scanner();
  const start = {
    concealed: false,
    setAside: false,
    pointer: false,
    inControl: false,
    inLink: false,
    inHeading: false,
  };
  scanner.visit(root, { ...start, block: root });
  return scanner.entries.filter((entry) => entry !== undefined);
}

export function itemOf({ kind, element, role, name, state, concealed }: Entry): Item {
  return {
    kind,
    id: kind === 'control' || kind === 'frame' ? idOf(element) : 0,
    role,
    name: shorten(name, 240),
    state: state || undefined,
    onScreen: (!concealed && isOnScreen(element)) || undefined,
    secret: isSecret(element) || undefined,
    hidden: concealed || undefined,
  };
}
