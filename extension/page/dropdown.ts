// Lists that a page draws itself. Their options are often far from the control in the tree.
import { pick } from './fields.ts';
import { elementOf, idOf, liveElement } from './handles.ts';
import { selectAll } from './locate.ts';
import { oneLine } from './names.ts';
import { type Item, Refusal } from './protocol.ts';
import { type Entry, entryOf, itemOf, scan } from './scan.ts';
import { scroll, scrollerAround } from './scrolling.ts';
import { valueIn } from './state.ts';
import { lineage } from './tree.ts';
import { sightInPage } from './visibility.ts';

const isOption = ({ role }: Entry): boolean => /^(option|menuitem|treeitem)/.test(role);
const shownEntries = (root?: Element): Entry[] =>
  scan(root).filter(({ concealed, kind }) => !concealed && kind !== 'frame');

let beforeOpening = new WeakSet<Element>();

function declaredOptions(control: Element): Entry[] {
  const root = control.getRootNode() as Document | ShadowRoot;
  const ids = `${control.getAttribute('aria-controls')} ${control.getAttribute('aria-owns')}`.split(' ');
  const lists = [control, ...ids.flatMap((id) => root.getElementById(id) ?? [])];
  return lists.flatMap((list) => (sightInPage(list) === 'shown' ? shownEntries(list).filter(isOption) : []));
}

/** Notes what is on the page before the list opens. Returns whether it is open already. */
export function beginChoosing(id: number): boolean {
  const control = elementOf(id);
  const isOpen = control.ariaExpanded === 'true' || declaredOptions(control).length > 0;
  beforeOpening = new WeakSet(shownEntries().flatMap((entry) => (isOpen && isOption(entry) ? [] : entry.element)));
  return isOpen;
}

function optionsOf(id: number, selector?: string): Entry[] {
  if (selector) return selectAll(selector).flatMap((each) => (sightInPage(each) === 'shown' ? entryOf(each) : []));
  // Opening may have drawn the control anew.
  const control = liveElement(id);
  const declared = control ? declaredOptions(control) : [];
  if (declared.length) return declared;
  const fresh = shownEntries().filter(({ element }) => !beforeOpening.has(element) && !element.matches('input'));
  return fresh.some(isOption) ? fresh.filter(isOption) : fresh;
}

/** The option of the open list that a text names. With `exactly`, a part of its label is not enough. */
export function findOption(id: number, text: string, exactly: boolean, selector?: string): Item {
  const options = new Map(optionsOf(id, selector).map((entry) => [entry.element, entry.name]));
  if (!options.size) throw new Refusal('No list of options opened.');
  const option = pick([...options.keys()], text, (element) => options.get(element) ?? '', exactly);
  return itemOf(entryOf(option));
}

/** Scrolls the open list, for one that draws only the options in view. Returns whether it moved. */
export function scrollOptions(id: number, move: 'top' | 'down', selector?: string): boolean {
  const last = optionsOf(id, selector).at(-1)?.element;
  if (!last || scrollerAround(last) === document.scrollingElement) return false;
  return scroll(move, idOf(last)).moved;
}

/** Whether the option is marked as chosen, or the control or its wrapper now shows its label. */
export function showsChoice(id: number, option: Item): boolean {
  const element = liveElement(option.id);
  if (element?.matches('[aria-selected=true],[aria-checked=true]')) return true;
  const label = option.name.replace(/…$/, '');
  // A wrapper that holds the open list shows every label.
  const holdsList = (outer: Element): boolean => Boolean(element?.checkVisibility() && outer.contains(element));
  return lineage(liveElement(id) ?? null)
    .slice(0, 3)
    .some((outer) => outer !== document.body && !holdsList(outer) && oneLine(valueIn(outer)).includes(label));
}
