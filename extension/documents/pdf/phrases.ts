// Joins runs that stand side by side into phrases, in whatever order they were drawn, and phrases into rows.
import { isFigure, isUnspaced } from './characters.ts';
import { leastSpace, widestSpace } from './runs.ts';
import {
  type Box,
  type Finder,
  finderOf,
  type Glyph,
  middle,
  overlap,
  type Phrase,
  type Row,
  type Run,
  stretches,
  waist,
} from './shapes.ts';
import { spelt } from './spelling.ts';

/** A phrase that may still grow to the right. Its base is the latest run that is neither raised nor lowered. */
interface Growing {
  runs: Run[];
  base: Run;
  x1: number;
}

const firstOf = ({ glyphs }: Run): Glyph => glyphs[0] as Glyph;
const lastOf = ({ glyphs }: Run): Glyph => glyphs.at(-1) as Glyph;

function scriptOf(run: Run, base: Run, gap: number): Glyph['script'] {
  const [rise, share] = [(base.y - run.y) / base.size, run.size / base.size];
  if (share < 0.4 || share > 1.02 || gap > (share < 0.92 ? 0.4 : 0.1) * base.size) return undefined;
  const least = share < 0.92 ? 0.08 : 0.2;
  if (rise > least + 0.05 && rise < 0.7) return 'raised';
  return -rise > least && -rise < 0.55 ? 'lowered' : undefined;
}

/** Word processors put a quarter of an em between Chinese and a number or a Latin word, and draw no space. */
function isScriptChange(before: Glyph, after: Glyph): boolean {
  const gap = (after.x0 - before.x1) / after.size;
  return isUnspaced(after.text) ? isUnspaced(before.text) || gap > 0.22 : isUnspaced(before.text) && gap > 0.22;
}

/** The runs that may start a cell, as they do not simply follow the word that was drawn before. */
function openersOf(runs: Run[]): Set<Run> {
  const opens = (run: Run, at: number): boolean => {
    const before = runs[at - 1];
    const gap = before && Math.abs(before.y - run.y) < 0.7 * run.size ? (run.x0 - before.x1) / run.size : Infinity;
    if (!before || Math.abs(gap) > 0.5) return true;
    return gap >= leastSpace && !firstOf(run).spaced && !isScriptChange(lastOf(before), firstOf(run));
  };
  return new Set(runs.filter(opens));
}

/** Tells whether a gap that could be a space is the edge of a cell: it has a rule in it, or runs through other rows. */
function edgeTest(runs: Run[], upright: Box[]): (before: Run, after: Run) => boolean {
  const [near, openers] = [finderOf(runs), openersOf(runs)];
  const ruleAt = finderOf(upright.map((rule) => ({ rule, y: middle(rule) })));
  return (before, after) => {
    const { y, size } = after;
    const gap = after.x0 - before.x1;
    if (gap < 0.05 * size) return false;
    if (ruleAt(before.x1, after.x0).some(({ rule }) => rule.y0 < waist(after) && waist(after) < rule.y1)) return true;
    if (gap < leastSpace * size || (firstOf(after).spaced && !openers.has(after))) return false;
    const x = after.x0 - Math.min(gap / 2, leastSpace * size);
    const steps = Math.min(Math.abs(after.order - lastOf(before).order), Math.abs(before.order - lastOf(after).order));
    // Other text was drawn between the two.
    let votes = steps > 3 && gap > 0.3 * size ? 1 : 0;
    for (const other of near(y - 4 * size, y + 4 * size)) {
      if (Math.abs(other.y - y) < 0.5 * size) continue;
      const offset = Math.min(
        ...[other.x0 - after.x0, other.x1 - after.x1, middle(other) - middle(after)].map(Math.abs),
      );
      if (other.x0 < x && x < other.x1) votes--;
      else if (offset < 0.4 && openers.has(other)) votes++;
    }
    return votes > 0;
  };
}

function phraseOf({ runs, base, x1 }: Growing): Phrase {
  const glyphs = runs.length === 1 ? base.glyphs : runs.flatMap((run) => run.glyphs);
  let [order, lastOrder, size] = [Infinity, 0, Infinity];
  for (const run of runs) {
    order = Math.min(order, run.order);
    lastOrder = Math.max(lastOrder, lastOf(run).order);
    if (!firstOf(run).script) size = Math.min(size, run.size);
  }
  return { text: spelt(glyphs), x0: (runs[0] as Run).x0, x1, y: base.y, size, order, lastOrder };
}

/** How a run would go on from a phrase, if it does. A footnote starts with its mark, which the run then stands under. */
function fit(phrase: Growing, run: Run): { script?: Glyph['script']; leads?: Glyph['script'] } | undefined {
  const { base, runs, x1 } = phrase;
  const [gap, size] = [run.x0 - x1, Math.max(run.size, base.size)];
  if (Math.abs(run.y - base.y) > 0.7 * size || gap > widestSpace * Math.min(size, 1.5 * run.size)) return undefined;
  const last = runs.at(-1) as Run;
  const script = scriptOf(run, base, gap);
  // Chinese punctuation is half empty, and an exponent may stand over an index.
  const isSqueezed = isUnspaced(lastOf(last).text) || isUnspaced(firstOf(run).text) || (script && last !== base);
  if (gap < (isSqueezed ? -0.6 : -0.3) * size) return undefined;
  if (script) return { script };
  const leads = runs.length === 1 && base.glyphs.length < 5 ? scriptOf(base, run, gap) : undefined;
  if (leads) return { leads };
  return Math.abs(run.y - base.y) < 0.3 * Math.min(run.size, base.size) ? {} : undefined;
}

export function phrasesOf(runs: Run[], upright: Box[]): Phrase[] {
  const isEdge = edgeTest(runs, upright);
  const near: Finder<Run> = finderOf(runs);
  const all: Growing[] = [];
  const endedBy = new Map<Run, Growing>();
  for (const run of runs.toSorted((a, b) => a.x0 - b.x0)) {
    const [joined] = near(run.y - 1.8 * run.size, run.y + 1.8 * run.size)
      .flatMap((last) => {
        const phrase = last.x0 <= run.x0 && run.x0 - last.x1 < 2 * run.size && endedBy.get(last);
        const how = phrase && fit(phrase, run);
        return how && !isEdge(last, run) ? [{ phrase, last, ...how }] : [];
      })
      .sort((a, b) => Math.abs(a.phrase.base.y - run.y) - Math.abs(b.phrase.base.y - run.y));
    const phrase = joined?.phrase ?? { runs: [], base: run, x1: run.x1 };
    if (joined) endedBy.delete(joined.last);
    else all.push(phrase);
    if (joined?.leads) for (const glyph of phrase.base.glyphs) glyph.script = joined.leads;
    if (joined?.script) for (const glyph of run.glyphs) glyph.script = joined.script;
    else phrase.base = run;
    phrase.runs.push(run);
    phrase.x1 = Math.max(phrase.x1, run.x1);
    endedBy.set(run, phrase);
  }
  return all.map(phraseOf);
}

export function rowsOf(phrases: Phrase[]): Row[] {
  const isBeside = (phrase: Phrase, row: Phrase[]): boolean => {
    const first = row[0] as Phrase;
    const drop = (phrase.y - first.y) / Math.min(phrase.size, first.size);
    if (phrase.lines || first.lines) return false;
    return drop < 0.1 || (drop < 0.45 && row.every((other) => overlap(other, phrase) < 1));
  };
  const fromTop = phrases.toSorted((a, b) => a.y - b.y);
  return stretches(fromTop, isBeside).map((row) => {
    const { y, size } = row[0] as Phrase;
    return { y, size, phrases: row.sort((a, b) => a.x0 - b.x0) };
  });
}

function merged(parts: Phrase[], between: string): Phrase {
  const [first, last] = [parts[0] as Phrase, parts.at(-1) as Phrase];
  if (first === last) return first;
  return { ...last, x0: first.x0, order: first.order, text: parts.map(({ text }) => text).join(between) };
}

/** A line of prose that was stretched to fill its column has words that are evenly far apart. */
function isJustified(phrases: Phrase[]): boolean {
  const gaps = phrases.slice(1).map((phrase, at) => (phrase.x0 - (phrases[at] as Phrase).x1) / phrase.size);
  const words = phrases.filter(({ text }) => /^\p{Ll}\S*$/u.test(text));
  const isEven = gaps.every((gap) => gap < 4 && Math.abs(gap - (gaps[0] as number)) < 0.12);
  return gaps.length > 1 && isEven && words.length > phrases.length / 2;
}

/** Mends what a wide gap has parted: a stretched line, and an amount whose currency stands at the cell's other end. */
export function mended(row: Row): Row {
  if (row.phrases.length < 2) return row;
  if (isJustified(row.phrases)) return { ...row, phrases: [merged(row.phrases, ' ')] };
  const isNextWord = (phrase: Phrase, words: Phrase[]): boolean => {
    const { x1, lastOrder } = words.at(-1) as Phrase;
    const followsSpace = phrase.order === lastOrder + 2;
    return followsSpace && phrase.x0 - x1 < 1.1 * phrase.size && /^\p{Ll}/u.test(phrase.text);
  };
  const phrases = stretches(row.phrases, isNextWord).map((words) => merged(words, ' '));
  const isAmount = ({ text }: Phrase, [sign, other]: Phrase[]): boolean =>
    !other && /^[-−(]?[$£¥￥]$/.test(sign?.text ?? '') && (isFigure(text) || /^[-–—]$/.test(text));
  return { ...row, phrases: stretches(phrases, isAmount).map((parts) => merged(parts, '')) };
}
