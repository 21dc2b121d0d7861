import { elementOf, liveElement } from './handles.ts';
import { contexts } from './listing.ts';
import { holdsPhrase, oneLine } from './names.ts';
import { type Item, type Query, Refusal } from './protocol.ts';
import { controlRole, isField } from './roles.ts';
import { type Entry, entryOf, itemOf, scan } from './scan.ts';
import { allRoots, childrenOf, focusedElement, lineage } from './tree.ts';
import { sightInPage } from './visibility.ts';

/** A match for a query, or a frame to search next. Only the lowest rank in the whole tab counts. */
export interface Match extends Item {
  rank: number;
  /** The number of matches of this rank in the document, of which only the first few are sent. */
  count: number;
}

/** The rank of an element that matches a selector but is not drawn. */
const undrawn = 9;
const maxCandidates = 8;

/** Describes an element. One that is not drawn has no name, since that would be hidden text. */
function describeElement(element: Element): Entry {
  const entry = entryOf(element);
  const sight = sightInPage(element);
  const readable = sight === 'shown' || (sight === 'concealed' && isField(entry.role));
  return { ...entry, concealed: sight !== 'shown', ...(!readable && { name: '', state: '' }) };
}

export function describe(id: number): Item {
  return itemOf(describeElement(elementOf(id)));
}

export function describeFocused(): Item {
  const element = focusedElement() ?? document.documentElement;
  if (element.matches('iframe,frame')) return { ...itemOf(entryOf(element)), kind: 'frame' };
  const item = itemOf(describeElement(element));
  return element.matches('body,html') ? { ...item, role: 'page', name: '' } : item;
}

export function isShown(id: number): boolean | undefined {
  const element = liveElement(id);
  return element && sightInPage(element) === 'shown';
}

export function selectAll(selector: string): Element[] {
  try {
    const all = allRoots().flatMap((root) => [...root.querySelectorAll(selector)]);
    return all.filter((element) => !element.closest('[data-outrigger-ui]'));
  } catch {
    throw new Refusal('The selector is not valid CSS. To find an element by its words, use text.');
  }
}

export const fold = (text: string): string =>
  oneLine(text)
    .toLowerCase()
    .replace(/[\s*:：…]+$/, '');

/** The innermost element of a block that holds all of the text. */
function innermost(block: Element, wanted: string): Element {
  const holds = (node: Node): node is Element =>
    node instanceof Element && fold(node.textContent).includes(wanted) && node.checkVisibility();
  const inner = childrenOf(block).find(holds);
  return inner ? innermost(inner, wanted) : block;
}

function rankByText({ kind, element, name, concealed }: Entry, wanted: string): number {
  const folded = fold(name);
  const cutShort = name.endsWith('…') && folded.length > 40 && wanted.startsWith(folded);
  const exact = folded === wanted || cutShort;
  if (!exact && !folded.includes(wanted)) return Infinity;
  // The words of neighbouring elements can run together in a name.
  const isWhole =
    exact || holdsPhrase(folded, wanted) || holdsPhrase(fold(innermost(element, wanted).textContent), wanted);
  if (!isWhole) return Infinity;
  return (exact ? 0 : 4) + (kind === 'control' ? 0 : 2) + (concealed ? 1 : 0);
}

type Ranked = [rank: number, element: Element];

function byText(entries: Entry[], { text = '', selector, tag, field }: Query): Ranked[] {
  const wanted = fold(text);
  const selected = selector ? new Set(selectAll(selector)) : undefined;
  return entries.flatMap((entry): Ranked[] => {
    const rank = rankByText(entry, wanted);
    if (rank === Infinity) return [];
    const element = entry.kind === 'control' ? entry.element : innermost(entry.element, wanted);
    const holder = (element instanceof HTMLLabelElement && element.control) || element;
    if (field && !isField(controlRole(holder))) return [];
    if (tag && !lineage(element).some(({ localName }) => localName === tag.toLowerCase())) return [];
    if (selected && !lineage(element).some((outer) => selected.has(outer))) return [];
    return [[rank, field ? holder : element]];
  });
}

/** The controls whose whole name is the text, or if there are none, the other elements. */
export function exactlyNamed(entries: Entry[], text: string): Element[] {
  const ranked = byText(entries, { text });
  const ofRank = (wanted: number): Element[] => ranked.flatMap(([rank, element]) => (rank === wanted ? element : []));
  return ofRank(0).length ? ofRank(0) : ofRank(2);
}

function bySelector(selector: string): Ranked[] {
  const options = { visibilityProperty: true };
  return selectAll(selector).map((element) => [element.checkVisibility(options) ? 0 : undrawn, element]);
}

/** Links to one address, and the radio buttons of one field, are a single choice. */
export function choiceOf(element: Element, { radioGroup, text }: Query): unknown {
  if (element instanceof HTMLAnchorElement && /^(?!#|javascript:)./.test(element.getAttribute('href') ?? '')) {
    return element.href;
  }
  const isRadio = element instanceof HTMLInputElement && element.type === 'radio';
  return (radioGroup && !text && isRadio && element.name) || element;
}

export function find(query: Query): Match[] {
  const entries = scan();
  const ranked = query.text ? byText(entries, query) : bySelector(query.selector ?? '');
  const rank = ranked.reduce((least, [each]) => Math.min(least, each), Infinity);
  const best = ranked.filter(([each]) => each === rank).map(([, element]) => element);
  const choices = [...Map.groupBy(best, (element) => choiceOf(element, query)).values()];
  const contextOf = choices.length > 1 ? contexts(entries) : undefined;
  const matches = choices.slice(0, maxCandidates).map(([element]) => {
    const entry = describeElement(element as Element);
    return { ...itemOf(entry), context: contextOf?.(entry) };
  });
  const frames = entries.filter(({ kind }) => kind === 'frame').map(itemOf);
  return [...matches, ...frames].map((item) => ({ ...item, rank, count: choices.length }));
}
