// Source code as it was written, however a highlighter draws it: a box or a table row a line, beside line numbers.

import { visitShown } from '../model/region.ts';
import { childrenOf } from '../model/tree.ts';
import { drawsChildren, legibility, sightOf } from '../model/visibility.ts';

const gutterName = /gutter|line-?_?(no|num)|lines-num|\bln[ot]?\b|-num(bers?)?\b/i;

export const keepsSpace = (style: CSSStyleDeclaration): boolean =>
  /^(preserve|break-spaces)$/.test(style.getPropertyValue('white-space-collapse'));

const isCodeStyle = (style: CSSStyleDeclaration): boolean =>
  keepsSpace(style) && /mono|courier|consol|menlo|monaco/i.test(style.fontFamily);

/** Whether an element holds line numbers, which a person would not copy with the code. */
function isGutter(element: Element, style: CSSStyleDeclaration): boolean {
  const isMarked = [element, element.parentElement].some((each) => gutterName.test(each?.getAttribute('class') ?? ''));
  const isApart =
    style.userSelect === 'none' && getComputedStyle(element.parentElement ?? element).userSelect !== 'none';
  if (!isMarked && !isApart && element.ariaHidden !== 'true') return false;
  // A class on a parent may be that of the whole listing, where a number is a token.
  const isOwn = isApart || element.ariaHidden === 'true' || gutterName.test(element.getAttribute('class') ?? '');
  return /^\s*\d[\d\s]*$/.test(element.textContent) && (isOwn || !element.parentElement?.textContent.match(/[^\d\s]/));
}

function endsInCode(line: Element): boolean {
  let last = line;
  while (last.lastElementChild && last.localName !== 'pre') last = last.lastElementChild;
  return isCodeStyle(getComputedStyle(last));
}

/** Whether each child is one line of code, with at most a number and the sign of a change beside it. */
function isLineByLine(element: Element): boolean {
  const { firstElementChild: first, lastElementChild: last } = element;
  if (!first || !last || first === last || first.localName !== last.localName) return false;
  if (!endsInCode(first) || getComputedStyle(first).display === 'inline') return false;
  let isCode = true;
  visitShown(element, {
    enter: () => isCode,
    text({ data, parentElement }) {
      if (/^[\s\d+-]*$/.test(data)) return;
      isCode &&= parentElement !== null && isCodeStyle(getComputedStyle(parentElement)) && !data.trim().includes('\n');
    },
  });
  return isCode && [...element.children].every((line) => !line.textContent.trim().match(/\n\s*[^\d\s][\s\S]*\n/));
}

export function isCodeBlock(element: Element, style: CSSStyleDeclaration): boolean {
  if (style.display === 'inline')
    return element.localName === 'code' && isCodeStyle(style) && /\n./.test(element.textContent);
  if (style.display === 'table-row' || style.display === 'table-cell') return false;
  const isWhole = element.localName === 'pre' || (isCodeStyle(style) && !style.display.startsWith('inline'));
  return (isWhole || isLineByLine(element)) && !element.querySelector('input,textarea,select,iframe,[role=textbox]');
}

/** The "+" or "-" that a style sheet puts before a changed line. */
function signBefore(element: Element): string {
  return /^"([+-]) ?"$/.exec(getComputedStyle(element, '::before').content)?.[1] ?? '';
}

export function codeIn(root: Element): string {
  const legible = legibility();
  const lines: string[] = [];
  let line = '';
  const endLine = (): void => {
    lines.push(line);
    line = '';
  };
  const visit = (element: Element, isInRow: boolean): void => {
    const style = getComputedStyle(element);
    if (sightOf(element, style) !== 'shown' || isGutter(element, style) || !drawsChildren(element, style)) return;
    if (element.localName === 'br') return void endLine();
    if (element.localName === 'button') return;
    const isLine = !isInRow && !/^(inline|contents|table-cell)/.test(style.display);
    if (isLine && line) endLine();
    if (style.display === 'table-cell' && line.length > 1 && element.textContent.trim()) line += '\t';
    const before = lines.length;
    if (!line && !element.firstElementChild) line += signBefore(element);
    const holdsRow = style.display === 'table-row' || (style.display.includes('flex') && style.flexDirection === 'row');
    const drawsGaps = keepsSpace(style) && !/flex|grid|^table(?!-cell)/.test(style.display);
    for (const node of childrenOf(element)) {
      if (node instanceof Element) visit(node, holdsRow || (isInRow && element.childElementCount === 1));
      else if (node instanceof Text && (node.data.trim() ? legible(element, style, node.data) : drawsGaps)) {
        const [first = '', ...rest] = node.data.replaceAll('\u00a0', ' ').split('\n');
        line += first;
        for (const next of rest) {
          endLine();
          line = next;
        }
      }
    }
    if (isLine && (line || (lines.length === before && element.getBoundingClientRect().height > 0))) endLine();
  };
  visit(root, false);
  return [...lines, line].join('\n').replace(/\u200b/g, '');
}
