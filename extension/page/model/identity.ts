// Lists reuse their elements when they sort or scroll, so a ref is for an element as long as it is in the same row.
import { idOf, isCurrent, renew } from '../handles.ts';
import { perTask } from '../per-task.ts';
import { isRepeated, rows } from './clickables.ts';

interface Identity {
  role: string;
  name: string;
  /** Texts of its row, if it is in one. */
  marks: string[];
}

const maxKept = 200_000;
const cardDepth = 4;
const maxTexts = 8;
const neighbours = 6;
const items = `${rows},[role=option],[role=treeitem]`;
/** Their words change as they are used. */
const operated = 'button,select,textarea,script,style,[role=button],[role=combobox],[role=switch],[contenteditable]';

const shownAs = new Map<number, Identity>();
const knownTexts = perTask(() => new Map<Element, string[]>());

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

/** The first few texts of a row, less those of its buttons and fields. */
function textsOf(row: Element): string[] {
  let texts = knownTexts().get(row);
  if (texts) return texts;
  texts = [];
  const walker = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
  for (let nodes = 0; nodes < 40 && texts.length < maxTexts && walker.nextNode(); nodes++) {
    const text = walker.currentNode.nodeValue?.trim().slice(0, 100);
    const control = text && walker.currentNode.parentElement?.closest(operated);
    if (text && !(control && row.contains(control))) texts.push(text);
  }
  knownTexts().set(row, texts);
  return texts;
}

/** A row is known by its first text, and by the first that no row near it has: it may start with a status or a date. */
function marksOf(element: Element): string[] {
  const row = rowAround(element);
  // A small number may be only its place in the list.
  const texts = row ? textsOf(row).filter((text, _, all) => all.length === 1 || !/^\d{1,3}\.?$/.test(text)) : [];
  if (!row || texts.length < 2) return texts;
  const near: string[][] = [];
  for (const side of ['previousElementSibling', 'nextElementSibling'] as const) {
    for (let other = row[side], count = 0; other && count < neighbours; other = other[side], count++)
      near.push(textsOf(other));
  }
  return [texts[0] as string, ...texts.filter((text) => !near.some((others) => others.includes(text))).slice(0, 1)];
}

/** Whether an element is in the row that a control was shown in. */
export function isInRowOf({ marks }: Identity, element: Element): boolean {
  const row = rowAround(element);
  return marks.every((mark) => row && textsOf(row).includes(mark));
}

/** The id under which a control is shown. It gets a new one once it stands for another row. */
export function shownId({ element, role, name }: { element: Element; role: string; name: string }): number {
  const was = shownAs.get(idOf(element));
  const isSame = was && isInRowOf(was, element);
  if (was && !isSame) renew(element);
  if (shownAs.size > maxKept) shownAs.clear();
  const id = idOf(element);
  shownAs.set(id, { role, name, marks: isSame && was.marks.length ? was.marks : marksOf(element) });
  return id;
}

export function identityOf(id: number): Identity | undefined {
  return shownAs.get(id);
}

export function isInSameRow(id: number, element: Element): boolean {
  const was = shownAs.get(id);
  return isCurrent(id, element) && (!was || isInRowOf(was, element));
}
