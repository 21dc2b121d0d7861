// Parts a page into what is read one after the other, so that columns of prose are not taken for a table's.
import { isUnspaced } from './characters.ts';
import { rowsOf } from './phrases.ts';
import { median, type Phrase, type Row, stretches, width } from './shapes.ts';

const deepest = 8;
const mostGutters = 12;

/** It looks like the middle of a paragraph: long, and starting in mid-sentence or in a script without capitals. */
function flows(phrase: Phrase): boolean {
  const { text, size, lines } = phrase;
  // Ruled tables flow through columns as paragraphs do.
  if (lines) return true;
  if (width(phrase) < 7 * size || !/^[\p{Ll}\p{Lo}]/u.test(text)) return false;
  return isUnspaced(text) ? width(phrase) > 10 * size : /\s.*\s/.test(text);
}

/** Just outside the edges that several long lines share. */
function guttersOf(phrases: Phrase[]): number[] {
  const counts = new Map<number, number>();
  for (const { x0, x1 } of phrases) {
    for (const x of [Math.round(x0) - 3, Math.round(x1) + 3]) counts.set(x, (counts.get(x) ?? 0) + 1);
  }
  const shared = [...counts].filter(([, count]) => count > 1).sort(([, a], [, b]) => b - a);
  return shared.slice(0, mostGutters).map(([x]) => x);
}

interface Parting {
  parts: Phrase[][];
  /** How many lines of prose speak for it. */
  weight: number;
}

/**
 * Columns are drawn one after the other, and a table's cells row by row. So the order of drawing shows where a table
 * or a running head that happens to leave the gutter free ends, and the columns begin.
 */
function drawnInTurn(rows: Row[], isFirst: (phrase: Phrase) => boolean, pivot: Phrase): Row[] {
  const at = rows.findIndex(({ phrases }) => phrases.includes(pivot));
  const later = rows.flatMap(({ phrases }) => phrases).filter((phrase) => !isFirst(phrase) && phrase.y <= pivot.y + 20);
  const second = Math.min(...later.map(({ order }) => (order > pivot.order ? order : Infinity)));
  const start = rows.findLastIndex(
    ({ phrases }, index) => index <= at && phrases.some((phrase) => !isFirst(phrase) && phrase.order < pivot.order),
  );
  const lastOfSecond = Math.max(second, median(later.map(({ order }) => order)));
  const end = rows.findIndex(
    ({ phrases }, index) => index > at && phrases.some((phrase) => isFirst(phrase) && phrase.order > lastOfSecond),
  );
  return rows.slice(start + 1, end < 0 ? undefined : end);
}

function partAt(
  stretch: Row[],
  gutter: number,
  all: Row[],
  flowing: Set<Phrase>,
  leftward: boolean,
): Parting | undefined {
  const isLeft = ({ x1 }: Phrase): boolean => x1 <= gutter;
  const sidesOf = (rows: Row[]): [Phrase[], Phrase[]] => {
    const phrases = rows.flatMap((row) => row.phrases);
    return [phrases.filter(isLeft), phrases.filter((phrase) => !isLeft(phrase))];
  };
  const proseIn = (side: Phrase[]): Phrase[] => side.filter((phrase) => flowing.has(phrase));
  const whole = sidesOf(stretch);
  if (whole.some((side) => side.length === 0)) return undefined;
  const isAllProse = whole.every((side) => side.length > 5 && proseIn(side).length > 0.75 * side.length);
  const first = whole[leftward ? 1 : 0];
  const pivots = proseIn(first).length > 0 ? proseIn(first) : first;
  const pivot = pivots[pivots.length >> 1] as Phrase;
  const rows = isAllProse ? stretch : drawnInTurn(stretch, (phrase) => isLeft(phrase) !== leftward, pivot);
  const sides = sidesOf(rows);
  const [fewer = 0, more = 0] = sides.map((side) => proseIn(side).length).sort((a, b) => a - b);
  // What is cut out of a longer stretch may be one tall row of a table.
  if (more < (rows.length < stretch.length / 2 ? 6 : 3) || sides.some((side) => side.length === 0)) return undefined;
  const level = sides[1].filter(({ y }) => sides[0].some((other) => Math.abs(other.y - y) < 0.5));
  const isOffset = Math.min(...sides.map((side) => side.length)) > Math.max(2, 2 * level.length);
  if (fewer === 0 && !isOffset) return undefined;
  const outside = (from: number, to?: number): Phrase[] => all.slice(from, to).flatMap(({ phrases }) => phrases);
  const start = all.indexOf(rows[0] as Row);
  const parts = [outside(0, start), ...(leftward ? sides.reverse() : sides), outside(start + rows.length)];
  return { parts, weight: fewer + more };
}

/** The page's blocks in the order of reading, each as its rows. */
export function blocksOf(phrases: Phrase[], leftward: boolean, depth = 0): Row[][] {
  const rows = rowsOf(phrases);
  const flowing = new Set(phrases.filter(flows));
  let best: Parting | undefined;
  for (const gutter of depth < deepest && flowing.size > 2 ? guttersOf([...flowing]) : []) {
    const isClear = ({ phrases }: Row): boolean => phrases.every(({ x0, x1 }) => x1 <= gutter || x0 >= gutter);
    for (const stretch of stretches(rows, (row, [first]) => isClear(row) && isClear(first as Row))) {
      const parting = stretch.length > 2 ? partAt(stretch, gutter, rows, flowing, leftward) : undefined;
      if (parting && parting.weight > (best?.weight ?? 0)) best = parting;
    }
  }
  return best ? best.parts.flatMap((part) => blocksOf(part, leftward, depth + 1)) : [rows];
}
