// A page as text. It is an entry of its own because its libraries are large.
import { tables } from '@joplin/turndown-plugin-gfm';
import { isProbablyReaderable, Readability } from '@mozilla/readability';
import TurndownService from 'turndown';
import { visibleCopy } from '../content/visible-copy.ts';
import { elementOf } from '../handles.ts';
import { expose, Refusal } from '../protocol.ts';
import { sightInPage } from '../visibility.ts';

export type Format = 'markdown' | 'text' | 'html';

function toMarkdown(root: HTMLElement): string {
  const turndown = new TurndownService({ headingStyle: 'atx', codeBlockStyle: 'fenced', bulletListMarker: '-' });
  // Addresses and escapes would be half of the tokens. Links are followed by ref.
  turndown.escape = (text) => text;
  turndown.use(tables);
  turndown.addRule('link', { filter: 'a', replacement: (text) => text });
  turndown.addRule('image', { filter: 'img', replacement: (_, image) => image.getAttribute('alt') ?? '' });
  return turndown
    .turndown(root)
    .replace(/[ \t]+$/gm, '')
    .replace(/\n{3,}/g, '\n\n');
}

function toText(root: HTMLElement): string {
  for (const cell of root.querySelectorAll('td,th')) cell.after(' | ');
  for (const block of root.querySelectorAll(
    'div,p,li,tr,br,h1,h2,h3,h4,h5,h6,section,article,header,footer,nav,pre,dt,dd',
  )) {
    block.before('\u2028');
    block.after('\u2028');
  }
  const lines = root.textContent.split('\u2028').map((line) => line.replace(/\s+/g, ' ').trim());
  return lines.filter(Boolean).join('\n');
}

function article(copy: Document): HTMLElement | undefined {
  if (!isProbablyReaderable(copy)) return undefined;
  const serializer = (node: Node): HTMLElement => node as HTMLElement;
  return new Readability(copy.cloneNode(true) as Document, { serializer }).parse()?.content ?? undefined;
}

/** Reads one element, or else the page: as Markdown its article if it has one, otherwise all that it shows. */
function read(format: Format, within?: number): { content: string; isArticle: boolean } {
  const root = within ? elementOf(within) : (document.body ?? document.documentElement);
  if (within && sightInPage(root) !== 'shown') throw new Refusal('The element is hidden.');
  const copy = visibleCopy(root);
  if (format === 'html') return { content: copy.body.innerHTML, isArticle: false };
  if (format === 'text') return { content: toText(copy.body), isArticle: false };
  const main = within ? undefined : article(copy);
  return { content: toMarkdown(main ?? copy.body), isArticle: Boolean(main) };
}

const content = { read };

export type Content = typeof content;

expose('content', content);
