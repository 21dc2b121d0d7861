// Boxes and ticks that are drawn with lines, as those of a printed web form are.
import type { Drawing } from './paths.ts';
import {
  type Box,
  covers,
  type Finder,
  type Glyph,
  height,
  holds,
  middle,
  midHeight,
  type Run,
  width,
} from './shapes.ts';

const leastSide = 6;
/** In ems: how far a box's label may be from it. */
const reach = 3;

const isSquare = (box: Box): boolean => width(box) >= leastSide && Math.abs(width(box) - height(box)) < 1;
const isInside = (mark: Box, box: Box): boolean =>
  width(mark) < 0.95 * width(box) - 1 && holds(box, mark.x0, mark.y0) && holds(box, mark.x1, mark.y1);

export function drawnTicks(small: Drawing['small'], near: Finder<Run>): Run[] {
  const found: Box[] = [];
  return small
    .toSorted((a, b) => width(b) - width(a) || Number(b.isOutline) - Number(a.isOutline))
    .flatMap((shape): Run[] => {
      if (found.some((box) => holds(box, middle(shape), midHeight(shape)))) return [];
      const beside = near(midHeight(shape), shape.y1 + 4);
      const distance = (run: Run): number => Math.max(run.x0 - shape.x1, shape.x0 - run.x1);
      const [label] = beside.toSorted((a, b) => distance(a) - distance(b));
      if (!label || beside.some((run) => run.glyphs.some((glyph) => covers(shape, glyph)))) return [];
      const marks = isSquare(shape) ? small.filter((mark) => isInside(mark, shape)) : [];
      const isLabelled = distance(label) < reach * label.size;
      const isBox = isSquare(shape) && isLabelled && small.some((other) => other.isOutline && isSame(other, shape));
      const isTicked = marks.some((mark) => mark.isTick || (isBox && !mark.isOutline));
      if (!isTicked && !isBox && !shape.isTick) return [];
      found.push(shape);
      const text = isTicked ? '☒' : isBox ? '☐' : '✓';
      const place = { x0: shape.x0, x1: shape.x1, y: label.y, size: label.size, order: label.order - 0.5 };
      const glyph: Glyph = { ...place, text, spaced: true, fresh: true };
      return [{ ...place, glyphs: [glyph] }];
    });
}

function isSame(a: Box, b: Box): boolean {
  return Math.abs(a.x0 - b.x0) < 1.5 && Math.abs(a.y0 - b.y0) < 1.5 && Math.abs(width(a) - width(b)) < 2;
}
