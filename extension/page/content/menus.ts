// Leaves out a page's menus. Only a run of links is ever a menu, so no sentence, reply or price is lost.

import { toMarkdown } from './markdown.ts';

/** Letters and digits below an element, by kind. */
interface Tally {
  links: number;
  linked: number;
  headed: number;
  plain: number;
  /** The plain text that comes in long runs. */
  prose: number;
  /** It holds a title, a price or a pager. */
  matters: boolean;
}

const navigation = 'nav,[role=navigation],[role=menubar]';
const landmarks = `${navigation},header,footer,[role=banner],[role=contentinfo]`;
const price = /\p{Sc}\s?\d|\d\s?[\p{Sc}元]/u;
const proseRun = 60;
const articleProse = 800;
/** The fewest links of a menu: beside an article, and in a landmark of any other page. */
const minLinks = { article: 3, other: 20 };
const maxNamed = 12;

/** A pager or a trail says where the page stands, and how to go on.*/
const showsPlace = (element: Element): boolean =>
  /pagina|pager|breadcrumb/i.test(`${element.getAttribute('class')} ${element.ariaLabel}`);

function tally(element: Element, all: Map<Element, Tally>, kind: 'linked' | 'headed' | 'plain'): Tally {
  const isLink = element.matches('a,button,[role=link],[role=button],[role=menuitem]');
  const own = isLink ? 'linked' : kind === 'plain' && /^h[2-6]$/.test(element.localName) ? 'headed' : kind;

  const matters = element.matches('h1,pre,th,table[role=table]') || showsPlace(element);
  const sum: Tally = { links: 0, linked: 0, headed: 0, plain: 0, prose: 0, matters };
  // A table of data holds no menu.
  for (const node of element.matches('table[role=table]') ? [] : element.childNodes) {
    if (node instanceof Text) {
      // A Chinese character says about as much as three letters.
      const length = node.data.replace(/[^\p{L}\p{N}]/gu, '').replace(/\p{sc=Han}/gu, '...').length;
      sum[own] += length;
      sum.matters ||= price.test(node.data);
      if (own === 'plain' && length >= proseRun) sum.prose += length;
    } else if (node instanceof Element) {
      const inner = tally(node, all, own);
      for (const key of ['links', 'linked', 'headed', 'plain', 'prose'] as const) sum[key] += inner[key];
      sum.matters ||= inner.matters;
    }
  }
  if (isLink && sum.linked) {
    sum.links = 1;
    // A link around a whole card may hold its text too.
    sum.matters ||= sum.linked > 200 || price.test(element.textContent);
  }
  all.set(element, sum);
  return sum;
}

function nameOf(menu: Element): string {
  const labelled = menu.matches('[aria-label]')
    ? menu
    : menu.querySelector('nav[aria-label],[role=navigation][aria-label]');
  const title = menu.querySelector(':is(h2,h3,h4,h5,h6):not(:has(a), a *)');
  const landmark = menu.closest(landmarks);
  const name = labelled?.ariaLabel || title?.textContent || landmark?.role || landmark?.localName || '';
  const words = name.match(/[\p{L}\p{N}']+/gu)?.join(' ') ?? 'others';
  return [...words].slice(0, 30).join('').trim();
}

/** Takes the menus out of a copy or a parsed document, and returns a line that names them, if there were any. */
export function foldMenus(root: Element): string {
  if (!root.querySelector('a,button')) return '';
  const all = new Map<Element, Tally>();
  const { prose } = tally(root, all, 'plain');
  const holdsArticle = (element: Element): boolean => (all.get(element)?.prose ?? 0) >= prose * 0.7;
  // Children come before their parents, so the first is the innermost.
  const core = prose >= articleProse ? [...all.keys()].find(holdsArticle) : undefined;
  const article = core?.closest('p,li') ? core.closest('p,li')?.parentElement : core;
  const folded = new Map<string, number>();

  const visit = (element: Element): void => {
    const { links, linked, plain, matters } = all.get(element) as Tally;
    if (!links || element.matches('a,p') || showsPlace(element)) return;
    const isContent = article?.contains(element) || element.closest('main,article,[role=main]');
    const landmark = element.closest(isContent ? navigation : landmarks);
    const fewest = article
      ? landmark
        ? 1
        : isContent
          ? Infinity
          : minLinks.article
      : landmark
        ? minLinks.other
        : Infinity;
    // A bar that calls itself navigation may have a word or two between its links.
    const hasWords = plain > (element.matches(navigation) ? Math.min(linked / 5, 40) : 0);
    if (hasWords || matters || links < fewest || element.matches('span,b,strong,em,li')) {
      for (const child of [...element.childNodes]) if (child instanceof Element) visit(child);
      return;
    }
    const name = nameOf(element);
    folded.set(name, (folded.get(name) ?? 0) + links);
    element.replaceWith(element.ownerDocument.createElement('br'));
  };
  for (const child of [...root.children]) visit(child);

  const names = [...folded].map(([name, links]) => `${name} (${links})`);
  if (names.length > maxNamed) names.splice(maxNamed, Infinity, `${names.length - maxNamed} more`);
  return names.length ? `[Links left out: ${names.join(', ')}]` : '';
}

/** A parsed page as Markdown, with its menus named at the end. */
export function withoutMenus(root: Element): string {
  const folded = foldMenus(root);
  return `${toMarkdown(root)}\n\n${folded}`.trim();
}
