// Repeated cards as rows with named fields.
import { shownElements } from '../model/region.ts';
import { fold } from '../model/text.ts';
import { sightInPage } from '../model/visibility.ts';
import { Refusal } from '../protocol.ts';
import { nameFor, titleRank } from './card-names.ts';
import { type Piece, piecesOf } from './card-parts.ts';
import { cellReader, linkOf, type Table } from './tables.ts';

/** Where a column's values are in a card: in the pieces with a key, at a selector, or in its link or picture. */
interface Field {
  name: string;
  key?: string;
  /** Which of the pieces, where each card has several that mean different things. */
  nth?: number;
  /** A label that each value starts with. */
  prefix?: string;
  selector?: string;
  own?: 'link' | 'image';
}

/** How cards are read. It goes from page to page, so that the columns stay the same. */
export interface CardPlan {
  fields: Field[];
  /** The fillers that have said the same in every card so far, each with its key. */
  constants: Array<[key: string, text: string]>;
  titleKey?: string;
  /** The caller chose the fields. */
  isFixed?: boolean;
}

interface Card {
  element: Element;
  pieces: Map<string, Piece[]>;
}

const maxFields = 40;

function fieldsFor(key: string, cards: Card[], { constants }: CardPlan): Field[] {
  const found = cards.map(({ pieces }) => pieces.get(key)).filter((each) => each !== undefined);
  const all = found.flat();
  const first = all[0] as Piece;
  const isList = first.path
    .slice(0, 2)
    .some((each) => each.matches('li,p,[class*=tag i],[class*=label i],[class*=badge i]'));
  const count = found[0]?.length ?? 1;
  const isSplit = count > 1 && count < 7 && !isList && found.every(({ length }) => length === count);
  return (isSplit ? [...Array(count).keys()] : [undefined]).flatMap((nth) => {
    const pieces = nth === undefined ? all : found.map((each) => each[nth] as Piece);
    const known = constants.find(([own]) => own === `${key} ${nth}`)?.[1];
    const constant = known ?? (pieces.length > 1 ? pieces[0]?.text : undefined);
    if (first.isFiller && constant && pieces.every(({ text }) => text === constant)) {
      if (!known) constants.push([`${key} ${nth}`, constant]);
      return [];
    }
    const [prefix, label] = /^(\p{L}[\p{L} ]{0,24})[:：] ?(?!\/)/u.exec(pieces[0]?.text ?? '') ?? [];
    const isLabelled =
      prefix &&
      pieces.length > 1 &&
      !first.path.some((each) => each.matches('a,h1,h2,h3,h4')) &&
      pieces.every(({ text }) => text.startsWith(prefix));
    return isLabelled ? { name: label as string, key, nth, prefix } : { name: nameFor(pieces), key, nth };
  });
}

/** Adds the fields that these cards are the first to show. */
function extend(plan: CardPlan, cards: Card[]): void {
  const isFirstPage = !plan.fields.length;
  const keys = [
    ...new Set(cards.flatMap(({ pieces }) => [...pieces.keys()])).difference(
      new Set(plan.fields.map(({ key }) => key)),
    ),
  ];
  const added = keys.flatMap((key) => fieldsFor(key, cards, plan));
  if (isFirstPage) {
    const rankOf = ({ key = '', nth = 0 }: Field): number =>
      titleRank(cards.flatMap(({ pieces }) => pieces.get(key)?.[nth] ?? []));
    const [title] = added.filter(rankOf).sort((a, b) => rankOf(b) - rankOf(a));
    if (title) added.unshift(Object.assign(added.splice(added.indexOf(title), 1)[0] as Field, { name: 'title' }));
    plan.titleKey = title?.key;
  }
  for (const own of ['link', 'image'] as const) {
    const field = { name: own, own };
    if (!plan.fields.some((each) => each.own === own) && cards.some((card) => valueIn(card, field, plan)))
      added.push(field);
  }
  // A field that lies elsewhere in some cards, and never beside its namesake, shares that one's column.
  const clashes = (a: Field, b: Field): boolean =>
    a.name === b.name &&
    (a.key?.split('<')[0] !== b.key?.split('<')[0] ||
      cards.some((card) => valueIn(card, a, plan) && valueIn(card, b, plan)));
  for (const field of added) {
    const { name } = field;
    for (let number = 2; plan.fields.some((each) => clashes(each, field)); number++) field.name = `${name} ${number}`;
    plan.fields.push(field);
  }
}

function linkIn({ element, pieces }: Card, { titleKey = '' }: CardPlan): string {
  const title = pieces.get(titleKey)?.[0]?.path[0];
  const link = (title ?? element).closest<HTMLAnchorElement>('a[href]') ?? title?.querySelector('a[href]');
  return link && /^https?:/.test(link.href) ? link.href : linkOf({ elements: [element], cells: [] });
}

function valueIn(card: Card, { key = '', nth, prefix = '', selector, own }: Field, plan: CardPlan): string {
  if (own === 'link') return linkIn(card, plan);
  if (own === 'image') {
    const image = [...card.element.querySelectorAll('img')].find((each) => each.width >= 48 && each.checkVisibility());
    return /^https?:.*/.exec(image?.currentSrc || image?.src || '')?.[0] ?? '';
  }
  if (selector) {
    const textOf = cellReader();
    return shownElements(card.element, selector)
      .map((each) => textOf(each, { elements: [], cells: [] }))
      .join('; ');
  }
  const pieces = card.pieces.get(key) ?? [];
  return (nth === undefined ? pieces : pieces.slice(nth, nth + 1))
    .map(({ text }) => (text.startsWith(prefix) ? text.slice(prefix.length) : text))
    .join(pieces[0]?.path[0]?.localName === 'p' ? ' ' : '; ');
}

/** The field that a caller means by a label, an example or a selector. */
function chosen(name: string, hint: string, cards: Card[], plan: CardPlan): Field[] {
  const words = fold(hint || name);
  const having = (fits: (value: string) => boolean): Field | undefined =>
    plan.fields.find((field) => cards.some((card) => fits(fold(valueIn(card, field, plan)))));
  const selects = CSS.supports(`selector(${hint})`) && cards.some(({ element }) => element.querySelector(hint));
  const shownAs = ({ key = '' }: Field): boolean =>
    cards.some(({ pieces }) =>
      pieces
        .get(key)
        ?.some(({ path }) => path[0] && fold(path[0].shadowRoot?.textContent ?? path[0].textContent) === words),
    );
  const field =
    plan.fields.find((each) => fold(each.name) === words.replace(/^(url|href)$/, 'link')) ??
    having((value) => value === words || value.split('; ').includes(words)) ??
    (selects ? { selector: hint } : undefined) ??
    plan.fields.find(shownAs) ??
    having((value) => value.includes(words));
  if (!field)
    throw new Refusal(
      `No card has the field ${JSON.stringify(name)}. Give its text in one card, its label or a selector, or leave out fields.`,
    );
  const namesakes = 'name' in field ? plan.fields.filter((each) => each.name === field.name) : [field];
  return namesakes.map((each) => ({ ...each, name }));
}

/** Reads `elements`, which are some of `all` the cards, and brings the plan up to date. */
export function cardRows(
  elements: Element[],
  all: Element[],
  plan: CardPlan,
  wanted: Record<string, unknown> = {},
): Table {
  const [textOf, others] = [cellReader(), new Set(all)];
  const cards = elements
    .map((element) => {
      const pieces = piecesOf(element, others, (each) => textOf(each, { elements: [element], cells: [] }));
      return { element, pieces: Map.groupBy(pieces, ({ key }) => key) };
    })
    .filter(({ pieces }) => pieces.size);
  if (!plan.isFixed && cards.length) {
    extend(plan, cards);
    const asked = Object.entries(wanted);
    plan.isFixed = asked.length > 0;
    if (plan.isFixed)
      plan.fields = asked.flatMap(([name, hint]) => chosen(name, typeof hint === 'string' ? hint : '', cards, plan));
  }
  // Cards that are little alike have many rare fields, which share the last column.
  const names = [...new Set(plan.fields.map(({ name }) => name))];
  const columns = Map.groupBy(plan.fields, ({ name, own }) =>
    own || names.indexOf(name) < maxFields ? name : 'other',
  );
  const cell = (card: Card, fields: Field[]): string =>
    fields
      .map((field) => valueIn(card, field, plan))
      .filter(Boolean)
      .join('; ');
  return {
    title: '',
    rows: [[...columns.keys()], ...cards.map((card) => [...columns.values()].map((fields) => cell(card, fields)))],
    isUnsure: elements.some((element) => sightInPage(element) !== 'shown'),
    links: cards.map((card) => linkIn(card, plan)),
  };
}
