// Tells what a page shows that its text does not hold.
import { unknown } from './characters.ts';
import type { Ink } from './ink.ts';
import { type Box, height, holds, middle, overlap, turned, waist, width } from './shapes.ts';

/** Shares of the page: a smaller picture is a logo, and a larger one may be all that the page says. */
const leastPicture = 0.08;
const leastScan = 0.4;
/** In glyphs: a page number, and a stamp or a scanner's running head. */
const mostNumber = 30;
const mostStamp = 250;
/** Letters that were turned into outlines have some ten curves each. */
const leastOutlined = 500;

const shareOf = (box: Box, paper: Box): number =>
  (Math.max(overlap(box, paper), 0) * Math.max(overlap(turned(box, 1), turned(paper, 1)), 0)) /
  (width(paper) * height(paper));

export function isScan({ writing, pictures, paper, recognised, curves, isBlank, slanted }: Ink): boolean {
  const count = writing.reduce((sum, glyphs) => sum + glyphs.length, 0);
  // A font need not say which characters its glyphs are.
  const unknowns = writing.reduce((sum, glyphs) => sum + glyphs.filter(({ text }) => text === unknown).length, 0);
  if (unknowns > 0.3 * count) return true;
  if (recognised > mostNumber || count > mostStamp) return false;
  // A scanner may cut a page into strips.
  const pictured = pictures.reduce((sum, box) => sum + shareOf(box, paper), 0);
  if (count === 0 && !slanted) return pictured > 0.001 || !isBlank;
  return pictured > (count > mostNumber ? leastScan : leastPicture) || (count <= mostNumber && curves > leastOutlined);
}

/** Those that are large, and no background to text. */
export function unreadPictures({ pictures, paper, writing }: Ink): Box[] {
  const isBackground = (box: Box): boolean =>
    writing[0].filter((glyph) => holds(box, middle(glyph), waist(glyph))).length > mostNumber;
  return pictures.filter((box) => shareOf(box, paper) > leastPicture && !isBackground(box));
}
