// Accessible names, cut down to what tells controls apart. Unlike the standard's algorithm,
// this sees into closed shadow roots, never quotes a field's value, and prefers visible text.
import { perTask } from './per-task.ts';
import { controlRole, isField } from './roles.ts';
import { childrenOf } from './tree.ts';
import { drawsChildren, legibility, sightOf } from './visibility.ts';

const maxName = 80;

const hasWords = (text: string): boolean => /[\p{L}\p{N}]/u.test(text);

/** Puts text on one line, without the invisible characters that can smuggle words past a reader. */
export function oneLine(text: string): string {
  return text
    .replace(/[\u200b\u2060\u00ad\p{Co}\u{e0000}-\u{e007f}]/gu, '')
    .replace(/\s+/g, ' ')
    .trim();
}

const kindOf = (character = ''): string => (/\d/.test(character) ? 'digit' : /\p{Ll}/u.test(character) ? 'letter' : '');
const joins = (left?: string, right?: string): boolean => kindOf(left) !== '' && kindOf(left) === kindOf(right);

/** Whether lower-case text holds a phrase without cutting a word or number: "unsubscribe" does not hold "subscribe". */
export function holdsPhrase(text: string, phrase: string): boolean {
  for (let at = phrase ? text.indexOf(phrase) : -1; at >= 0; at = text.indexOf(phrase, at + 1)) {
    if (!joins(text[at - 1], phrase[0]) && !joins(phrase.at(-1), text[at + phrase.length])) return true;
  }
  return false;
}

export function shorten(text: string, length: number): string {
  return text.length > length
    ? `${text
        .slice(0, length - 1)
        .toWellFormed()
        .replace(/\ufffd$/, '')}…`
    : text;
}

/** The text drawn in an element. Where there is none, labels stand in, and for a control so does its screen-reader text. */
function textIn(root: Element, isControl = true): string {
  const legible = legibility();
  let shown = '';
  let spoken = '';
  const visit = (element: Element, hidden: boolean): void => {
    const style = getComputedStyle(element);
    const sight = sightOf(element, style);
    if (sight === 'absent') return;
    const concealed = hidden || (sight === 'concealed' && element !== root);
    const label = element.ariaLabel ?? element.getAttribute('alt') ?? element.getAttribute('title');
    spoken += ` ${label ?? (element.localName === 'svg' ? (element.querySelector('title')?.textContent ?? '') : '')} `;
    if (!drawsChildren(element, style)) return;
    const gap = style.display === 'inline' && element.localName !== 'br' ? '' : ' ';
    shown += gap;
    for (const node of childrenOf(element)) {
      if (shown.length > maxName * 3 && oneLine(shown).length > maxName) return;
      if (node instanceof Element) visit(node, concealed);
      else if (node instanceof Text && style.visibility === 'visible') {
        if (!node.data.trim() || (!concealed && legible(element, style))) shown += node.data;
        else if (isControl && !label) spoken += node.data;
      }
    }
    shown += gap;
  };
  visit(root, false);
  const visible = oneLine(shown);
  return hasWords(visible) ? visible : oneLine(spoken) || visible;
}

function declaredName(element: Element): string {
  const ids = element.getAttribute('aria-labelledby')?.split(/\s+/);
  if (!ids) return oneLine(element.getAttribute('aria-label') ?? '');
  const root = element.getRootNode() as Document | ShadowRoot;
  const referenced = ids.flatMap((id) => root.getElementById(id) ?? []).map((label) => textIn(label));
  return oneLine(referenced.join(' ')) || oneLine(element.ariaLabel ?? '');
}

/** `element.labels` walks the whole document for each field. */
const labelIndex = perTask(() =>
  Map.groupBy(document.querySelectorAll('label'), (label): Element => label.control ?? label),
);

export function labelsOf(element: Element): HTMLLabelElement[] {
  if (element.getRootNode() !== document) return [...((element as HTMLInputElement).labels ?? [])];
  return labelIndex().get(element) ?? [];
}

/** The text beside a field that has no label: after a checkbox, before anything else. */
function neighbourText(element: Element, role: string): string {
  const side = /^(checkbox|radio)$/.test(role) ? 'nextSibling' : 'previousSibling';
  for (const start of [element, element.parentElement]) {
    let node = start?.[side];
    while (node && !(node instanceof Element) && !(node instanceof Text && node.data.trim())) node = node[side];
    if (node instanceof Text) return oneLine(node.data);
    if (!(node instanceof Element)) continue;
    const plain = !node.matches('a,button,input,select,textarea,:has(input,select,textarea)');
    return plain && sightOf(node, getComputedStyle(node)) === 'shown' ? textIn(node, false) : '';
  }
  return '';
}

function fieldName(element: Element, role: string): string {
  const namedByContent = /checkbox|radio|switch/.test(role);
  return (
    oneLine(
      labelsOf(element)
        .map((label) => textIn(label))
        .join(' '),
    ) ||
    (namedByContent && textIn(element)) ||
    firstAttribute(element, 'placeholder', 'aria-placeholder', 'data-placeholder', 'title') ||
    neighbourText(element, role) ||
    firstAttribute(element, 'name', 'id')
  );
}

function firstAttribute(element: Element, ...names: string[]): string {
  return oneLine(names.map((name) => element.getAttribute(name)).find(Boolean) ?? '');
}

/** For a bare icon: the word in its class or sprite, or else the end of its address. */
function guessName(element: Element): string {
  const icon = /\b(?:icon|fa|bi|mdi|lucide|glyphicon)[-_]+(?!solid|regular|btn|button)([a-z][a-z-]*)/i;
  const markup = [element, ...[...element.querySelectorAll('*')].slice(0, 4)]
    .map((each) => `${each.getAttribute('class')} ${each.localName === 'use' ? each.getAttribute('href') : ''}`)
    .join(' ');
  const address = element.getAttribute('href') ?? element.querySelector('img')?.getAttribute('src') ?? '';
  const ending = /^(javascript|data):/.test(address)
    ? undefined
    : address.split(/[?#]/)[0]?.split('/').findLast(Boolean);
  return shorten(icon.exec(markup)?.[1] ?? ending ?? firstAttribute(element, 'data-testid', 'name', 'id', 'class'), 24);
}

function ownName(element: Element, role: string): string {
  if (isField(role)) return fieldName(element, role);
  if (element instanceof HTMLInputElement) return oneLine(element.value || element.alt) || element.type;
  // Most links and buttons hold nothing but their words, which spares reading any style.
  const isBare = !element.firstElementChild && element.matches('a[href],button');
  if (isBare && hasWords(element.textContent)) return oneLine(element.textContent);
  const text = textIn(element, controlRole(element) !== '') || firstAttribute(element, 'alt');
  return text || (role === 'heading' ? '' : guessName(element));
}

export function nameOf(element: Element, role: string): string {
  return shorten(declaredName(element) || ownName(element, role), maxName);
}
