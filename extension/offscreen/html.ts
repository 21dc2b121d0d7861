import { withoutMenus } from '../page/content/menus.ts';
import { plainText, type Survey, signsOf } from '../page/content/survey.ts';
import { removeHidden } from './hidden.ts';
import type { Origin } from './sheets.ts';

/** HTML source as Markdown. */
export async function htmlText(html: string, origin: Origin): Promise<string> {
  const page = new DOMParser().parseFromString(html, 'text/html');
  const note = await removeHidden(page, origin);
  return `${page.title}\n\n${withoutMenus(page.body)}\n\n${note}`.trim();
}

/** Where a page sends a browser that runs no scripts, or '' if nowhere. */
export function refreshTarget(html: string): string {
  const page = new DOMParser().parseFromString(html, 'text/html');
  const refresh = page.querySelector<HTMLMetaElement>('meta[http-equiv=refresh i]')?.content ?? '';
  return /url\s*=\s*(['"]?)(.*?)\1\s*$/i.exec(refresh)?.[2] ?? '';
}

/** A fetched page or text file, as a source for research. */
export async function survey(file: Blob, type: string, origin: Origin): Promise<Survey> {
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
  await removeHidden(page, origin);
  return { ...signs, text: plainText(page.body) };
}
