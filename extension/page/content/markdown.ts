import { tables } from '@joplin/turndown-plugin-gfm';
import { isProbablyReaderable, Readability } from '@mozilla/readability';
import TurndownService from 'turndown';

/** As Turndown writes an item, but numbering each list once: it searches the list for each, which takes quadratic time. */
function numberedItem(): (text: string, item: HTMLElement) => string {
  const numbers = new Map<Element, number>();
  return (text, item) => {
    if (!numbers.has(item)) {
      // An item with no text never comes here, but has a number on the page.
      const list = item.parentElement as HTMLOListElement;
      for (const [index, each] of [...list.children].entries()) numbers.set(each, list.start + index);
    }
    const prefix = `${numbers.get(item)}.  `;
    const lines = `${text.replace(/^\n+/, '').trimEnd()}${text.endsWith('\n') ? '\n' : ''}`;
    return prefix + lines.replaceAll('\n', `\n${' '.repeat(prefix.length)}`) + (item.nextSibling ? '\n' : '');
  };
}

export function toMarkdown(root: HTMLElement): string {
  const turndown = new TurndownService({ headingStyle: 'atx', codeBlockStyle: 'fenced', bulletListMarker: '-' });
  // Addresses and escapes would be half of the tokens. Links are followed by ref.
  turndown.escape = (text) => text;
  turndown.use(tables);
  turndown.addRule('link', { filter: 'a', replacement: (text) => text });
  turndown.addRule('image', { filter: 'img', replacement: (_, image) => image.getAttribute('alt') ?? '' });
  turndown.addRule('numbered', { filter: (node) => node.matches('ol>li'), replacement: numberedItem() });
  return turndown
    .turndown(root)
    .replace(/[ \t]+$/gm, '')
    .replace(/\n{3,}/g, '\n\n');
}

export function toText(root: HTMLElement): string {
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

export function article(copy: Document): HTMLElement | undefined {
  if (!isProbablyReaderable(copy)) return undefined;
  const serializer = (node: Node): HTMLElement => node as HTMLElement;
  return new Readability(copy.cloneNode(true) as Document, { serializer }).parse()?.content ?? undefined;
}
