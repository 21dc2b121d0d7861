// What a page's lines and curves mean for its text: rules, boxes to tick, and ticks.
import { type Box, boxAround, height, width } from './shapes.ts';

export type Matrix = [number, number, number, number, number, number];
type Point = [x: number, y: number];

export interface Drawing {
  /** Thin boxes, level or upright. */
  rules: Box[];
  /** Shapes of about a letter's size. */
  small: Array<Box & { isOutline: boolean; isTick: boolean }>;
  curves: number;
  isBlank: boolean;
}

const thickestRule = 3;
const largestSmall = 18;
/** A map has more of both, and no use for them. */
const mostRules = 20_000;
const mostSmall = 2000;

/** How many numbers follow each of PDF.js's codes for move, line, curve, quadratic curve and close. */
const operands = [2, 2, 6, 4, 0];

function outlinesOf(path: ArrayLike<number>, [a, b, c, d, e, f]: Matrix): Array<{ points: Point[]; curves: number }> {
  const outlines: Array<{ points: Point[]; curves: number }> = [];
  for (let at = 0; at < path.length; ) {
    const code = path[at] as number;
    at += 1 + (operands[code] ?? 0);
    if (code === 0) outlines.push({ points: [], curves: 0 });
    const outline = outlines.at(-1);
    if (!outline) continue;
    const [x, y] = [path[at - 2] as number, path[at - 1] as number];
    outline.points.push(code === 4 ? (outline.points[0] as Point) : [a * x + c * y + e, b * x + d * y + f]);
    if (code === 2 || code === 3) outline.curves++;
  }
  return outlines;
}

function boundsOf(points: Point[]): Box {
  const box = { x0: Infinity, x1: -Infinity, y0: Infinity, y1: -Infinity };
  for (const [x, y] of points) {
    box.x0 = Math.min(box.x0, x);
    box.x1 = Math.max(box.x1, x);
    box.y0 = Math.min(box.y0, y);
    box.y1 = Math.max(box.y1, y);
  }
  return box;
}

const isRule = (box: Box, thickest: number): boolean =>
  Math.min(width(box), height(box)) <= thickest && Math.max(width(box), height(box)) > thickestRule;

/** A short stroke down, and a longer one up. */
function isTick(points: Point[]): boolean {
  if (points.length !== 3) return false;
  const [left, low, right] = points.toSorted((a, b) => a[0] - b[0]) as [Point, Point, Point];
  return low === points[1] && low[1] > left[1] + 1 && right[1] < left[1] - 1 && low[0] > left[0] + 1;
}

export function addPath(
  drawing: Drawing,
  path: ArrayLike<number>,
  matrix: Matrix,
  { isStroked, isWhite }: { isStroked: boolean; isWhite: boolean },
): void {
  // White on white is a background, though on a coloured box it can be a tick.
  const isSeen = isStroked || !isWhite;
  drawing.isBlank &&= !isSeen;
  for (const { points, curves } of outlinesOf(path, matrix)) {
    const box = boundsOf(points);
    const [shorter, longer] = [Math.min(width(box), height(box)), Math.max(width(box), height(box))];
    drawing.curves += curves;
    if (shorter > 2 && longer <= largestSmall && longer < 3 * shorter) {
      const isOutline = isStroked && points.length > 4;
      if (drawing.small.length < mostSmall) drawing.small.push({ ...box, isOutline, isTick: isTick(points) });
    } else if (!isSeen || drawing.rules.length >= mostRules) {
    } else if (isRule(box, thickestRule)) {
      drawing.rules.push(box);
    } else if (isStroked) {
      const sides = points.slice(1).map((point, at) => boxAround(...point, ...(points[at] as Point)));
      for (const side of sides) if (isRule(side, 0.5)) drawing.rules.push(side);
    }
  }
}
