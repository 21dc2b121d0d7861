// How text is set, where that changes what it means.
import { drawsIcon } from './icons.ts';
import { legibility, sightOf } from './visibility.ts';

export const isStruck = (element: Element, style = getComputedStyle(element)): boolean =>
  element.localName === 'del' || style.getPropertyValue('text-decoration-line').includes('line-through');

export interface Around {
  /** The element is one of a row of boxes, where a span reads as a word and not as a line. */
  inRow?: boolean;
  /** Its parent's style. */
  outer?: CSSStyleDeclaration;
}

/** In a formula, an element's place among its siblings says where it is drawn. */
function placeInFormula({ parentElement, previousElementSibling: before }: Element): string {
  if (!before) return '';
  const name = parentElement?.localName ?? '';
  return name === 'msubsup' ? (before.previousElementSibling ? 'msup' : 'msub') : name;
}

/** What is drawn before and after an element's text, and is not in it: a fraction's bar, or a style sheet's sign or unit. */
export function affixesOf(element: Element): [string, string] {
  if (element instanceof MathMLElement) {
    const isTerm = element.parentElement?.localName === 'mfrac' && element.childElementCount > 1;
    const bar = placeInFormula(element) === 'mfrac' ? '/' : '';
    if (element.localName === 'msqrt') return [`${bar}√(`, ')'];
    return isTerm ? [`${bar}(`, ')'] : [bar, ''];
  }
  // Each costs a look at the style, so only a number, or text with a class of its own, gets one.
  const isNumber = !element.firstElementChild && /^\s*\d[\d\s.,]*$/.test(element.textContent);
  if (!isNumber && (element.firstElementChild || !element.hasAttribute('class'))) return ['', ''];
  const written = (side: string): string => {
    const style = getComputedStyle(element, side);
    const text = /^"([^"\\]{1,60})"$/u.exec(style.content)?.[1] ?? '';
    const tells = /\p{L}{2}/u.test(text) ? style.position === 'static' : isNumber && text.length <= 4;
    const isWords = text && tells && !drawsIcon(text, style);
    return isWords && sightOf(element, style) === 'shown' && legibility()(element, style) ? text : '';
  };
  return [written('::before'), written('::after')];
}

/** Whether text stands above or below its line, as cents and exponents do. */
export function shiftOf(element: Element, style: CSSStyleDeclaration, around: Around): 'sup' | 'sub' | undefined {
  if (element.localName === 'sup' || element.localName === 'sub') return element.localName;
  if (element instanceof MathMLElement) return /^m(sup|sub)$/.exec(placeInFormula(element))?.[1] as 'sup' | 'sub';
  const align = style.getPropertyValue('vertical-align');
  if (align === 'super') return 'sup';
  if (align === 'sub') return 'sub';
  if (align === 'baseline' && style.position === 'static' && !around.inRow) return undefined;
  // Anything may be aligned, so only small digits that follow large ones count.
  const before = element.previousSibling;
  if (!/^\d{1,3}$/.test(element.textContent.trim()) || !/\d\W?$/.test(before?.textContent?.trim() ?? ''))
    return undefined;
  const size = ({ fontSize }: CSSStyleDeclaration): number => Number.parseFloat(fontSize);
  const neighbour = before instanceof Element ? getComputedStyle(before) : around.outer;
  return neighbour && size(style) < size(neighbour) * 0.9 ? 'sup' : undefined;
}

/** An element's own text on one line. Raised cents, a struck price or a drawn sign would otherwise read as another number. */
export function typeset(text: string, element: Element, style: CSSStyleDeclaration): string {
  if (!/\d/.test(text)) return text;
  const isFigure = /^\s*\d[\d\s.,]*$/.test(text);
  const [before, after] = isFigure ? affixesOf(element) : ['', ''];
  const outer = isFigure && element.parentElement ? getComputedStyle(element.parentElement) : undefined;
  const isInline = outer && (style.display.startsWith('inline') || outer.display.includes('flex'));
  const shift = isInline ? shiftOf(element, style, { outer, inRow: outer.display.includes('flex') }) : undefined;
  const whole = `${shift ? { sup: '^', sub: '_' }[shift] : ''}${before}${text}${after}`;
  const isCrossedOut = isStruck(element, style) || element.closest('s,del,strike') !== null;
  return isCrossedOut ? whole.replace(/\S(.*\S)?/s, '~~$&~~') : whole;
}
