// Names a card's field by what its markup and its values say.
import { lastingClasses } from './card-groups.ts';
import type { Piece } from './card-parts.ts';

const telling =
  /^(price|author|user|username|date|time|label|tag|status|state|rating|score|description|summary|excerpt|snippet|category|brand|location|company|comment|vote|review|stock|sku|email|phone|address|milestone|assignee|byline)s?$/;
const styling =
  /^(tw|ui|u|js|css|sc|is|has|d|[mp][trblxy]?|[wh]|text|font|bg|flex|grid|col|row|gap|items?|justify|align|inline|block|muted|small|large|bold|left|right|link|inner|outer|wrap|wrapper|container|content|main|card|list|truncate|ellipsis|rounded|border|relative|absolute|primary|secondary|default|icon|color|leading|trailing|gr[ae]y|red|green|blue|black|white|light|dark|nowrap|sm|md|lg|xs|xl)$/;
const money = /^(~~)?(\p{Sc}\s?[\d.,^ ]+|[\d., ]+\s?\p{Sc})(~~)?$/u;

const wordsIn = (name: string): string[] =>
  name
    .replace(/([a-z])([A-Z])/g, '$1-$2')
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter(Boolean);

function namedByClass(element: Element): string | undefined {
  const names = [element.getAttribute('data-testid') ?? '', ...lastingClasses(element)].map(wordsIn);
  const known = names.map((words) => words.findLast((word) => telling.test(word))).findLast(Boolean);
  const plain = names.find(([first = 'ui']) => !styling.test(first) || first === 'card')?.at(-1);
  return (
    known ?? (plain && /^[a-z]{3,}$/.test(plain) && /[aeiouy]/.test(plain) && !styling.test(plain) ? plain : undefined)
  );
}

export function nameFor(pieces: Piece[]): string {
  const { label, path } = pieces[0] as Piece;
  const stated = label ?? path[0]?.getAttribute('itemprop');
  if (stated) return stated;
  if (path[0]?.matches('time,[datetime]')) return 'date';
  if (pieces.every(({ text }) => money.test(text))) return pieces[0]?.text.startsWith('~~') ? 'old price' : 'price';
  const before = path[0]?.previousSibling?.textContent ?? '';
  if (path[0]?.matches('[rel~=author]') || /(^|\s)(by|von|par|por)\s*$/i.test(before)) return 'author';
  if (pieces.every(({ text }) => /^#\d+$/.test(text))) return 'number';
  const icon = wordsIn(path[0]?.querySelector('svg,i')?.getAttribute('class') ?? '').find((word) => telling.test(word));
  return path.slice(0, 3).map(namedByClass).find(Boolean) ?? icon ?? 'text';
}

/** How much a field looks like the title of its card. */
export function titleRank(pieces: Piece[]): number {
  const { path, label, isFiller } = pieces[0] as Piece;
  const has = (selector: string): number => Number(path.slice(0, 3).some((each) => each.matches(selector)));
  if (label || pieces.every(({ text }) => money.test(text)) || has('[datetime]')) return 0;
  if (/^(author|user|label|tag|status|comment)/.test(nameFor(pieces)) || (isFiller && pieces.length < 2)) return 0;
  const variety = new Set(pieces.map(({ text }) => text)).size;
  const length = pieces.reduce((sum, { text }) => sum + Math.min(text.length, 40), 0) / pieces.length;
  const marks =
    4 * has('h1,h2,h3,h4,h5,h6,[role=heading],[itemprop=name],[itemprop=headline]') +
    2 * has('[class*=title i],[class*=headline i]');
  return (marks + has('a[href]') + has('[class*=name i]')) * variety * Math.sqrt(length) * (isFiller ? 0.5 : 1);
}
