import { withoutMenus } from '../page/content/menus.ts';

/** The text of a page that was saved as HTML. A parsed document loads and runs nothing. */
export function savedPageMarkdown(html: string): string {
  const page = new DOMParser().parseFromString(html, 'text/html');
  for (const unseen of page.querySelectorAll('script,style,noscript,template,svg,[hidden]')) unseen.remove();
  return withoutMenus(page.body);
}
