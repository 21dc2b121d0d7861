// What a person can see. Text that they cannot is where instructions for a model get planted.
import { isOurs, lineage } from './tree.ts';

/** A concealed element is laid out and may take focus, but shows nothing: transparent, clipped or off the page. */
export type Sight = 'shown' | 'concealed' | 'absent';

const neverDrawn = new Set(['script', 'style', 'noscript', 'template', 'head', 'title', 'desc', 'defs', 'metadata']);
const opaqueElements = new Set(['textarea', 'select', 'iframe', 'frame', 'video', 'audio', 'object']);

/** Whether an element's children are drawn, as opposed to being its value or its fallback. */
export function drawsChildren(element: Element, style: CSSStyleDeclaration): boolean {
  return !opaqueElements.has(element.localName) && style.contentVisibility !== 'hidden';
}

/** Judges one element, given that its ancestors are shown. */
export function sightOf(element: Element, style: CSSStyleDeclaration): Sight {
  if (neverDrawn.has(element.localName) || style.display === 'none' || isOurs(element)) return 'absent';
  if (Number(style.opacity) < 0.05) return 'concealed';
  const positioned = style.position !== 'static';
  const clips = style.overflow !== 'visible';
  if (element === document.body || element === document.documentElement) return 'shown';
  if (/^(inset\((50|100)%|circle\(0(px|%))/.test(style.clipPath)) return 'concealed';
  if ((!positioned && !clips && style.transform === 'none') || style.display === 'contents') return 'shown';
  if (positioned && /^rect\([01]px, [01]px, [01]px, [01]px/.test(style.clip)) return 'concealed';
  const box = element.getBoundingClientRect();
  if (box.width <= 1 && style.overflowX !== 'visible') return 'concealed';
  if (box.height <= 1 && style.overflowY !== 'visible') return 'concealed';
  return isOffPage(element, box) ? 'concealed' : 'shown';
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
  return (right < 0 || bottom < 0) && element.getRootNode() === document;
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

/** The plain colour behind an element, or '' where a picture or another layer may lie there. */
function backdropOf(element: Element | null, known: Map<Element, string>): string {
  if (!element) return '';
  let colour = known.get(element);
  if (colour !== undefined) return colour;
  const style = getComputedStyle(element);
  if (style.backgroundImage !== 'none') colour = '';
  else if (!transparent.test(style.backgroundColor)) colour = style.backgroundColor;
  else if (style.position !== 'static') colour = '';
  else if (element !== document.documentElement) colour = backdropOf(element.parentElement, known);
  else colour = window === top && !style.colorScheme.includes('dark') ? 'rgb(255, 255, 255)' : '';
  known.set(element, colour);
  return colour;
}

/** Returns a test of whether an element's own text can be read. It caches, so use it for one pass. */
export function legibility(): (element: Element, style: CSSStyleDeclaration) => boolean {
  const backdrops = new Map<Element, string>();
  return (element, style) => {
    if (style.visibility !== 'visible' || Number.parseFloat(style.fontSize) < 4) return false;
    if (Number.parseFloat(style.textIndent) <= -999) return false;
    if (element instanceof SVGElement) return true;
    const { color } = style;
    if (transparent.test(color)) return style.backgroundClip === 'text';
    return color !== backdropOf(element, backdrops) || style.textShadow !== 'none';
  };
}

export function isOnScreen(element: Element): boolean {
  const box = element.getBoundingClientRect();
  return box.bottom > 0 && box.right > 0 && box.top < innerHeight && box.left < innerWidth;
}
