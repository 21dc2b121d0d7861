// What a person can see. Text that they cannot is where instructions for a model get planted.
import { perTask } from '../per-task.ts';
import type { Point } from '../protocol.ts';
import { isIcon } from './icons.ts';
import { isOurs, lineage } from './tree.ts';

/** A concealed element is laid out and may take focus, but shows nothing: transparent, clipped or off the page. */
type Sight = 'shown' | 'concealed' | 'absent';

// Looking up a global is slow in a page.
const { getComputedStyle, SVGElement } = globalThis;

const neverDrawn = new Set(['script', 'style', 'noscript', 'template', 'head', 'title', 'desc', 'defs', 'metadata']);
const opaqueElements = new Set(['textarea', 'select', 'iframe', 'frame', 'video', 'audio', 'object']);

/** Whether an element's children are drawn, as opposed to being its value or its fallback. */
export function drawsChildren(element: Element, style: CSSStyleDeclaration): boolean {
  return !opaqueElements.has(element.localName) && style.getPropertyValue('content-visibility') !== 'hidden';
}

/** Judges one element, given that its ancestors are shown. */
export function sightOf(element: Element, style: CSSStyleDeclaration, display = style.display): Sight {
  // Each property costs a microsecond, and this runs for every element, so none is read twice or in vain.

  if (display === 'none' || neverDrawn.has(element.localName) || isOurs(element)) return 'absent';
  if (Number(style.getPropertyValue('opacity')) < 0.05) return 'concealed';
  if (/opacity\(0(\.0[0-4]\d*)?\)/.test(style.getPropertyValue('filter'))) return 'concealed';
  const positioned = style.position !== 'static';
  if (display === 'contents' || (display === 'inline' && !positioned)) return 'shown';
  const clipPath = style.getPropertyValue('clip-path');
  const isPlain = style.getPropertyValue('overflow-y') === 'visible' && style.getPropertyValue('transform') === 'none';
  if (!positioned && isPlain && clipPath === 'none') return 'shown';
  const page = element.ownerDocument;
  if (element === page.body || element === page.documentElement) return 'shown';
  if (/^(inset\((50|100)%|circle\(0(px|%))/.test(clipPath)) return 'concealed';
  if (positioned && /^rect\([01]px, [01]px, [01]px, [01]px/.test(style.clip)) return 'concealed';
  if (!isPlain && isFlattened(style)) return 'concealed';
  const box = element.getBoundingClientRect();
  const isClipped =
    (box.width <= 1 && style.overflowX !== 'visible') || (box.height <= 1 && style.overflowY !== 'visible');
  if (isClipped) return style.transform === 'none' && holdsOnlyLayers(element, positioned) ? 'shown' : 'concealed';
  return isOffPage(element, box) ? 'concealed' : 'shown';
}

function isFlattened({ transform }: CSSStyleDeclaration): boolean {
  const { a, b, c, d } = new DOMMatrix(transform);
  return Math.abs(a * d - b * c) < 0.001;
}

/** Whether all that a box holds floats outside it, as toasts do, so that its overflow clips nothing. */
function holdsOnlyLayers(element: Element, positioned: boolean): boolean {
  const floats = (node: Node): boolean => {
    if (!(node instanceof Element)) return node.nodeType !== Node.TEXT_NODE || !node.nodeValue?.trim();
    const { position } = getComputedStyle(node);
    if (position === 'fixed' || (position === 'absolute' && !positioned)) return true;
    return (
      !node.matches('input,select,textarea,button,a,img,iframe') &&
      (!node.firstChild || holdsOnlyLayers(node, positioned || position !== 'static'))
    );
  };
  return element.firstElementChild !== null && [...element.childNodes].every(floats);
}

/** Whether a box lies before the start of the page, where no scrolling reaches. */
function isOffPage(element: Element, box: DOMRect): boolean {
  if (box.right >= 0 && box.bottom >= 0) return false;
  let { right, bottom } = box;
  for (let outer = element.parentElement; outer; outer = outer.parentElement) {
    right += outer.scrollLeft;
    bottom += outer.scrollTop;
  }
  // Inside a shadow root, the scrollers further out were not counted.
  return (right < 0 || bottom < 0) && element.getRootNode() === element.ownerDocument;
}

/** Judges an element together with its ancestors. */
export function sightInPage(element: Element): Sight {
  const sights = lineage(element).map((each) => sightOf(each, getComputedStyle(each)));
  const drawn =
    element.checkVisibility({ visibilityProperty: true }) || getComputedStyle(element).display === 'contents';
  if (!drawn || sights.includes('absent')) return 'absent';
  return sights.includes('concealed') ? 'concealed' : 'shown';
}

const transparent = /^rgba\(.*, 0\)$/;

/** The nearest background colour at or above an element. */
function backdropOf(element: Element | null, known: Map<Element, string>): string {
  if (!element) return 'rgb(255, 255, 255)';
  let colour = known.get(element);
  if (colour === undefined) {
    colour = getComputedStyle(element).getPropertyValue('background-color');
    if (transparent.test(colour)) colour = backdropOf(element.parentElement, known);
    known.set(element, colour);
  }
  return colour;
}

/** Whether nothing, such as a picture or another layer, can lie between an element and its backdrop. */
function liesOnBackdrop(element: Element | null): boolean {
  if (!element) return false;
  const style = getComputedStyle(element);
  if (style.backgroundImage !== 'none' || style.textShadow !== 'none') return false;
  if (!transparent.test(style.backgroundColor)) return true;
  if (element === element.ownerDocument.documentElement) return window === top && !style.colorScheme.includes('dark');
  return style.position === 'static' && liesOnBackdrop(element.parentElement);
}

function looksSame(colour: string, other: string): boolean {
  if (colour === other) return true;
  const [channels, others] = [colour, other].map((each) => /^rgb\((\d+), (\d+), (\d+)\)$/.exec(each)?.slice(1));
  return Boolean(others && channels?.every((channel, index) => Math.abs(Number(channel) - Number(others[index])) < 6));
}

const backdrops = perTask(() => new Map<Element, string>());

/**
 * Returns a test of whether an element's own text can be read. Given that text, it is also false where an icon is drawn
 * for it. It caches, so use it for one pass.
 */
export function legibility(): (element: Element, style: CSSStyleDeclaration, text?: string) => boolean {
  const known = backdrops();
  return (element, style, text) => {
    if (text && isIcon(text, style)) return false;
    if (style.visibility !== 'visible' || Number.parseFloat(style.getPropertyValue('font-size')) < 4) return false;
    if (Number.parseFloat(style.getPropertyValue('text-indent')) <= -999) return false;
    if (element instanceof SVGElement) return style.fill !== 'none' || style.stroke !== 'none';
    // This is `color` too, unless it is set.
    const colour = style.getPropertyValue('-webkit-text-fill-color');
    if (transparent.test(colour))
      return lineage(element).some((outer) => getComputedStyle(outer).backgroundClip === 'text');
    return !looksSame(colour, backdropOf(element, known)) || !liesOnBackdrop(element);
  };
}

const viewport = perTask(() => ({ width: innerWidth, height: innerHeight }));

export function isOnScreen(element: Element): boolean {
  const box = element.getBoundingClientRect();
  const { width, height } = viewport();
  return box.top < height && box.bottom > 0 && box.right > 0 && box.left < width;
}

/** The centre of the part of an element that is in the window. */
export function visibleCentre(element: Element): Point {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return {
    x: (Math.max(left, 0) + Math.min(right, innerWidth)) / 2,
    y: (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2,
  };
}
