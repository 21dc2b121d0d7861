import type { Link, Visit } from '../../generated/wire.gen.ts';
import { toText } from './markdown.ts';
import { foldMenus } from './menus.ts';

export type Survey = Omit<Visit, 'status' | 'ip'>;

const maxCharacters = 500_000;
const maxLinks = 500;
const captchaMarkup =
  '.g-recaptcha, .h-captcha, .cf-turnstile, [id*=captcha i], iframe[src*=captcha i], script[src*="/challenge-platform/h/"]';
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

/** The links that a results page shows, other than those of its menus and advertisements. */
export function resultLinks(): Link[] {
  const shown = [...document.querySelectorAll<HTMLAnchorElement>('a[href]')].filter(
    (link) => link.checkVisibility() && !link.closest('nav, footer, [role=navigation], #tads, #bottomads, .b_ad'),
  );
  return shown.slice(0, maxLinks).map((link) => {
    const headed = Boolean(link.closest(headings) ?? link.querySelector(headings));
    // Baidu gives the address behind its redirect in an attribute of the result.
    const stated = headed && link.pathname === '/link' && link.closest('[mu^=http]')?.getAttribute('mu');
    return { url: stated || String(link.href), headed };
  });
}
