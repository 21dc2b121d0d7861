// A page's text as a watch compares it: a line for each block or table row. wasm/watch is the other half.

import { childrenOf } from '../model/tree.ts';
import { drawsChildren, sightOf } from '../model/visibility.ts';

/** Just past what the core accepts, so that it can say why it refuses. */
const [maxLines, maxCharacters] = [3001, 200_001];
const advert = /(^|[\s_-])(ads?|advert\w*|adsbygoogle|adslot|adunit|dfp|sponsor(ed)?|taboola|outbrain|广告)($|[\s_-])/i;
const carousel = /carousel|slideshow|swiper|slick-slider|splide|flickity|(cookie|consent)[_-]?(banner|bar|notice)/i;
const margins = 'nav, aside, [role=navigation], [role=banner], [role=contentinfo], [role=complementary]';

const lengthOf = (element: Element): number => linesOf(element).join('').length;

function isAside(element: Element, root: Element): boolean {
  const inSection = (): boolean => Boolean(element.parentElement?.closest('main, article, section, li, [role=main]'));
  if (element.matches(margins) || (element.matches('header, footer') && !inSection())) return true;
  const names = ['id', 'class', 'aria-label', 'aria-roledescription'].map((name) => element.getAttribute(name) ?? '');
  const isMarked =
    advert.test(names.join(' ')) || carousel.test(names.join(' ')) || element.matches('[data-ad], [data-ad-slot]');
  if (!isMarked) return false;
  // On a page of small ads, they are the content. So is a wrapper that is only named after what it has room for.
  const alike = [...(element.parentElement?.children ?? [])].filter(({ className }) => className === element.className);
  const length = lengthOf(element);
  return !(element.className && alike.length > 2) && (length < 300 || length < lengthOf(root) / 2);
}

function shownValue(element: Element): string {
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map(({ text }) => text).join(', ');
  if (element instanceof HTMLTextAreaElement) return element.value;
  if (element instanceof HTMLImageElement) return element.alt;
  if (!(element instanceof HTMLInputElement) || element.type === 'password') return '';
  if (element.type === 'checkbox' || element.type === 'radio') return element.checked ? '☑' : '☐';
  return element.value;
}

/** With `whole`, menus, adverts and carousels are left out. */
export function linesOf(root: Element, whole = false): string[] {
  const read = (element: Element, inRow: boolean): string => {
    const style = getComputedStyle(element);
    if (sightOf(element, style) !== 'shown' || (whole && element !== root && isAside(element, root))) return '';
    const isRow = style.display === 'table-row' && !element.querySelector('table');
    const textOf = (node: Node): string => {
      if (node instanceof Element) return read(node, inRow || isRow);
      if (!(node instanceof Text) || style.visibility !== 'visible') return '';
      return node.data.replace(style.whiteSpace.startsWith('pre') && !inRow ? /[⟦⟧]/g : /[\s⟦⟧]+/g, ' ');
    };
    const value = shownValue(element);
    const inner = drawsChildren(element, style) ? childrenOf(element).map(textOf) : [];
    let text = value ? ` ${value} ` : inner.filter((each) => !isRow || each.trim()).join(isRow ? ' | ' : '');
    const stated = element.matches('[role=timer]')
      ? 'timer'
      : element.matches(':not(ins, del)[datetime]') && element.getAttribute('datetime');
    if (stated && !text.includes('⟦')) text = `⟦${text.replace(/[\s|]+/g, ' ').trim()}|${stated}⟧`;
    const isInline = /^(inline|contents|ruby)/.test(style.display) && element.localName !== 'br';
    if (isInline) return style.display.startsWith('inline-') ? ` ${text.replaceAll('\n', ' ')} ` : text;
    return inRow ? ` ${text} ` : `\n${text}\n`;
  };
  const lines = read(root, false).split('\n');
  const kept = lines.map((line) => line.replace(/\s+/g, ' ').trim()).filter(Boolean);
  const text = kept.slice(0, maxLines).join('\n').slice(0, maxCharacters);
  return text ? text.split('\n') : [];
}

/** As a person reads them. */
export const shownLines = (element: Element): string[] =>
  linesOf(element).map((line) => line.replace(/⟦([^|]*)\|[^⟧]*⟧/g, '$1'));

export function mainContent(): Element {
  const mains = [...document.querySelectorAll('main, [role=main]')].filter((each) => each.checkVisibility());
  return (mains.length === 1 && mains[0]) || document.body || document.documentElement;
}
