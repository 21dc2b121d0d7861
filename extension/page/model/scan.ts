// One pass over the drawn tree finds the controls, headings, text and frames in reading order.
import { type Contents, delegationDepth, isResizable, roleBySign, type Sign, signOf, tableRows } from './clickables.ts';
import { isCodeEditor } from './editors.ts';
import { type Entry, entryOf } from './entry.ts';
import { hasListener } from './handlers.ts';
import { labelsOf } from './labels.ts';
import { nameOf } from './names.ts';
import { beginScan, keep, observe, reusable, type Stretch, stretchSize } from './reuse.ts';
import { controlRole, isField, isHeading, isNativeToggle } from './roles.ts';
import { oneLine, shorten } from './text.ts';
import { childrenOf, shadowOf } from './tree.ts';
import { typeset } from './typography.ts';
import { drawsChildren, legibility, sightOf } from './visibility.ts';
import { boxOf, codeBoxesOf, facade, isReplaced, onlyWrapsField, pictureOf, surfacesOf } from './widget.ts';

/** What an element takes from its ancestors. */
interface Inherited {
  block: Element;
  concealed: boolean;
  setAside: boolean;
  cursor: string;
  /** The role of the control of whose name or value its text is a part, or ''. */
  control: string;
  inHeading: boolean;
  /** It is a part of a field's label. */
  inLabel: boolean;
  /** For how many more levels a listener further out may be meant for it. */
  delegated: number;
}

const maxRowName = 200;
const toggleRole = /checkbox|radio|switch/;

// Looking up a global is slow in a page.
const { getComputedStyle, HTMLIFrameElement, Node } = globalThis;

let scans = 0;

class Scanner {
  readonly entries: Array<Entry | undefined> = [];
  private readonly legible = legibility();
  private readonly found: Contents = { controls: 0, links: 0, rows: 0, textLength: 0 };
  /** The fields that are listed by their label, and the boxes that are listed as their field. */
  private readonly standIns = new Set<Element>();
  private text = '';
  private hasOwnText = false;
  private visited = 0;

  constructor(private readonly keepsStretches: boolean) {}

  visit(element: Element, outer: Inherited): void {
    this.visited++;
    const style = getComputedStyle(element);
    const { display } = style;
    const sight = sightOf(element, style, display);
    const drawn = sight !== 'absent' && style.visibility === 'visible';
    if (!drawn && isNativeToggle(element) && !labelsOf(element).length) this.addUndrawn(element, outer);
    if (sight === 'absent') return;
    const isBlock = !/^(inline|contents)/.test(display) || element.localName === 'br';
    if (isBlock) this.endText(outer.block);
    // A dropdown's list can lie within its control.
    const control =
      outer.control === 'combobox' && style.position === 'absolute' && element.childElementCount > 1
        ? ''
        : outer.control;
    const inner: Inherited = {
      control,
      inHeading: outer.inHeading,
      inLabel: outer.inLabel,
      block: isBlock ? element : outer.block,
      concealed: outer.concealed || sight === 'concealed',
      setAside: outer.setAside || element.ariaHidden === 'true' || element.hasAttribute('inert'),
      cursor: control ? '' : style.getPropertyValue('cursor'),
      delegated: outer.delegated - 1,
    };
    const start = this.entries.length;
    const declared = drawn ? controlRole(element) : '';
    const role = declared === 'combobox' && onlyWrapsField(element) ? '' : declared;
    if (drawn) this.note(element, role, inner);
    const mayClick = drawn && !inner.control && !inner.inLabel && !inner.concealed && role === declared;
    const sign = mayClick ? signOf(element, inner.cursor, outer.cursor, outer.delegated > 0) : undefined;
    if (sign === 'row' || (sign && element.matches(tableRows))) inner.delegated = 0;
    else if (sign && hasListener(element) && !element.matches('body,html')) inner.delegated = delegationDepth;
    const slot = sign ? this.entries.push(undefined) - 1 : -1;
    const before = sign && { ...this.found };
    const isOpaque = !drawsChildren(element, style) || (role === 'textbox' && isCodeEditor(element));
    if (!isOpaque) this.visitChildren(element, style, inner);
    if (isBlock) this.endText(element);
    if (mayClick && isBlock && element.hasAttributes() && isResizable(style))
      this.entries.push({ ...entryOf(element, 'handle'), name: 'Resize', aliases: [] });
    if (this.standIns.has(element)) this.absorb(start, inner);
    else if (sign && before) this.addClickable(element, sign, slot, before, inner);
  }

  private note(element: Element, role: string, inner: Inherited): void {
    // Pages hide a real field under a drawn one. Any other concealed control is only hidden text.
    if (role && (!inner.concealed || isField(role))) {
      const isInnerHalf =
        inner.control === 'combobox'
          ? /^(text|search)box$/.test(role) && !element.closest('.menu,[role=listbox]')
          : toggleRole.test(role) && /checkbox|radio|switch|menuitem|option/.test(inner.control);
      if (!isInnerHalf) this.addControl(element, role, inner);
      inner.control = isInnerHalf ? inner.control : role;
    } else if (inner.concealed) {
      return;
    } else if (element instanceof HTMLIFrameElement || element.localName === 'frame') {
      if (element.clientWidth > 4 && element.clientHeight > 4) this.add('frame', element, '');
    } else if (element.localName === 'label') {
      const field = (element as HTMLLabelElement).control;
      inner.inLabel =
        field !== null || (element.id !== '' && element.parentElement?.querySelector('[aria-labelledby]') !== null);
      const isUndrawn =
        field?.matches('[type=checkbox],[type=radio],[type=file]') &&
        !field.checkVisibility({ visibilityProperty: true });
      if (field && isUndrawn) this.addUndrawn(field, inner);
    } else if (isHeading(element) && !inner.control) {
      this.add('heading', element, nameOf(element, 'heading'));
      inner.inHeading = true;
    }
  }

  private addControl(element: Element, role: string, inner: Inherited): void {
    const entry = entryOf(element, role);
    entry.setAside = inner.setAside;
    if (isField(role)) {
      this.endText(inner.block);
      const needsSurface = inner.concealed || (isNativeToggle(element) && element.clientWidth < 2);
      const surfaces = needsSurface ? surfacesOf(element) : [];
      entry.concealed = inner.concealed && !surfaces.length;
      entry.echo = (codeBoxesOf(element)?.[0] ?? element) !== element || (entry.concealed && isReplaced(element));
      const picture = surfaces.length && role !== 'combobox' ? pictureOf(element) : undefined;
      const box = role === 'combobox' ? boxOf(element) : picture?.textContent.trim() ? surfaces[0] : picture;
      if (box && box !== element && box.localName !== 'label' && element.ariaHidden !== 'true') this.standIns.add(box);
    }
    this.entries.push(entry);
    if (element.ariaHidden === 'true') return;
    this.found.controls++;
    if (role === 'link') this.found.links++;
  }

  /** Lists a field that is not drawn at all, where something else is drawn for it. */
  private addUndrawn(field: Element, inherited: Inherited): void {
    if (inherited.concealed || inherited.control || this.standIns.has(field) || !surfacesOf(field).length) return;
    this.standIns.add(field);
    this.addControl(field, controlRole(field), { ...inherited, concealed: true });
  }

  /** The text and the plain parts of a field's box are that field. */
  private absorb(start: number, { block }: Inherited): void {
    this.endText(block);
    const own = this.entries.slice(start);
    const field = own.find((entry) => entry && isField(entry.role));
    for (const entry of own) {
      const isPart =
        entry?.kind === 'text' || entry?.element.matches(facade)
          ? field?.role === 'combobox'
          : entry?.role === 'clickable' && !/close|remove|clear|delete/i.test(entry.name);
      if (entry && isPart) entry.echo = true;
    }
  }

  private addClickable(element: Element, sign: Sign, slot: number, before: Contents, inner: Inherited): void {
    const { found } = this;
    const role = roleBySign(element, sign, since(before, found));
    if (!role) return;
    // Icons are hidden from screen readers as a rule, and take clicks all the same.
    const entry = { ...entryOf(element, role), setAside: inner.setAside && element.closest('[inert]') !== null };
    const texts = this.entries.slice(slot + 1).filter((each) => each?.kind === 'text' && !each.echo) as Entry[];
    if (element.matches(tableRows) && texts.length) {
      entry.aliases = [entry.name];
      entry.name = shorten(texts.map(({ name }) => name).join(' | '), maxRowName);
    }
    for (const text of texts) text.echo = entry.name.includes(text.name);
    this.entries[slot] = entry;
    found.controls++;
    if (sign === 'row') found.rows++;
    found.textLength = before.textLength;
  }

  private visitChildren(element: Element, style: CSSStyleDeclaration, inner: Inherited): void {
    const root = this.keepsStretches && shadowOf(element);
    if (root) observe(root);
    const first =
      this.keepsStretches && !/^(slot|details)$/.test(element.localName) ? (root || element).firstChild : null;
    if (first?.nextSibling) this.visitInStretches(element, first, style, inner);
    else for (const node of childrenOf(element)) this.visitNode(node, element, style, inner);
  }

  private visitInStretches(parent: Element, first: Node, style: CSSStyleDeclaration, inner: Inherited): void {
    const inherited = (): string =>
      `${inner.concealed} ${inner.setAside} ${inner.cursor} ${inner.control} ${inner.inHeading} ${inner.delegated > 0}`;
    const mark = () => ({
      nodes: [] as Node[],
      entries: this.entries.length,
      visited: this.visited,
      found: { ...this.found },
    });
    let from = mark();
    for (let node: Node | null = first; node; node = node.nextSibling) {
      const kept: Stretch | undefined = this.hasOwnText ? undefined : reusable(node, inherited, scans);
      if (kept) {
        for (const entry of kept.entries) this.entries.push(entry);
        for (const key of contentKeys) this.found[key] += kept.contents[key];
        this.visited += stretchSize;
        node = kept.nodes.at(-1) as Node;
        from = mark();
        continue;
      }
      this.visitNode(node, parent, style, inner);
      from.nodes.push(node);
      if (this.visited - from.visited < stretchSize || this.hasOwnText) continue;
      const entries = this.entries.slice(from.entries).filter((entry) => entry !== undefined);
      keep({ nodes: from.nodes, entries, contents: since(from.found, this.found), inherited: inherited() }, parent);
      from = mark();
    }
  }

  private visitNode(node: Node, parent: Element, style: CSSStyleDeclaration, inner: Inherited): void {
    const { nodeType } = node;
    if (nodeType === Node.ELEMENT_NODE) this.visit(node as Element, inner);
    if (nodeType !== Node.TEXT_NODE || inner.concealed) return;
    // A link within a sentence is part of it; a control on its own is not text.
    if (inner.control && !(this.hasOwnText && inner.control === 'link')) return;
    const { data } = node as Text;
    if (!data.trim()) {
      this.text += ' ';
      return;
    }
    if (!this.legible(parent, style, data)) return;
    if (!inner.control && !inner.inLabel) this.found.textLength += data.trim().length;
    if (inner.inHeading) return;
    this.text += typeset(data, parent, style);
    this.hasOwnText = true;
  }

  private endText(block: Element): void {
    if (this.hasOwnText) this.add('text', block, oneLine(this.text));
    this.text = '';
    this.hasOwnText = false;
  }

  private add(kind: Entry['kind'], element: Element, name: string): void {
    if (name || kind === 'frame') this.entries.push({ kind, element, role: kind, name, state: '' });
  }
}

const contentKeys = ['controls', 'links', 'rows', 'textLength'] as const;

function since(before: Contents, now: Contents): Contents {
  return {
    controls: now.controls - before.controls,
    links: now.links - before.links,
    rows: now.rows - before.rows,
    textLength: now.textLength - before.textLength,
  };
}

function run(root: Element, keepsStretches: boolean): Entry[] {
  const scanner = new Scanner(keepsStretches);
  const flags = { concealed: false, setAside: false, inHeading: false, inLabel: false };
  scanner.visit(root, { ...flags, block: root, cursor: '', control: '', delegated: 0 });
  return scanner.entries.filter((entry) => entry !== undefined);
}

/** What one element holds. */
export function scan(root: Element): Entry[] {
  return run(root, false).filter(({ setAside }) => !setAside);
}

/** The whole page, and the number of this scan. Unless it is `fresh`, parts of a very large page are as they were last time. */
export function scanPage(fresh: boolean): { entries: Entry[]; number: number } {
  const entries = run(document.documentElement, beginScan(fresh));
  scans++;
  for (const entry of entries) {
    entry.firstScan ??= scans;
    entry.lastScan = scans;
  }
  return { entries, number: scans };
}
