// How text is set, where that changes what it means.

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
  // Each costs a look at the style, and only a number is misread without them.
  if (element.firstElementChild || !/^\s*\d[\d\s.,]*$/.test(element.textContent)) return ['', ''];
  const written = (side: string): string =>
    /^"([^"\\]{1,4})"$/u.exec(getComputedStyle(element, side).content)?.[1] ?? '';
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
