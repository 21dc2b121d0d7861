import { elementOf, liveElement } from '../handles.ts';
import { contextsOf } from '../model/context.ts';
import { codeEditorAround } from '../model/editors.ts';
import { type Entry, entryOf, itemOf } from '../model/entry.ts';
import { mentionsIcon } from '../model/icons.ts';
import { identityOf, isInRowOf, isInSameRow } from '../model/identity.ts';
import { isBehindModal } from '../model/modal.ts';
import { inReach, inSpelt, type Model, model } from '../model/model.ts';
import { version } from '../model/reuse.ts';
import { controlRole, isField } from '../model/roles.ts';
import { scan } from '../model/scan.ts';
import { fold, holdsPhrase } from '../model/text.ts';
import { allRoots, focusedElement, isWithin, lineage } from '../model/tree.ts';
import { sightInPage } from '../model/visibility.ts';
import { groupUnder, surfacesOf } from '../model/widget.ts';
import { holderOf, rangesOfWords } from '../model/words.ts';
import { type Item, type Query, Refusal } from '../protocol.ts';
import { placesOf } from './cells.ts';

/** A match for a query, or a frame to search next. Only the lowest rank in the whole tab counts. */
interface Match extends Item {
  rank: number;
  /** The number of matches of this rank in the document, of which only the first few are sent. */
  count: number;
}

/** What each shortcoming adds to a match's rank. */
const penalty = { alias: 0.5, concealed: 1, notAControl: 2, partial: 4, behindModal: 8, undrawn: 20 };
const maxCandidates = 8;
const keptMs = 250;
/** So many matches are too many in any case, and are not narrowed to their words. */
const maxNarrowed = 200;

/** Describes an element. One that is not drawn has no name, since that would be hidden text. */
function describeElement(element: Element): Entry {
  const entry = entryOf(element);
  const sight = sightInPage(element);
  const isShown = sight === 'shown' || (isField(entry.role) && surfacesOf(element).length > 0);
  const readable = isShown || (sight === 'concealed' && isField(entry.role));
  return { ...entry, concealed: !isShown, ...(!readable && { name: '', state: '' }) };
}

export function describe(id: number): Item {
  return itemOf(describeElement(elementOf(id)));
}

/** Describes what a ref names. If that has gone, or now stands for another row, the refusal lists what took its place. */
export function describeShown(id: number): Item {
  const element = liveElement(id);
  if (element && isInSameRow(id, element)) return describe(id);
  const was = identityOf(id);
  const isSuccessor = ({ kind, role, name, element: other }: Entry): boolean =>
    kind === 'control' &&
    role === was?.role &&
    (name === was.name || was.marks.some((mark) => name.startsWith(mark))) &&
    isInRowOf(was, other);
  const successors = inReach(model()).filter(isSuccessor).slice(0, maxCandidates).map(itemOf);
  const what = element
    ? 'The list has changed, and the element now belongs to another row, so nothing was done.'
    : 'The element is no longer on the page.';
  throw new Refusal(
    `${what} ${successors.length ? 'What is there now under its name:' : 'Look again with query_elements.'}`,
    successors,
  );
}

export function describeFocused(): Item {
  const element = codeEditorAround(focusedElement()) ?? focusedElement() ?? document.documentElement;
  if (element.matches('iframe,frame')) return { ...itemOf(entryOf(element)), kind: 'frame' };
  const item = itemOf(describeElement(element));
  return element.matches('body,html') && !controlRole(element) ? { ...item, role: 'page', name: '' } : item;
}

export function isShown(id: number): boolean | undefined {
  const element = liveElement(id);
  return element && !describeElement(element).concealed;
}

export function selectAll(selector: string): Element[] {
  try {
    const all = allRoots().flatMap((root) => [...root.querySelectorAll(selector)]);
    return all.filter((element) => !element.closest('[data-outrigger-ui]'));
  } catch {
    throw new Refusal('The selector is not valid CSS. To find an element by its words, use text.');
  }
}

interface Candidate {
  rank: number;
  element: Element;
  entry?: Entry;
  words?: string;
}

export function foldedNames(entry: Entry): string[] {
  entry.folded ??= [entry.name, ...(entry.aliases ?? [])].map(fold);
  return entry.folded;
}

/** The smallest elements of an entry that hold the words. One that declares itself a control is always taken whole. */
function candidatesIn(entry: Entry, wanted: string, narrows: boolean): Candidate[] {
  const { kind, element, name, role } = entry;
  const names = foldedNames(entry);
  const base = (kind === 'control' ? 0 : penalty.notAControl) + (entry.concealed ? penalty.concealed : 0);
  const cutShort = name.endsWith('…') && (names[0] as string).length > 40 && wanted.startsWith(names[0] as string);
  const isExact = names.includes(wanted) || cutShort;
  if (isExact && kind === 'control') {
    // A field's other names can be words that stand elsewhere on the page, and those words come first.
    const byAlias = penalty.alias + (isField(role) ? penalty.notAControl : 0);
    return [{ rank: base + (names[0] === wanted || cutShort ? 0 : byAlias), element, entry }];
  }
  const ranges = narrows && !isField(role) ? rangesOfWords(element, wanted) : [];
  const rank = base + (isExact ? 0 : penalty.partial);
  if (!ranges.length)
    return isExact || names.some((each) => holdsPhrase(each, wanted)) ? [{ rank, element, entry }] : [];
  return ranges.map((range) => {
    const inner = holderOf(range) ?? element;
    const isWhole = fold(inner.textContent) === wanted;
    const isDeclared = kind === 'control' && role !== 'clickable';
    // A part of a row or card is no better than plain text, so that a real control of that name wins.
    const ownRank = isWhole && !isDeclared ? Math.max(base, penalty.notAControl) : rank;
    return { rank: ownRank, element: isDeclared || !isWithin(element, inner) ? element : inner, entry, words: wanted };
  });
}

function byText(entries: Entry[], { text = '', selector, tag, field }: Query): Candidate[] {
  const wanted = fold(text);
  const selected = selector ? new Set(selectAll(selector)) : undefined;
  const holding = entries.filter((entry) => {
    const names = foldedNames(entry);
    for (const name of names) if (name.includes(wanted)) return true;
    return wanted.length > 40 && entry.name.endsWith('…') && wanted.startsWith(names[0] as string);
  });
  return holding
    .flatMap((entry) =>
      candidatesIn(
        entry,
        wanted,
        holding.length <= maxNarrowed || (entry.kind !== 'control' && foldedNames(entry)[0] === wanted),
      ),
    )
    .flatMap((candidate) => {
      const { element } = candidate;
      const label = candidate.entry?.kind === 'control' ? null : element.closest('label');
      const holder = label?.control ?? element;
      const group = field && !isField(controlRole(holder)) && candidate.rank < penalty.partial && groupUnder(element);
      if (field && !group && !isField(controlRole(holder))) return [];
      if (tag && !lineage(element).some(({ localName }) => localName === tag.toLowerCase())) return [];
      if (selected && !lineage(element).some((outer) => selected.has(outer))) return [];
      if (group) return { element: group, rank: penalty.notAControl };
      return field ? { ...candidate, element: holder, words: undefined } : candidate;
    });
}

/** The controls whose whole name is the text, or if there are none, the other elements. */
export function exactlyNamed(entries: Entry[], text: string): Element[] {
  return [
    ...new Set(
      best(byText(entries, { text }).filter(({ rank, entry }) => rank < penalty.partial && !entry?.concealed)).map(
        ({ element }) => element,
      ),
    ),
  ];
}

function bySelector(selector: string): Candidate[] {
  return selectAll(selector).map((element) => ({
    rank: element.checkVisibility({ visibilityProperty: true }) ? 0 : penalty.undrawn,
    element,
  }));
}

const leastRank = (candidates: Candidate[]): number =>
  candidates.reduce((least, { rank }) => Math.min(least, rank), Infinity);

function best(candidates: Candidate[]): Candidate[] {
  const least = leastRank(candidates);
  return candidates.filter(({ rank }) => rank === least);
}

/** Links to one address, and the radio buttons of one field, are a single choice. */
export function choiceOf(element: Element, { radioGroup, text }: Query): unknown {
  if (element instanceof HTMLAnchorElement && /^(?!#|javascript:)./.test(element.getAttribute('href') ?? '')) {
    return element.href;
  }
  const isRadio = element instanceof HTMLInputElement && element.type === 'radio';
  return (radioGroup && !text && isRadio && element.name) || element;
}

/** What a query names within some elements. With no text or selector, that is the one control in each, or else each itself. */
function inPlaces(places: Element[], query: Query): Candidate[] {
  return places.flatMap((place): Candidate[] => {
    if (query.text) return byText(scan(place), query);
    if (query.selector) return bySelector(query.selector).filter(({ element }) => isWithin(place, element));
    const controls = scan(place).filter(
      ({ kind, role, concealed, echo }) =>
        kind === 'control' &&
        !concealed &&
        !echo &&
        (query.field ? isField(role) : role !== 'clickable' && role !== 'handle'),
    );
    const isMeant = query.field ? controls.length > 0 : query.column && controls.length === 1;
    return isMeant
      ? controls.map((entry) => ({ rank: 0, element: entry.element, entry }))
      : [{ rank: 0, element: place }];
  });
}

/** A ref with text. Where the text is not drawn in the element, it may still be what the element is called. */
function narrowed(element: Element, query: Query): Candidate[] {
  const inner = inPlaces([element], query);
  if (inner.length) return inner;
  const wanted = fold(query.text ?? '');
  const entry = describeElement(element);
  const isCalled = [...foldedNames(entry), fold(entry.state)].some(
    (name) => name && (holdsPhrase(wanted, name) || holdsPhrase(name, wanted)),
  );
  if (isCalled || !entry.name) return [{ rank: 0, element }];
  throw new Refusal('The element with that ref does not hold that text. Give only one of them. The ref is:', [
    itemOf(entry),
  ]);
}

function candidatesFor(page: Model, query: Query): Candidate[] {
  const { entries, modal } = page;
  const inCells = query.row || query.column;
  const found = inCells
    ? inPlaces(placesOf(entries, query), query)
    : query.text
      ? byText(entries, query)
      : bySelector(query.selector ?? '');
  if (!modal) return found;
  return found.map((each) => (modal.owns(each.element) ? each : { ...each, rank: each.rank + penalty.behindModal }));
}

function matchesOf(candidates: Candidate[], query: Query, entries: Entry[]): Match[] {
  const choices = [...Map.groupBy(best(candidates), ({ element }) => choiceOf(element, query)).values()];
  const shown = choices.slice(0, maxCandidates).map(([first]) => first as Candidate);
  const contexts = contextsOf(choices.length > 1 ? shown.flatMap(({ entry }) => entry ?? []) : [], entries, true);
  return shown.map(({ element, entry, words, rank }) => ({
    ...itemOf(describeElement(element)),
    context: entry && contexts.get(entry),
    behind: isBehindModal(element),
    words,
    rank,
    count: choices.length,
  }));
}

let lastFound: { key: string; until: number; matches: Match[] } | undefined;

/** A call finds its target before it is judged, and again to act. On a very large page the second look can be spared. */
export function find(query: Query): Match[] {
  const keyNow = (): string => `${version()} ${JSON.stringify(query)}`;
  const kept = lastFound;
  lastFound = undefined;
  if (kept?.key === keyNow() && performance.now() < kept.until) return kept.matches;
  const matches = findAnew(query);
  if (version() !== undefined && matches[0]?.count === 1)
    lastFound = { key: keyNow(), until: performance.now() + keptMs, matches };
  return matches;
}

function findAnew(query: Query): Match[] {
  if (query.within) {
    const element = elementOf(query.within);
    const inCells = query.row || query.column;
    return matchesOf(
      inCells ? inPlaces(placesOf(scan(element), query, element), query) : narrowed(element, query),
      query,
      [],
    );
  }
  let page = model();
  let candidates = candidatesFor(page, query);
  if (!candidates.length && page.entries.some(({ firstScan }) => firstScan !== page.number)) {
    page = model(true);
    candidates = candidatesFor(page, query);
  }
  if (leastRank(candidates) > 0 && [query.text, query.row, query.column].some(mentionsIcon)) {
    const [spelt, found] = inSpelt(page, (spelt) => [spelt, candidatesFor(spelt, query)] as const);
    if (leastRank(found) < leastRank(candidates)) [page, candidates] = [spelt, found];
  }
  const { entries, modal } = page;
  const frames = entries.filter(({ kind, element }) => kind === 'frame' && (!modal?.blocks || modal.owns(element)));
  return [
    ...matchesOf(candidates, query, entries),
    ...frames.map((entry) => ({ ...itemOf(entry), rank: Infinity, count: 0 })),
  ];
}
