// Takes one card apart into the pieces of text that could be its fields.
import { shownText, visitShown } from '../model/region.ts';
import { oneLine } from '../model/text.ts';
import { lineage } from '../model/tree.ts';
import { lastingClasses } from './card-groups.ts';

export interface Piece {
  /** The same for this piece in every card. */
  key: string;
  /** From its element out to the card, which is left out. */
  path: Element[];
  text: string;
  /** The words before it that name it. */
  label?: string;
  /** It is a button, or words that stand between other pieces. */
  isFiller: boolean;
}

const headings = 'h1,h2,h3,h4,h5,h6,[role=heading]';
const standsAlone = 'a,button,time,del,s,dt,dd,[itemprop],[datetime],[class],[data-testid]';
const proseLength = 50;

const ownText = (element: Element): string =>
  oneLine([...element.childNodes].map((node) => (node instanceof Text ? node.data : ' ')).join(''));

/** The element whose text, with that of the markup in it, is one value. */
function ownerOf(node: Text, block: Element, card: Element): Element {
  const outwards = lineage(node.parentElement ?? (node.getRootNode() as ShadowRoot).host);
  const path = outwards.slice(0, outwards.indexOf(card) + 1);
  const inline = path.slice(0, path.indexOf(block) + 1 || undefined);
  const whole =
    path.findLast((each) => each !== card && each.matches('[datetime]')) ??
    inline.findLast((each) => ownText(each).length > proseLength || (each.matches(headings) && ownText(each)));
  // Emphasis within a sentence is part of it.
  const isApart = (each: Element): boolean =>
    each.matches(standsAlone) ||
    /[:：]$/.test(ownText(each)) ||
    !(each.matches('mark,em,sup,sub') || ownText(each.parentElement ?? each));
  return whole ?? inline.find(isApart) ?? inline.at(-1) ?? card;
}

const stepOf = (element: Element): string =>
  `${element.localName}.${element.getAttribute('itemprop') ?? lastingClasses(element)[0] ?? ''}`;

/** `others` are the cards, of which some may be nested in this one. `textOf` reads an element whole. */
export function piecesOf(card: Element, others: Set<Element>, textOf: (element: Element) => string): Piece[] {
  const texts = new Map<Element, string>();
  visitShown(card, {
    enter: (element) => element === card || !(others.has(element) || element.matches('select,textarea,svg')),
    element: (element) =>
      element.matches('[role=img][aria-label]:not(a *,button *)') &&
      !shownText(element) &&
      texts.set(element, element.ariaLabel ?? ''),
    text(node, block) {
      if (!node.data.trim()) return;
      const owner = ownerOf(node, block, card);
      texts.set(owner, `${texts.get(owner) ?? ''} ${node.data}`);
    },
  });
  const holders = new Set([...texts.keys()].flatMap((owner) => lineage(owner).slice(1)));
  const pieces: Piece[] = [];
  let label: string | undefined;
  for (const [owner, raw] of texts) {
    const isLoose = holders.has(owner) || owner === card;
    const stated = owner.getAttribute('datetime') ?? (owner.matches('[role=img]') ? owner.ariaLabel : null);
    const text = oneLine(stated ?? (isLoose ? raw.replace(/^[\s·•|,]+|[\s·•|,]+$/g, '') : textOf(owner)));
    if (!/[\p{L}\p{N}\p{So}]/u.test(text)) continue;
    if (text.length < 30 && (owner.localName === 'dt' || /^[^:：]+[:：]$/.test(text))) {
      const name = text.replace(/\s*[:：]$/, '');
      // The value may be the words around its label, which came first.
      const before = pieces.at(-1);
      if (before && !before.label && before.path[0] === owner.parentElement)
        Object.assign(before, { label: name, key: name });
      else label = name;
      continue;
    }
    const outwards = lineage(owner);
    const path = outwards.slice(0, outwards.indexOf(card));
    const isButton = path.some((each) => each.matches('button,[role=button],.btn,.button'));
    pieces.push({
      key: label ?? path.map(stepOf).join('<'),
      path,
      text,
      label,
      isFiller: !label && (isLoose || isButton),
    });
    label = undefined;
  }
  if (label) pieces.push({ key: '<last', path: [], text: `${label}:`, isFiller: true });
  return pieces;
}
