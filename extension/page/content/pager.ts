// Finds the pager of a list, and tells it from a wizard's, a carousel's or another list's Next.
import { idOf } from '../handles.ts';
import { shownText } from '../model/region.ts';
import { oneLine } from '../model/text.ts';
import { allRoots, isWithin, lineage } from '../model/tree.ts';
import { sightInPage } from '../model/visibility.ts';
import { perTask } from '../per-task.ts';
import { type Counts, countsIn, type Turn, turnNamed, turnShown } from './pager-words.ts';

export interface Press {
  id: number;
  /** Only its word says that it is a pager, so it may fetch but not send. */
  isUnproven: boolean;
}

export interface Pager extends Counts {
  /** Leads to the next page, or adds rows. */
  onward?: Press;
  adds?: boolean;
  /** Leads to the first page, or towards it. */
  back?: Press;
  /** It has a Next, disabled or not, or numbers. */
  exists?: boolean;
  /** What may be its Next submits a form or leaves the site. */
  isBarred?: boolean;
}

interface Control {
  element: Element;
  turn?: Turn;
  number?: number;
  /** It speaks of pages itself. */
  isPlain?: boolean;
  /** It has no words, only an arrow. */
  isSign?: boolean;
}

const pressable = 'a[href],button,[role=button],[role=link],input[type=submit],input[type=button],[onclick]';
const marked =
  ':is([class*=pagina i],[class*=pager i],[class*=paging i],[class*=page-n i],[class*=pagenav i],[id*=pagina i],[id*=pager i],[aria-label*=pagina i],[aria-label*=分页]):not(body,html)';
const candidates = `${pressable},${marked} :is(li,a,[tabindex],[class*=next i],[class*=prev i])`;
const otherWidgets = /carousel|swiper|slick|slider|gallery|calendar|picker|wizard|stepper|(^|[\s_-])steps?($|[\s_-])/i;
const stepCount = /(step|schritt|étape|paso|passo|шаг|ステップ|步骤)\s*\d|第\s*\S\s*步/i;
const current =
  '[aria-current]:not([aria-current=false]),[class*=active i],[class*=current i],[class*=selected i],.this-page';
const maxLabel = 40;
const maxBetween = 500;

const classOf = (element: Element): string => element.getAttribute('class') ?? '';
const near = (element: Element, levels: number): Element[] => lineage(element).slice(0, levels + 1);
const precedes = (a: Element, b: Element): boolean =>
  Boolean(a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING);

/** Of a pager's buttons that hold only a drawing with no name, two are Previous and Next, and four have the ends too. */
function turnByPlace(element: Element): Turn | undefined {
  const bare = [...(element.closest(marked)?.querySelectorAll('button:not([title],[aria-label])') ?? [])].filter(
    (each) => !each.textContent.trim() && each.querySelector('svg:not([data-icon],[class*=icon-],:has(use))'),
  );
  const turns: Record<number, Turn[]> = { 2: ['previous', 'next'], 4: ['first', 'previous', 'next', 'last'] };
  return turns[bare.length]?.[bare.indexOf(element)];
}

function controlOf(element: Element): Control | undefined {
  const text = oneLine(element instanceof HTMLInputElement ? element.value : element.textContent);
  if (text.length > maxLabel) return undefined;
  if (/^\d{1,6}$/.test(text)) return { element, number: Number(text) };
  const inner = element.querySelector('[aria-label],[alt],[title]');
  const labels = [element, inner].flatMap((each) =>
    ['aria-label', 'title', 'alt'].map((name) => each?.getAttribute(name)),
  );
  const named = [text, ...labels].flatMap((label) => (label && turnNamed(label)) || []);
  const relation = /\b(next|prev)/.exec(element.getAttribute('rel') ?? '')?.[1];
  const turn = named[0]?.turn ?? (relation && turnShown(relation));
  if (turn)
    return { element, turn, isPlain: Boolean(relation) || turn === 'more' || named.some(({ saysPage }) => saysPage) };
  if (/^(\.{3}|…)$/.test(text) && element.matches('a[href]')) return { element };
  // An icon font spells its icon's name.
  if (/[\p{L}\d]/u.test(text.replace(/^[a-z]+(_[a-z]+)+$/, '')) || /jump/.test(classOf(element))) return undefined;
  const icons = [element, ...element.querySelectorAll('i,svg,span,use,img')].flatMap((each) =>
    ['class', 'data-icon', 'data-testid', each.localName === 'use' ? 'href' : 'src'].map((name) =>
      each.getAttribute(name),
    ),
  );
  const shown = [text, ...icons].map((sign) => sign && turnShown(sign)).find(Boolean) ?? turnByPlace(element);
  return shown ? { element, turn: shown, isSign: true } : undefined;
}

const allCandidates = perTask(() => allRoots().flatMap((root) => [...root.querySelectorAll(candidates)]));
const known = perTask(() => new Map<Element, Control | undefined>());

function controlsOutside(rows: Set<Element>): Control[] {
  const isInRow = (element: Element | null): boolean =>
    element !== null && (rows.has(element) || isInRow(element.parentElement));
  return allCandidates().flatMap((element) => {
    if (isInRow(element)) return [];
    if (!known().has(element)) {
      const control = controlOf(element);
      const isForeign = (): boolean =>
        Boolean(element.closest('thead,[role=columnheader],[role=listbox],[role=tablist]')) ||
        near(element, 3).some((outer) => otherWidgets.test(classOf(outer)));
      known().set(element, control && !isForeign() && sightInPage(element) === 'shown' ? control : undefined);
    }
    return known().get(element) ?? [];
  });
}

function isOff(element: Element): boolean {
  const isMarkedOff = (each: Element): boolean =>
    each.matches(':disabled,[disabled],[aria-disabled=true]') || /(^|[\s_-])disabled($|\s)/i.test(classOf(each));
  return (
    near(element, 1).some(isMarkedOff) ||
    [...element.children].some(isMarkedOff) ||
    getComputedStyle(element).pointerEvents === 'none'
  );
}

function textNodesIn(box: Element): Text[] {
  const walker = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
  const nodes: Text[] = [];
  while (walker.nextNode()) nodes.push(walker.currentNode as Text);
  return nodes.filter(({ data, parentElement }) => data.trim() && parentElement?.checkVisibility());
}

/** The page that a run of numbers such as "1 2 3 … 9" marks as shown. */
function pageIn(box: Element, controls: Control[]): { page: number; pages: number } | undefined {
  const numbers = textNodesIn(box)
    .filter(({ data }) => /^[\s[(|]*\d{1,6}[\s\])|]*$/.test(data))
    .map((node) => ({ number: Number(node.data.replace(/\D/g, '')), holder: node.parentElement as Element }));
  if (!numbers.some(({ number }, index) => numbers[index + 1]?.number === number + 1)) return undefined;
  const isCurrent = (holder: Element): boolean =>
    near(holder, 2).some((each) => each !== box && box.contains(each) && each.matches(current));
  const inert = numbers.filter(
    ({ holder }) =>
      !controls.some(({ element }) => element.contains(holder) && element.matches(pressable) && !isOff(element)),
  );
  const shown = numbers.find(({ holder }) => isCurrent(holder)) ?? (inert.length === 1 ? inert[0] : undefined);
  return shown && { page: shown.number, pages: Math.max(...numbers.map(({ number }) => number)) };
}

/** The short lines that stand around a list. */
function linesAround(row: Element, rows: Set<Element>, levels: Element[]): string[] {
  return levels
    .flatMap((outer) => [...(outer.parentElement?.children ?? [])])
    .filter((each) => !rows.has(each) && !each.contains(row) && each.textContent.length < 3000)
    .map(shownText)
    .filter((line) => line && line.length < 300);
}

/** Whether little is written between two elements, as between a list and its pager. */
function isClose(earlier: Element, later: Element): boolean {
  const walker = document.createTreeWalker(earlier.getRootNode(), NodeFilter.SHOW_TEXT);
  if (later.getRootNode() !== walker.root) return true;
  walker.currentNode = earlier;
  let length = 0;
  for (let node = walker.nextNode(); node && length < maxBetween; node = walker.nextNode()) {
    if (!(node.compareDocumentPosition(later) & Node.DOCUMENT_POSITION_FOLLOWING)) break;
    const holder = node.parentElement;
    const counts =
      holder && !earlier.contains(node) && !holder.closest('table,[role=row],select') && holder.checkVisibility();
    if (counts) length += oneLine(node.nodeValue ?? '').length;
  }
  return length < maxBetween;
}

/** The phrases in a pager that are not its controls. */
function phrasesIn(box: Element): string[] {
  return textNodesIn(box)
    .filter(({ parentElement }) => !parentElement?.closest(`${pressable},select,[role=combobox],[class*=select i]`))
    .map(({ data }) => oneLine(data));
}

/** Whether pressing it could do more than show other rows of this site. */
function isBarred(element: Element, isProven: boolean): boolean {
  const link = element.closest('a[href]') ?? element.querySelector('a[href]');
  if (link instanceof HTMLAnchorElement && link.protocol !== 'javascript:') {
    return link.origin !== location.origin || link.target === '_blank' || link.matches('[download],[data-method]');
  }
  if (isProven) return false;
  const form = element.closest('form') ?? (element as HTMLButtonElement).form;
  const submits = (element as HTMLButtonElement).type === 'submit';
  return Boolean(
    form && (submits || form.querySelector('input:not([type=hidden],[type=search],[type=checkbox]),textarea')),
  );
}

/** `row` is one of the list's. A box that holds it too has controls that stand loose beside the list. */
function read(controls: Control[], box: Element, row: Element, lines: string[]): Pager {
  const numbered = controls.some(({ number }) => number) ? pageIn(box, controls) : undefined;
  const isMarked = controls.some(({ element }) => element.closest(marked)?.contains(row) === false);
  const isLoose = box.contains(row);
  const beside = (node: Node | null): string =>
    !node || node.contains(row) ? '' : oneLine(node.textContent ?? '').slice(0, 100);
  const own = isLoose
    ? controls.flatMap(({ element }) => [element.previousSibling, element.nextSibling].map(beside))
    : [shownText(box)];
  const counts = countsIn([...own, ...lines], (isMarked || numbered) && !isLoose ? phrasesIn(box) : []);
  const page = numbered?.page ?? counts.page;
  const ownCounts = countsIn(own, []);
  const isCounted = Boolean(ownCounts.from ?? ownCounts.page);
  const isWizard = !isMarked && !isCounted && lines.some((line) => stepCount.test(line));
  const isProven = !isWizard && (isMarked || isCounted || Boolean(numbered));
  const usable = controls.filter(({ isSign, isPlain }) => isProven || isPlain || !(isSign || isWizard));
  // Where it is the only arrow, » is Next.
  const named = (turn: Turn, doubled?: Turn): Control | undefined =>
    usable.find((each) => each.turn === turn && !each.isSign) ??
    usable.find((each) => each.turn === turn) ??
    usable.find((each) => doubled && each.turn === doubled && each.isSign && !numbered);
  const numberedAs = (number: number): Control | undefined =>
    numbered && usable.findLast((each) => each.number === number);
  const shown = usable.findLast(({ number }) => number && page && number <= page);
  const dots = usable.find(
    ({ turn, number, element }) => !turn && !number && shown && precedes(shown.element, element),
  );
  const pressOf = (control?: Control): Press | undefined =>
    control && !isOff(control.element) && !isBarred(control.element, isProven || control.turn === 'more')
      ? { id: idOf(control.element), isUnproven: !isProven && !control.isPlain }
      : undefined;
  const next = (page && numberedAs(page + 1)) || named('next', 'last') || (numbered && dots) || named('more');
  const previous = named('previous', 'first');
  const isFirst = page === 1 || counts.from === 1;
  return {
    ...counts,
    page,
    pages: counts.pages ?? numbered?.pages,
    onward: pressOf(next),
    adds: next?.turn === 'more',
    back: isFirst
      ? undefined
      : (pressOf(numberedAs(1)) ??
        pressOf(named('first')) ??
        pressOf(previous) ??
        pressOf(numberedAs((page ?? 0) - 1))),
    exists: Boolean(numbered || (next && next.turn !== 'more') || (previous && isProven)),
    isBarred: next && !isOff(next.element) && !pressOf(next),
  };
}

/** The pager of the list that has these rows. `others` are the page's other lists, which may have their own. */
export function pagerOf(rowElements: Element[], others: Element[]): Pager {
  const [first] = rowElements;
  if (!first) return {};
  const last = rowElements.at(-1) as Element;
  const rows = new Set(rowElements);
  const rivals = others.filter((other) => !isWithin(other, first) && !rowElements.some((row) => row.contains(other)));
  const outwards = lineage(first);
  const levelOf = (element: Element): number => outwards.findIndex((outer) => isWithin(outer, element));
  const isOwn = ({ element }: Control): boolean =>
    !rivals.some((rival) => {
      const shared = lineage(element).find((outer) => isWithin(outer, rival) || isWithin(outer, first)) as Element;
      if (!isWithin(shared, rival)) return false;
      // Among lists that stand side by side, a pager belongs to the one above it.
      return (
        !isWithin(shared, first) || (precedes(rival, element) && (precedes(first, rival) || precedes(element, first)))
      );
    });
  const boxOf = ({ element }: Control): Element => {
    const apart = lineage(element).filter((outer) => !isWithin(outer, first));
    return (
      apart.findLast((outer) => outer.matches(marked)) ??
      apart.slice(0, 5).findLast((outer) => oneLine(outer.textContent).length < 200) ??
      element
    );
  };
  // Controls that stand loose beside the list are one pager too.
  const mayAdd = ({ turn, element }: Control): boolean => turn !== 'more' || precedes(last, element);
  const groups = Map.groupBy(controlsOutside(rows).filter(mayAdd).filter(isOwn), (control) => {
    const box = boxOf(control);
    return box === control.element ? (box.parentElement ?? box) : box;
  });
  const distance = (box: Element): number => levelOf(box) + (precedes(box, first) ? 0.5 : 0);
  const linesTo = (level: number): string[] => linesAround(first, rows, outwards.slice(0, level));
  const pagers = [...groups]
    .sort(([a], [b]) => distance(a) - distance(b))
    .slice(0, 8)
    .filter(([box]) => box.contains(first) || (precedes(box, first) ? isClose(box, first) : isClose(last, box)))
    .map(([box, controls]) => read(controls, box, first, linesTo(levelOf(box) + 1)));
  // The pager of a single page may hold only the count.
  const idle = outwards
    .slice(0, 5)
    .flatMap(({ nextElementSibling: after }) => (after?.matches(marked) ? phrasesIn(after) : []));
  return pagers.find(({ exists }) => exists) ?? pagers.find(({ adds }) => adds) ?? countsIn(linesTo(4), idle);
}

export const hasOtherPages = ({ onward, back, exists, page = 0, pages = 0 }: Pager): boolean =>
  Boolean(onward || (exists && back) || page < pages);
