import { withoutMenus } from '../page/content/menus.ts';
import { plainText, type Survey, signsOf } from '../page/content/survey.ts';

const undrawn = 'script,style,noscript,template,svg,iframe,textarea,select,[hidden],dialog:not([open])';
const hidingStyle = /display\s*:\s*none|visibility\s*:\s*hidden|(opacity|font-size)\s*:\s*0(?![.\d])/i;

/** Nothing is laid out, so only what the markup itself hides is left out. */
function removeHidden(page: Document): void {
  for (const element of page.body.querySelectorAll(`${undrawn},[style]`)) {
    if (element.matches(undrawn) || hidingStyle.test(element.getAttribute('style') ?? '')) element.remove();
  }
}

/** HTML source as Markdown. */
export function htmlText(html: string): string {
  const page = new DOMParser().parseFromString(html, 'text/html');
  removeHidden(page);
  return `${page.title}\n\n${withoutMenus(page.body)}`.trim();
}

/** A fetched page or text file, as a source for research. */
export async function survey(file: Blob, type: string): Promise<Survey> {
  // Unlike DOMParser, this heeds a page's own word on its encoding.
  const loader = new XMLHttpRequest();
  const url = URL.createObjectURL(file);
  loader.open('GET', url);
  loader.overrideMimeType(type);
  loader.responseType = type.includes('html') ? 'document' : 'text';
  await new Promise((onloadend) => Object.assign(loader, { onloadend }).send());
  URL.revokeObjectURL(url);
  const page: Document | string | null = loader.response;
  if (typeof page === 'string') return { text: page };
  if (!page?.body) return {};
  const signs = signsOf(page);
  removeHidden(page);
  return { ...signs, text: plainText(page.body) };
}
