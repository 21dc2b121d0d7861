// Finds the repeated cards or list items that make up a page's main list.
import { visitShown } from '../model/region.ts';
import { fold } from '../model/text.ts';
import { allRoots, isWithin, parentOf } from '../model/tree.ts';
import { sightInPage } from '../model/visibility.ts';

const neverCards = 'p,td,th,tr:not([class]),tbody,option,br,script,style,svg,svg *,b,i,em,sup,h1,h2,h3,h4,h5,h6';
const margins = 'nav,header,footer,aside,[role=navigation],[role=banner],[role=contentinfo],[role=menu],[role=tablist]';
const passing = /\d{2}|-\d$|^(odd|even|first|last|active|selected|open|closed|loading|loaded|is-.*|has-.*)$/;
const sampled = 30;

/** Its classes, less those that tell one card or one moment from another. */
export function lastingClasses(element: Element): string[] {
  return [...element.classList].filter((name) => !passing.test(name));
}

const selectorOf = (element: Element, classes: string[]): string =>
  CSS.escape(element.localName) + classes.map((name) => `.${CSS.escape(name)}`).join('');

/** Names a list's holder so that it can be found on the next page too. */
function pathTo(element: Element): string {
  if (element.id && !/\d/.test(element.id)) return `#${CSS.escape(element.id)}`;
  const classes = lastingClasses(element).slice(0, 3);
  const own = selectorOf(element, classes);
  return classes.length || !element.parentElement || element === document.body
    ? own
    : `${pathTo(element.parentElement)}>${own}`;
}

/** A selector for each set of like children. */
function repeatsIn(holder: Element): string[] {
  const children = [...holder.children].filter((child) => !child.matches(neverCards));
  return [...Map.groupBy(children, ({ localName }) => localName).values()].flatMap((alike) => {
    const [first] = alike;
    if (!first || alike.length < 2) return [];
    const byClass = Map.groupBy(alike.flatMap(lastingClasses), (name) => name);
    const countOf = (name: string): number => byClass.get(name)?.length ?? 0;
    const commonest = alike.map((child) => lastingClasses(child).sort((a, b) => countOf(b) - countOf(a))[0] ?? '');
    const shared = [...new Set(commonest)].filter((name) => countOf(name) > 1);
    const isBare = commonest.filter((name) => countOf(name) < 2).length > alike.length / 2;
    return (isBare ? [[]] : shared.map((name) => [name])).map(
      (classes) => `${pathTo(holder)}>${selectorOf(first, classes)}`,
    );
  });
}

/** The cards that a selector names, with the replies that are nested in them. */
export function cardsAt(selector: string, root: Element): Element[] {
  const own = selector.slice(selector.lastIndexOf('>') + 1);
  const outer = allRoots()
    .flatMap((each) => [...each.querySelectorAll(selector)])
    .filter((card) => isWithin(root, card));
  const nests = /comment|repl|thread|post|message/i.test(own);
  return [...new Set(outer.flatMap((card) => [card, ...(nests ? card.querySelectorAll(own) : [])]))].filter(
    (card) =>
      (card.checkVisibility() || getComputedStyle(card).display === 'contents') &&
      (card.textContent.trim() || card.shadowRoot),
  );
}

function shapeOf(card: Element): { parts: Set<string>; length: number } {
  const shape = { parts: new Set<string>(), length: 0 };
  visitShown(card, {
    element: ({ localName }) => localName === 'img' && shape.parts.add(localName),
    text(node) {
      const holder = node.parentElement;
      if (!holder || !/[\p{L}\p{N}]/u.test(node.data)) return;
      const place =
        holder.className || holder === card ? '' : [...(holder.parentElement?.children ?? [])].indexOf(holder);
      shape.parts.add(`${holder.localName}.${lastingClasses(holder)[0] ?? place}`);
      shape.length += node.data.trim().length;
    },
  });
  return shape;
}

/** Many cards that have several parts, and the same ones, count most. */
function weightOf(cards: Element[]): number {
  const shown = cards.slice(0, sampled).filter((card) => sightInPage(card) === 'shown');
  if (shown.length < 2) return 0;
  const shapes = shown.map(shapeOf);
  const likeness = shapes.map(({ parts }, index) => {
    const next = (shapes[(index + 1) % shapes.length] as (typeof shapes)[0]).parts;
    return parts.intersection(next).size / (parts.union(next).size || 1);
  });
  const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
  const substance = mean(
    shapes.map(({ parts, length }) => Math.sqrt(Math.min(length, 400)) * Math.min(parts.size, 4) ** 1.5),
  );
  const isMarginal = shown.every((card) => card.closest(margins));
  return cards.length * substance * mean(likeness) ** 2 * (isMarginal ? 0.02 : 1);
}

/** The selector of the main group in an element, or of the one that it is in. One that holds the examples comes first. */
export function mainGroup(named: Element, examples: string[]): { selector: string; root: Element } | undefined {
  const page = document.body;
  const best = (selectors: Iterable<string>, root: Element): { selector: string; root: Element } | undefined => {
    const ranked = [...selectors].map((selector) => {
      const cards = cardsAt(selector, root);
      const text = examples.length ? fold(cards.map(({ textContent }) => textContent).join(' ')) : '';
      return {
        selector,
        root,
        weight: weightOf(cards) * 100 ** examples.filter((each) => text.includes(fold(each))).length,
      };
    });
    return ranked.filter(({ weight }) => weight > 0).sort((a, b) => b.weight - a.weight)[0];
  };
  const [inner, around] = [new Set<string>(), new Set<string>()];
  visitShown(named, {
    element(element) {
      if (element.childElementCount > 1) for (const selector of repeatsIn(element)) inner.add(selector);
    },
  });
  for (let outer = named; outer !== page && parentOf(outer); outer = parentOf(outer) as Element) {
    for (const selector of repeatsIn(parentOf(outer) as Element)) if (outer.matches(selector)) around.add(selector);
  }
  return best(inner, named) ?? best(around, page);
}
