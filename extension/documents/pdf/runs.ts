// From glyphs in the order of drawing to runs, less what only decorates them.
import { accented } from './characters.ts';
import {
  type Box,
  type Finder,
  finderOf,
  type Glyph,
  middle,
  midHeight,
  overlap,
  type Run,
  spanOf,
  stretches,
  width,
} from './shapes.ts';

/** In ems: the least gap that can be a space, and the least that always parts two phrases. */
export const leastSpace = 0.12;
export const widestSpace = 0.8;
const leastLeader = 5;

function runOf(glyphs: Glyph[]): Run {
  const { x0, y, size, order } = glyphs[0] as Glyph;
  return { x0, x1: (glyphs.at(-1) as Glyph).x1, y, size, order, glyphs };
}

/** A mark over or under a letter becomes part of it. Text that runs leftwards has the mark drawn first. */
function withMarksJoined(glyphs: Glyph[]): Glyph[] {
  const kept: Glyph[] = [];
  let waiting = '';
  for (const glyph of glyphs) {
    const last = kept.at(-1);
    if (width(glyph) < 0.05 * glyph.size && /^\p{M}+$/u.test(glyph.text)) {
      if (!last || /[\u0590-\u06ff]/.test(glyph.text)) waiting += glyph.text;
      else last.text += glyph.text;
      continue;
    }
    const text = last && overlap(last, glyph) > 0.2 * glyph.size && accented(last.text, glyph.text);
    if (text) kept.pop();
    glyph.text = (text || glyph.text) + waiting;
    waiting = '';
    kept.push(glyph);
  }
  return kept;
}

/** The dots that lead the eye from a label to its figure are a gap. */
function withoutLeaders(glyphs: Glyph[]): Glyph[] {
  const kept: Glyph[] = [];
  let dots = 0;
  for (const [at, glyph] of glyphs.entries()) {
    kept.push(glyph);
    if (glyph.text !== '.') continue;
    dots++;
    const next = glyphs[at + 1];
    const isNear = next?.y === glyph.y && next.x0 > middle(glyph) && next.x0 < glyph.x1 + glyph.size;
    const figure = glyphs[at + 2];
    const isPoint = next?.spaced && figure && !figure.spaced && figure.x0 - next.x1 < 0.1 && /\d/.test(figure.text);
    if (isNear && next.text === '.' && !isPoint) continue;
    if (dots >= leastLeader) kept.length -= dots;
    dots = 0;
  }
  return kept;
}

function goesOn(glyph: Glyph, run: Glyph[]): boolean {
  const last = run[run.length - 1] as Glyph;
  const { size } = glyph;
  const gap = (glyph.x0 - last.x1) / size;
  const isLevel = Math.abs(glyph.y - last.y) < 0.08 * size && Math.abs(size - last.size) < 0.05 * size;
  return isLevel && gap > -0.15 && gap < (glyph.fresh ? leastSpace : 0.5);
}

const repeats = (a: Glyph, b: Glyph): boolean =>
  a.text === b.text && Math.abs(a.x0 - b.x0) <= Math.min(0.45 * width(a), 0.2 * a.size);

/** Bold type and shadows are often made by drawing the same text again, a little to the side. */
function withoutOverprint(runs: Run[]): Run[] {
  const near = finderOf(runs);
  return runs.flatMap((run) => {
    let { glyphs } = run;
    for (const other of near(run.y - 0.15 * run.size, run.y + 0.15 * run.size)) {
      if (other.order >= run.order || overlap(run, other) <= 0 || glyphs.length === 0) continue;
      const left = glyphs.filter((glyph) => !other.glyphs.some((under) => repeats(glyph, under)));
      const shared = glyphs.filter((glyph) => middle(glyph) > other.x0 && middle(glyph) < other.x1);
      // Two different texts on top of each other may have a letter in common.
      if (glyphs.length - left.length >= shared.length) glyphs = left;
    }
    if (glyphs === run.glyphs) return [run];
    return glyphs.length > 0 ? [runOf(glyphs)] : [];
  });
}

export function runsOf(glyphs: Glyph[]): Run[] {
  return withoutOverprint(stretches(withoutLeaders(withMarksJoined(glyphs)), goesOn).map(runOf));
}

/** Marks the glyphs that a level rule goes through, and reports whether it is such a rule. */
export function strike(rule: Box, near: Finder<Run>): boolean {
  const y = midHeight(rule);
  const crossed = near(y + 0.5, y + 30)
    .filter((run) => run.y - y > 0.15 * run.size && run.y - y < 0.52 * run.size && overlap(run, rule) > 0)
    .flatMap((run) => run.glyphs.filter((glyph) => middle(glyph) > rule.x0 && middle(glyph) < rule.x1));
  // A chart's or a table's line goes on far beyond any text that it happens to cross.
  if (crossed.length === 0 || width(spanOf(crossed)) < 0.7 * width(rule)) return false;
  for (const glyph of crossed) glyph.struck = true;
  return true;
}
