// An email as text: its headers, its body as the recipient sees it, and the messages that it encloses.
import { toMarkdown } from '../../page/content/markdown.ts';
import type { Gap, TextReading } from '../reading.ts';
import type { Mail } from './parse.ts';

type ReadRtf = (rtf: Blob) => Promise<string>;

interface Unreadables {
  names: string[];
  pictures: number;
}

/** Longer ones are trackers' redirects, of which the site is all that tells anything. */
const maxLinkLength = 200;

/** A parsed document loads and runs nothing. */
function htmlBody(html: string, unread: Unreadables): string {
  const page = new DOMParser().parseFromString(html, 'text/html');
  for (const element of page.querySelectorAll<HTMLElement>('script,style,title,template,svg,[hidden],[style]')) {
    const { display, textDecoration } = element.style;
    if (display === 'none' || element.matches('script,style,title,template,svg,[hidden]')) element.remove();
    else if (textDecoration.includes('line-through')) {
      const struck = page.createElement('s');
      struck.append(...element.childNodes);
      element.append(struck);
    }
  }
  for (const box of page.querySelectorAll<HTMLInputElement>('[type=checkbox],[type=radio]'))
    box.replaceWith(box.checked ? '☑' : '☐');
  for (const picture of page.querySelectorAll<HTMLImageElement>('img[src^="cid:" i],img[src^="data:" i]')) {
    picture.replaceWith(` [Picture: ${picture.alt || 'not read'}] `);
    unread.pictures++;
  }
  for (const link of page.querySelectorAll<HTMLAnchorElement>('a[href^="http" i]')) {
    const target = link.href.length > maxLinkLength ? `${link.origin}/…` : link.href;
    if (link.textContent.trim() !== link.getAttribute('href')) link.append(` <${target}>`);
  }
  return toMarkdown(page.body);
}

async function mailText(mail: Mail, unread: Unreadables, readRtf: ReadRtf): Promise<string> {
  const { headers, text = '', html = '', rtf, attachments, enclosed } = mail;
  const names = attachments.filter(({ id }) => !id || !html.includes(`cid:${id}`)).map(({ name }) => name);
  unread.names.push(...names);
  const lines = [...headers, ['Attachments (not read)', names.join(', ')]].flatMap(([name, value]) =>
    value ? `${name}: ${value.replace(/\s+/g, ' ').trim()}` : [],
  );
  // The plain twin of an HTML body is often only a pointer to it.
  const body = rtf ? await readRtf(rtf) : htmlBody(html, unread) || text.replace(/\r\n?/g, '\n').trim();
  const parts = [lines.join('\n'), body];
  for (const inner of enclosed) {
    parts.push(`[Enclosed message]\n${await mailText(inner, unread, readRtf)}\n[End of the enclosed message]`);
  }
  return parts.filter(Boolean).join('\n\n');
}

export async function mailReading(mail: Mail, readRtf: ReadRtf): Promise<TextReading> {
  const unread: Unreadables = { names: [], pictures: 0 };
  const text = await mailText(mail, unread, readRtf);
  const gaps: Gap[] = [];
  if (unread.names.length > 0) gaps.push({ kind: 'attachments', names: unread.names });
  if (unread.pictures > 0) gaps.push({ kind: 'pictures', count: unread.pictures });
  return gaps.length > 0 ? { text, gaps } : { text };
}
