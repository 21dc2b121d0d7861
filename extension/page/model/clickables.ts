// What a person would operate, though its markup declares no control.
import { hasListener } from './handlers.ts';
import { isSmall } from './tree.ts';

/** An element with more text than this is a region that listens for clicks, not a control. */
const maxText = 300;
/** How many levels below a listener its rows may be. */
export const delegationDepth = 4;

export const tableRows = 'tr,[role=row]';
export const rows = `${tableRows},li,[role=listitem]`;
const cells = 'td,[role=gridcell],[role=cell]';
const handleCursor = /resize$|^(grab|move|all-scroll)$/;

/** How an element shows that it takes the pointer. A row shows it only by a listener further out. */
export type Sign = 'own' | 'row' | 'handle' | 'canvas';

/** One of a run of siblings that are alike. */
export function isRepeated(element: Element): boolean {
  const isAlike = (sibling: Element | null | undefined): boolean =>
    sibling?.localName === element.localName && sibling.classList[0] === element.classList[0];
  const { previousElementSibling: before, nextElementSibling: after } = element;
  if (element.classList.length || Object.keys((element as HTMLElement).dataset ?? {}).length)
    return isAlike(before) || isAlike(after);
  // Two bare boxes are as likely to be a title and its subtitle.
  return [
    [before, after],
    [before, before?.previousElementSibling],
    [after, after?.nextElementSibling],
  ].some((pair) => pair.every(isAlike));
}

function isRow(element: Element): boolean {
  if (element.matches(rows)) return !element.matches('tr:not(:has(td)),:has([role=columnheader])');
  return (
    element.matches('div,span,article,img') &&
    isSmall(element, 40) &&
    !element.querySelector(rows) &&
    isRepeated(element)
  );
}

function listensByCell(row: Element | null): boolean {
  const first = row?.querySelector(cells);
  const own = row && first && hasListener(first) ? [...row.querySelectorAll(cells)] : [];
  return own.length > 1 && own.every(hasListener);
}

/** Whether the browser draws a handle in the corner of a box. */
export function isResizable(style: CSSStyleDeclaration): boolean {
  return style.getPropertyValue('resize') !== 'none' && style.overflowY !== 'visible';
}

export function signOf(element: Element, cursor: string, outerCursor: string, delegated: boolean): Sign | undefined {
  if (element.localName === 'canvas') return 'canvas';
  if (cursor !== outerCursor && handleCursor.test(cursor)) return 'handle';
  if (cursor === 'pointer' && outerCursor !== cursor) return 'own';
  // A listener on each cell would list a grid cell by cell, and its row's ref with a text or a column reaches them all.
  if (hasListener(element))
    return element.matches(cells) && listensByCell(element.closest(tableRows)) ? undefined : 'own';
  if ((element.localName === 'tr' || element.role === 'row') && listensByCell(element)) return 'row';
  if (element.hasAttributes() && element.matches('[tabindex="0"],[draggable=true],[role=separator][aria-valuenow]')) {
    return element.role === 'separator' ? 'handle' : 'own';
  }
  return delegated && isRow(element) ? 'row' : undefined;
}

/** What the scan found within an element. Text that belongs to a control is not counted. */
export interface Contents {
  controls: number;
  links: number;
  rows: number;
  textLength: number;
}

/** The role under which an element with such a sign is listed, if it is. */
export function roleBySign(element: Element, sign: Sign, contents: Contents): string | undefined {
  const { controls, links, textLength } = contents;
  // Its listener is there for its rows.
  if (contents.rows) return undefined;
  if (element === document.body || element === document.documentElement || textLength > maxText) return undefined;
  // A link is the way into its row.
  if (controls && (!textLength || (sign === 'row' ? links > 0 : controls > 3 && !element.matches(rows))))
    return undefined;
  const { width, height } = element.getBoundingClientRect();
  if (sign === 'canvas')
    return width >= 32 && height >= 32 && getComputedStyle(element).pointerEvents !== 'none' ? 'canvas' : undefined;
  if (sign === 'handle' && !textLength) return width * height > 8 ? 'handle' : undefined;
  if (
    !textLength &&
    element.matches('[role=presentation],[role=none],[role=separator]') &&
    !element.firstElementChild?.matches('svg,img,i')
  )
    return undefined;
  // An empty layer over the whole window is a backdrop.
  if (!textLength && width >= innerWidth - 20 && height >= innerHeight - 20) return undefined;
  if (sign === 'row' && !textLength && !element.matches('[title],[aria-label],img')) return undefined;
  return controls || (width > 1 && height > 1) ? 'clickable' : undefined;
}
