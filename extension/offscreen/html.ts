import { article, toMarkdown } from '../page/content/markdown.ts';

const undrawn = 'script,style,noscript,template,svg,iframe,textarea,select,[hidden],dialog:not([open])';
const hidingStyle = /display\s*:\s*none|visibility\s*:\s*hidden|(opacity|font-size)\s*:\s*0(?![.\d])/i;

/** HTML source as Markdown. Nothing is laid out, so only what the markup itself hides is left out. */
export function htmlText(html: string): string {
  const page = new DOMParser().parseFromString(html, 'text/html');
  for (const element of page.body.querySelectorAll(`${undrawn},[style]`)) {
    if (element.matches(undrawn) || hidingStyle.test(element.getAttribute('style') ?? '')) element.remove();
  }
  return `${page.title}\n\n${toMarkdown(article(page) ?? page.body)}`.trim();
}
