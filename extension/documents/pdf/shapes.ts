// What stands on a page. Lengths are in points, x runs along the writing, and y runs down. An "em" is a font's size.

export interface Span {
  x0: number;
  x1: number;
}

export interface Box extends Span {
  y0: number;
  y1: number;
}

/** Anything written. Its y is the baseline. */
export interface Placed extends Span {
  y: number;
  size: number;
  /** Its place in the order of drawing, which is often the order of reading. */
  order: number;
}

export interface Glyph extends Placed {
  text: string;
  /** A space was drawn before it. */
  spaced: boolean;
  /** It starts an instruction to draw text, as a cell's first letter does. */
  fresh: boolean;
  script?: 'raised' | 'lowered';
  struck?: boolean;
  red?: boolean;
  link?: string;
}

/** Glyphs on one baseline that were drawn in one go. */
export interface Run extends Placed {
  glyphs: Glyph[];
}

/** Words that belong together on one line: a line of prose, or of a cell. */
export interface Phrase extends Placed {
  text: string;
  /** The order of its last glyph. */
  lastOrder: number;
  /** Set on one that stands for a whole ruled table. */
  lines?: Line[];
}

/** The phrases on one baseline, from left to right. */
export interface Row {
  y: number;
  size: number;
  phrases: Phrase[];
}

export interface Line {
  text: string;
  /** Of its letters. It is 0 for what is never a heading, such as a table's row. */
  size: number;
}

/** The straight lines that are drawn, as thin boxes. */
export interface Rules {
  level: Box[];
  upright: Box[];
}

export const width = ({ x0, x1 }: Span): number => x1 - x0;
export const height = ({ y0, y1 }: Box): number => y1 - y0;
export const middle = ({ x0, x1 }: Span): number => (x0 + x1) / 2;
export const midHeight = ({ y0, y1 }: Box): number => (y0 + y1) / 2;
export const overlap = (a: Span, b: Span): number => Math.min(a.x1, b.x1) - Math.max(a.x0, b.x0);
/** Halfway up a small letter. */
export const waist = ({ y, size }: Placed): number => y - 0.3 * size;
export const holds = (box: Box, x: number, y: number): boolean =>
  box.x0 <= x && x <= box.x1 && box.y0 <= y && y <= box.y1;
export const covers = (box: Box, placed: Placed): boolean => holds(box, middle(placed), waist(placed));
export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;

export function spanOf(parts: Span[]): Span {
  const span = { x0: Infinity, x1: -Infinity };
  for (const { x0, x1 } of parts) {
    span.x0 = Math.min(span.x0, x0);
    span.x1 = Math.max(span.x1, x1);
  }
  return span;
}

export function boxAround(x0: number, y0: number, x1: number, y1: number): Box {
  return { x0: Math.min(x0, x1), x1: Math.max(x0, x1), y0: Math.min(y0, y1), y1: Math.max(y0, y1) };
}

/** A direction of writing, in clockwise quarter turns. */
export type Turn = 0 | 1 | 2 | 3;

/** Where a point of the page is for a reader who has turned it so that this writing runs to the right. */
export const turnedX = (x: number, y: number, turn: Turn): number => (turn & 1 ? y : x) * (turn > 1 ? -1 : 1);
export const turnedY = (x: number, y: number, turn: Turn): number => (turn & 1 ? -x : y) * (turn > 1 ? -1 : 1);

export function turned({ x0, y0, x1, y1 }: Box, turn: Turn): Box {
  return boxAround(turnedX(x0, y0, turn), turnedY(x0, y0, turn), turnedX(x1, y1, turn), turnedY(x1, y1, turn));
}

/** The index of the first item that is past a point, in a list that has all such at its end. */
export function firstPast<Item>(sorted: Item[], isPast: (item: Item) => boolean): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const at = (low + high) >> 1;
    if (isPast(sorted[at] as Item)) high = at;
    else low = at + 1;
  }
  return low;
}

/** Finds what is written between two heights. */
export type Finder<Item> = (top: number, bottom: number) => Item[];

/** A page can pile any amount of text on one spot, and comparing it all with itself would take minutes. */
const mostFound = 2000;

export function finderOf<Item extends { y: number }>(items: Item[]): Finder<Item> {
  const sorted = items.toSorted((a, b) => a.y - b.y);
  return (top, bottom) => {
    const start = firstPast(sorted, ({ y }) => y >= top);
    const end = firstPast(sorted, ({ y }) => y > bottom);
    return sorted.slice(start, Math.min(end, start + mostFound));
  };
}

/** Cuts a list before each item that does not go with those before it. */
export function stretches<Item>(items: Item[], goesOn: (item: Item, stretch: Item[]) => boolean): Item[][] {
  const all: Item[][] = [];
  for (const item of items) {
    const open = all.at(-1);
    if (open && goesOn(item, open)) open.push(item);
    else all.push([item]);
  }
  return all;
}
