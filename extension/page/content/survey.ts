import type { Link, Visit } from '../../generated/wire.gen.ts';
import { toText } from './markdown.ts';
import { foldMenus } from './menus.ts';

export type Survey = Omit<Visit, 'status' | 'ip'>;

const maxCharacters = 500_000;
const maxLinks = 500;
const captchaMarkup =
  '.g-recaptcha, .h-captcha, .cf-turnstile, [id*=captcha i], iframe[src*=captcha i], script[src*="/challenge-platform/h/"]';
const maxSnippet = 1000;
const notResults = 'nav, footer, [role=navigation], #tads, #bottomads, .b_ad';
const headings = 'h2, h3, h4';

/** What a page's markup says of why it may show little. */
export function signsOf(page: Document): Survey {
  return {
    title: page.title,
    password: page.querySelector('input[type=password]') !== null,
    captcha: page.querySelector(captchaMarkup) !== null,
    scripted: page.querySelector('script, meta[http-equiv=refresh i]') !== null,
  };
}

/** A page without its menus, as plain text: a quote from it must not run into Markdown's marks. */
export function plainText(copy: Element): string {
  foldMenus(copy);
  return toText(copy).slice(0, maxCharacters);
}

const headingOf = (link: Element): Element | null => link.closest(headings) ?? link.querySelector(headings);

const lineOf = (node: Node): string =>
  // biome-ignore lint/performance/useDomNodeTextContent: only what is drawn counts
  (node instanceof HTMLElement ? node.innerText : node instanceof Text ? node.data : '').replace(/\s+/g, ' ').trim();

/** The rest of the largest block that holds no other result or, in a list with no blocks, what follows up to the next. */
function snippetOf(link: HTMLAnchorElement, title: string, results: HTMLAnchorElement[]): string {
  const others = results.filter(({ href }) => href !== link.href);
  const isShared = (node: Node): boolean => node === document.body || others.some((other) => node.contains(other));
  let block: Element = link;
  while (block.parentElement && !isShared(block.parentElement)) block = block.parentElement;
  const within = lineOf(block).replace(title, '').trim();
  const after: string[] = [];
  for (let next = block.nextSibling; !within && next && !isShared(next); next = next.nextSibling) {
    if (!(next instanceof Element) || (next.checkVisibility() && !next.matches(notResults))) after.push(lineOf(next));
  }
  return (within || after.filter(Boolean).join(' ')).slice(0, maxSnippet);
}

/** The links that a results page shows, other than those of its menus and advertisements. */
export function resultLinks(): Link[] {
  const shown = [...document.querySelectorAll<HTMLAnchorElement>('a[href]')].filter(
    (link) => link.checkVisibility() && !link.closest(notResults),
  );
  const links = shown.slice(0, maxLinks);
  const results = links.some(headingOf) ? links.filter(headingOf) : links;
  return links.map((link) => {
    const heading = headingOf(link);
    const headed = heading !== null;
    // Baidu gives the address behind its redirect in an attribute of the result.
    const stated = headed && link.pathname === '/link' && link.closest('[mu^=http]')?.getAttribute('mu');
    const title = lineOf(heading ?? link);
    const snippet = results.includes(link) ? snippetOf(link, title, results) : undefined;
    return { url: stated || String(link.href), headed, title: title.slice(0, maxSnippet), snippet };
  });
}
