// Describes a picked element so that a later load of the page finds it, and finds it.
import type { WatchedPart } from '../../generated/wire.gen.ts';
import { shadowOf } from '../model/tree.ts';
import { shownLines } from './lines.ts';

type Root = Document | ShadowRoot;

const maxWords = 200;
/** Names that a build or a framework makes up, or that say what state the element is in. */
const fleeting = /\d{3}|\d[a-z]+\d|^(css|sc|jsx|ng|is|has)-|[:«]|^(active|selected|hover|focus\w*|open|odd|even)$/i;

/** `place` tells it from siblings that `name` fits too. */
function stepTo(element: Element, root: Root): { name: string; place: string } {
  const id = `#${CSS.escape(element.id)}`;
  if (element.id && !fleeting.test(element.id) && root.querySelectorAll(id).length === 1)
    return { name: id, place: '' };
  const tag = CSS.escape(element.localName);
  const siblings = [...(element.parentNode?.children ?? [])].filter(({ localName }) => localName === element.localName);
  const classes = element.matches('html, body') ? [] : [...element.classList].filter((each) => !fleeting.test(each));
  const name = classes[0] ? `${tag}.${CSS.escape(classes[0])}` : tag;
  const isAlone = siblings.filter((each) => each.matches(name)).length === 1;
  return { name, place: isAlone ? '' : `:nth-of-type(${siblings.indexOf(element) + 1})` };
}

/** The cells and lines of the largest block around an element that holds none of the others. */
function rowWords(element: Element, all: Element[]): string[] {
  let row = element;
  const isShared = (block: Element): boolean => all.some((other) => other !== element && block.contains(other));
  while (row.parentElement && !isShared(row.parentElement)) row = row.parentElement;
  return wordsOf(row);
}

const wordsOf = (element: Element): string[] => shownLines(element).flatMap((line) => line.split(' | '));

function nameOfRow(element: Element, all: Element[]): string | undefined {
  const [own, row] = [wordsOf(element), rowWords(element, all)];
  const others = new Set(all.flatMap((other) => (other === element ? [] : rowWords(other, all))));
  const isWholeRow = own.length > 1 && own.length === row.length;
  const names = row.filter(
    (words) => words.length <= maxWords && !others.has(words) && (isWholeRow || !own.includes(words)),
  );
  return names.find((words) => !/\d/.test(words)) ?? names.find((words) => /^\D*\p{L}/u.test(words));
}

function stepsTo(element: Element, root: Root): Array<{ name: string; place: string }> {
  const step = stepTo(element, root);
  return step.name.startsWith('#') || !element.parentElement ? [step] : [...stepsTo(element.parentElement, root), step];
}

export function describePart(element: Element): WatchedPart {
  const root = element.getRootNode() as Root;
  const outer = root instanceof ShadowRoot ? describePart(root.host).selectors : [];
  const steps = stepsTo(element, root);
  const selector = (loose = -1): string =>
    steps.map(({ name, place }, at) => (at === loose ? name : name + place)).join(' > ');
  const sample = shownLines(element).join(' ').slice(0, maxWords);
  for (let at = steps.length - 1; at >= 0 && outer.length === 0; at--) {
    const alike = steps[at]?.place ? [...root.querySelectorAll(selector(at))] : [];
    const row = alike.length > 1 ? nameOfRow(element, alike) : undefined;
    if (row) return { selectors: [selector(at)], row, sample };
  }
  return { selectors: [...outer, selector()], sample };
}

export function findPart({ selectors, row }: WatchedPart): Element | undefined {
  let found: Element[] = [];
  for (const [depth, selector] of selectors.entries()) {
    const root = depth === 0 ? document : found[0] && shadowOf(found[0]);
    found = [...(root?.querySelectorAll(selector) ?? [])];
  }
  return row ? found.find((each) => rowWords(each, found).includes(row)) : found[0];
}
