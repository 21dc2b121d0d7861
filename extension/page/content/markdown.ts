// Writes markup as Markdown, as plain text or as one table cell. It reads no style, so it serves a readable copy of a
// live page and a parsed document alike. Addresses and escapes would be half of the tokens, so there are none.
import { columnNames, inColumns, isLayout, newBudget, splitHead } from '../model/table-grid.ts';

type Form = 'markdown' | 'text' | 'cell';

// Private characters stand for what must outlast the folding of white space.
const paragraph = '\uf8f0';
const keptSpace = '\uf8f1';
const keptTab = '\uf8f2';
const keptBreak = '\uf8f3';
const strike = '\uf8f4';
const unwritten = /[\uf8f0-\uf8f4\u{e0000}-\u{e007f}]/gu;
const blocks = new Set(
  'address article aside caption dd details div dt fieldset figcaption figure footer form header legend main nav section summary td th tr'.split(
    ' ',
  ),
);

const kept = (text: string): string =>
  text.replace(unwritten, '').replaceAll(' ', keptSpace).replaceAll('\t', keptTab).replaceAll('\n', keptBreak);

function tidy(text: string): string {
  return text
    .replace(/[ \n\uf8f0]{2,}/g, (gap) => (gap.includes(paragraph) ? paragraph : gap.includes('\n') ? '\n' : ' '))
    .replace(/^[ \n\uf8f0]|[ \n\uf8f0]$/g, '');
}

const onOneLine = (text: string, joint = ' '): string => tidy(text).replace(/[\n\uf8f0]/g, joint);

function finish(text: string, form: Form): string {
  return tidy(text)
    .replaceAll(strike + strike, '')
    .replaceAll(`${strike} ${strike}`, ' ')
    .replaceAll(strike, '~~')
    .replaceAll(paragraph, form === 'markdown' ? '\n\n' : '\n')
    .replaceAll(keptSpace, ' ')
    .replaceAll(keptTab, '\t')
    .replaceAll(keptBreak, '\n');
}

/** Marks each line, and leaves the gaps around it outside the marks. */
function marked(text: string, mark: string): string {
  return text.replace(/[^ \n\uf8f0-\uf8f3](?:[^\n\uf8f0\uf8f3]*[^ \n\uf8f0-\uf8f3])?/g, (line) => mark + line + mark);
}

/** "10^3" and "H_2O". A note in brackets or a sign stands apart as it is. */
function shifted(text: string, mark: string, next: Node | null): string {
  const words = onOneLine(text);
  if (!/[\p{L}\p{N}]/u.test(words) || /^[[(]/.test(words)) return text;
  const runsOn = words.includes(' ') || /^\d/.test(next?.textContent ?? '');
  return `${mark}${runsOn ? `(${words})` : words}${text.endsWith(' ') ? ' ' : ''}`;
}

function sourceOf(node: Node): string {
  if (!(node instanceof Element)) return node instanceof Text ? node.data : '';
  const text = [...node.childNodes].map(sourceOf).join('');
  return /^(br|div|p|li|tr)$/.test(node.localName) && !text.endsWith('\n') ? `${text}\n` : text;
}

function codeBlock(element: Element, form: Form): string {
  const code = sourceOf(element).replace(/^\n+|\n$/g, '');
  if (!code.trim()) return '\n';
  const longest = (code.match(/`{3,}/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
  const fence = '`'.repeat(longest + 1);
  return paragraph + kept(form === 'markdown' ? `${fence}\n${code}\n${fence}` : code) + paragraph;
}

function list(element: Element, form: Form): string {
  const isCountdown = element.hasAttribute('reversed');
  const first =
    isCountdown && !element.hasAttribute('start') ? element.childElementCount : (element as HTMLOListElement).start;
  let number = element instanceof HTMLOListElement ? first : undefined;
  const items = [...element.childNodes].map((node) => {
    if (!(node instanceof HTMLLIElement)) return write(node, form);
    if (number !== undefined && node.hasAttribute('value')) number = node.value;
    const prefix = number === undefined ? '- ' : `${number}.  `;
    if (number !== undefined) number += isCountdown ? -1 : 1;
    const text = tidy(contents(node, form));
    if (!text) return '';
    if (form === 'cell') return `\n${number === undefined ? '' : prefix}${onOneLine(text)}\n`;
    // A fence has to begin a line, and its code is not indented, so that it stays exact.
    const start = text.startsWith('```') ? keptBreak : '';
    return `\n${kept(prefix)}${start}${text.replace(/[\n\uf8f0](?!```)/g, `\n${keptSpace.repeat(prefix.length)}`)}\n`;
  });
  if (form === 'cell') return ` ${onOneLine(items.join(''), '; ')} `;
  const gap = element.parentElement?.localName === 'li' ? '\n' : paragraph;
  return gap + items.join('') + gap;
}

function table(element: HTMLTableElement, form: Form): string {
  const drawn = [...element.rows].map((row) => ({ elements: [row], cells: [...row.cells] }));
  const part = { element, ...splitHead(inColumns(drawn, newBudget())) };
  if (isLayout(part)) return paragraph + contents(element, form) + paragraph;
  const lines = part.rows.map(({ cells }) =>
    Array.from(cells, (cell, x) => (cell && cell !== cells[x - 1] ? toCell(cell) : '')),
  );
  if (part.head.length) lines.unshift(columnNames(part.head, toCell));
  const filled = lines.filter((line) => line.some(Boolean));
  const caption = element.caption ? `${contents(element.caption, form)}\n` : '';
  if (form === 'cell') return ` ${caption}${filled.map((line) => kept(line.filter(Boolean).join(', '))).join('; ')} `;
  const width = filled.reduce((widest, { length }) => Math.max(widest, length), 0);
  const written = filled.map((line) => {
    const cells = Array.from({ length: width }, (_, x) => kept(line[x] ?? '').replaceAll('|', '\\|'));
    return form === 'text' ? cells.join(' | ') : `| ${cells.join(' | ')} |`;
  });
  if (form === 'markdown' && width) written.splice(1, 0, `|${'-|'.repeat(width)}`);
  return paragraph + caption + written.join('\n') + paragraph;
}

function contents(element: Element, form: Form): string {
  let text = '';
  for (const node of element.childNodes) text += write(node, form);
  return text;
}

function write(node: Node, form: Form): string {
  if (node instanceof Text) {
    return node.data
      .replace(unwritten, '')
      .replace(/[\u200b\u2060\u00ad\p{Co}]/gu, '')
      .replace(/\s+/g, ' ');
  }
  if (!(node instanceof Element)) return '';
  const name = node.localName;
  if (name === 'br') return '\n';
  if (name === 'hr') return paragraph;
  if (name === 'img') return ` ${write(new Text(node.getAttribute('alt') ?? ''), form)} `;
  if (name === 'pre') return codeBlock(node, form);
  if (name === 'ul' || name === 'ol') return list(node, form);
  if (node instanceof HTMLTableElement) return table(node, form);
  if (name === 'span' && node.hasAttribute('data-kept-space')) return kept(node.textContent);
  const text = contents(node, form);
  if (blocks.has(name) || name === 'li') return `\n${text}\n`;
  if (name === 'p' || name === 'dl') return paragraph + text + paragraph;
  if (name === 's' || name === 'del' || name === 'strike') return marked(text.replaceAll(strike, ''), strike);
  if (name === 'sup' || name === 'sub') return shifted(text, name === 'sup' ? '^' : '_', node.nextSibling);
  if (/^h[1-6]$/.test(name)) {
    const title = onOneLine(text).replaceAll('**', '');
    return `${paragraph}${title && form === 'markdown' ? `${'#'.repeat(Number(name[1]))} ` : ''}${title}${paragraph}`;
  }
  if (name === 'blockquote') {
    const quote = tidy(text);
    return paragraph + (form === 'markdown' && quote ? `> ${quote.replace(/[\n\uf8f0]/g, '\n> ')}` : quote) + paragraph;
  }
  const mark = form === 'markdown' && inlineMarks.get(name);
  const isPhrase = mark && text.trim().length > 1 && !node.querySelector('div,p,pre,li,table,b,strong,code');
  return isPhrase ? marked(text, mark) : text;
}

const inlineMarks = new Map(Object.entries({ b: '**', strong: '**', em: '*', code: '`' }));

export function toMarkdown(root: Element): string {
  return finish(contents(root, 'markdown'), 'markdown');
}

/** Without Markdown's marks, but for raised, lowered and struck text, which would otherwise be misread. */
export function toText(root: Element): string {
  return finish(contents(root, 'text'), 'text');
}

/** On one line, but for the line breaks of code, of a field and of text that keeps them. */
export function toValue(root: Element): string {
  return finish(onOneLine(contents(root, 'cell')), 'cell').trim();
}

const toCell = (root: Element): string => toValue(root).replaceAll('\n', '\\n');
