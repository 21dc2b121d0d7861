// Lists reuse their elements when they sort or scroll, so a ref is for an element as long as it is in the same row.
import { idOf, isCurrent, renew } from '../handles.ts';
import { perTask } from '../per-task.ts';
import { isRepeated, rows } from './clickables.ts';
import type { Entry } from './entry.ts';

export interface Identity {
  role: string;
  name: string;
  row: string;
}

const maxKept = 200_000;
const cardDepth = 4;
const items = `${rows},[role=option],[role=treeitem]`;
/** Their words change as they are used. */
const operated = 'button,select,textarea,script,style,[role=button],[role=combobox],[role=switch],[contenteditable]';

const shownAs = new Map<number, Identity>();
const knownWords = perTask(() => new Map<Element, string>());

function rowAround(element: Element): Element | undefined {
  const row = element.closest(items);
  if (row || /^(input|select|textarea)$/.test(element.localName)) return row ?? undefined;
  // A card is known only by being one of several with a class.
  for (
    let outer: Element | null = element, depth = 0;
    outer && depth < cardDepth;
    outer = outer.parentElement, depth++
  ) {
    if (outer.hasAttribute('class') && outer.firstElementChild && isRepeated(outer)) return outer;
  }
  return undefined;
}

/** The first words of an element's row, after its number if it starts with one. */
export function rowWordsOf(element: Element): string {
  const row = rowAround(element);
  if (!row) return '';
  const words = knownWords().get(row) ?? firstWordsOf(row);
  knownWords().set(row, words);
  return words;
}

function firstWordsOf(row: Element): string {
  const walker = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
  let words = '';
  for (let texts = 0; texts < 12 && !/\p{L}/u.test(words) && walker.nextNode(); texts++) {
    const control = walker.currentNode.parentElement?.closest(operated);
    if (!control || !row.contains(control)) words += walker.currentNode.nodeValue?.trim().slice(0, 100);
  }
  return words;
}

/** The id under which a control is shown. It gets a new one once it stands for another row. */
export function shownId({ element, role, name }: Entry): number {
  const row = rowWordsOf(element);
  if ((shownAs.get(idOf(element))?.row ?? row) !== row) renew(element);
  if (shownAs.size > maxKept) shownAs.clear();
  const id = idOf(element);
  shownAs.set(id, { role, name, row });
  return id;
}

export function identityOf(id: number): Identity | undefined {
  return shownAs.get(id);
}

export function isInSameRow(id: number, element: Element): boolean {
  const row = rowWordsOf(element);
  return isCurrent(id, element) && (shownAs.get(id)?.row ?? row) === row;
}
