// One page, from what is drawn on it to its lines in the order of reading.
import type { Overlay } from './annotations.ts';
import { isUnspaced } from './characters.ts';
import { blocksOf } from './columns.ts';
import { joinedRules, withGrids } from './grids.ts';
import type { Ink } from './ink.ts';
import { phrasesOf } from './phrases.ts';
import { runsOf, strike } from './runs.ts';
import {
  type Box,
  covers,
  type Finder,
  finderOf,
  type Glyph,
  height,
  holds,
  type Line,
  middle,
  midHeight,
  type Phrase,
  type Placed,
  type Run,
  stretches,
  type Turn,
  turned,
  waist,
  width,
} from './shapes.ts';
import { runsLeftward } from './spelling.ts';
import { type Earlier, linesOf } from './tables.ts';
import { drawnTicks } from './ticks.ts';

const entrySize = 10;
const longestAnchor = 60;
const leastVertical = 4;

/** Chrome writes vertical Chinese and Japanese as upright glyphs, one under the other. They join the downward writing. */
function withVerticalLines([level, downward, ...others]: Ink['writing']): Ink['writing'] {
  const isUnder = (glyph: Glyph, line: Glyph[]): boolean => {
    const { x0, y, size, text } = line[line.length - 1] as Glyph;
    const drop = (glyph.y - y) / size;
    return (
      drop > 0.3 && drop < 1.7 && Math.abs(glyph.x0 - x0) < 0.7 * size && isUnspaced(text) && isUnspaced(glyph.text)
    );
  };
  const isVertical = (line: Glyph[]): boolean =>
    line.length >= leastVertical &&
    (line.at(-1) as Glyph).y - (line[0] as Glyph).y < 1.1 * line.length * (line[0] as Glyph).size;
  if (!level.some((glyph, at) => at > 0 && glyph.y !== level[at - 1]?.y && isUnder(glyph, level.slice(at - 1, at)))) {
    return [level, downward, ...others];
  }
  const lines = stretches(level, isUnder);
  const moved = lines.filter(isVertical).flatMap((line) => {
    const { x0, y, size } = line[0] as Glyph;
    return line.map((glyph, at) => ({
      ...glyph,
      x0: y + (at - 0.9) * size,
      x1: y + (at + 0.1) * size,
      y: -x0 - 0.15 * size,
    }));
  });
  return [lines.filter((line) => !isVertical(line)).flat(), [...downward, ...moved], ...others];
}

function nearest<Item extends Placed>(items: Item[], box: Box): Item | undefined {
  const distance = (item: Item): number =>
    Math.max(item.x0 - box.x1, box.x0 - item.x1, 0) / 20 + Math.abs(waist(item) - midHeight(box));
  return items.reduce<Item | undefined>(
    (best, item) => (best && distance(best) <= distance(item) ? best : item),
    undefined,
  );
}

/** It goes on the line of its label, if it has one. */
function entryAt(box: Box, text: string, near: Finder<Phrase>): Phrase {
  const label = nearest(near(box.y0, box.y1 + 3), box);
  const order = (label ?? near(box.y0 - 100, box.y0).at(-1))?.lastOrder ?? 0;
  const y = label?.y ?? Math.min(midHeight(box) + 3, box.y0 + 2 * entrySize);
  return { text, x0: box.x0, x1: box.x1, y, size: label?.size ?? entrySize, order, lastOrder: order };
}

/** The phrases of one direction of writing, and the rules that are left once strike-outs are taken away. */
function writtenIn(
  glyphs: Glyph[],
  turn: Turn,
  ink: Ink,
  { marks, tickFields }: Overlay,
  isMain: boolean,
): { phrases: Phrase[]; level: Box[]; upright: Box[] } {
  const runs = runsOf(glyphs);
  const near: Finder<Run> = finderOf(runs);
  const drawn = ink.rules.map((rule) => turned(rule, turn));
  const { level, upright } = joinedRules({
    level: drawn.filter((rule) => width(rule) > height(rule)),
    upright: drawn.filter((rule) => width(rule) <= height(rule)),
  });
  for (const { box, mark } of marks) {
    const area = turned(box, turn);
    const under = near(area.y0, area.y1 + height(area)).flatMap((run) => run.glyphs);
    for (const glyph of under) if (covers(area, glyph)) Object.assign(glyph, mark);
  }
  const isUnderField = (shape: Box): boolean => tickFields.some((box) => holds(box, middle(shape), midHeight(shape)));
  const ticks = isMain
    ? drawnTicks(
        ink.small.filter((shape) => !isUnderField(shape)).map((shape) => ({ ...shape, ...turned(shape, turn) })),
        near,
      )
    : [];
  const others = level.filter((rule) => !strike(rule, near));
  return { phrases: phrasesOf([...runs, ...ticks], upright), level: others, upright };
}

/** Narrow columns often have their headings on end, side by side from one line. Returns them as they stand in the table. */
function headsOnEnd(phrases: Phrase[], turn: Turn): Map<Phrase, Phrase> {
  const footOf = (phrase: Phrase): number => (turn === 3 ? -phrase.x0 : phrase.x1);
  const isHead = (phrase: Phrase): boolean =>
    width(phrase) < 15 * phrase.size &&
    phrases.some(
      (other) => Math.abs(other.y - phrase.y) > 1.3 * phrase.size && Math.abs(footOf(other) - footOf(phrase)) < 1,
    );
  return new Map(
    (turn % 2 === 1 && phrases.length < 100 ? phrases.filter(isHead) : []).map((phrase) => {
      const x = turn === 3 ? waist(phrase) : -waist(phrase);
      return [phrase, { ...phrase, x0: x - phrase.size / 2, x1: x + phrase.size / 2, y: footOf(phrase) - 1 }];
    }),
  );
}

export function pageLines(ink: Ink, overlay: Overlay, earlier: Earlier): Line[] {
  const [main, ...others] = withVerticalLines(ink.writing)
    .map((glyphs, turn) => ({ glyphs, turn: turn as Turn }))
    .sort((a, b) => b.glyphs.length - a.glyphs.length)
    .filter(({ glyphs }, at) => at === 0 || glyphs.length > 0)
    .map(({ glyphs, turn }, at) => ({ turn, ...writtenIn(glyphs, turn, ink, overlay, at === 0) }));
  if (!main) return [];
  const notes = overlay.notes.map(({ box, word }) => {
    const beside = nearest(main.phrases, turned(box, main.turn))?.text ?? '';
    return word(beside.replace(/\[(.*?)]\(\S*\)/g, '$1').slice(0, longestAnchor));
  });
  const near = finderOf(main.phrases);
  for (const { box, text } of overlay.entries) main.phrases.push(entryAt(turned(box, main.turn), text, near));
  for (const other of others) {
    const heads = headsOnEnd(other.phrases, ((other.turn - main.turn) & 3) as Turn);
    main.phrases.push(...heads.values());
    other.phrases = other.phrases.filter((phrase) => !heads.has(phrase));
  }
  const lines = [main, ...others].flatMap(({ phrases, ...rules }) => {
    const leftward = runsLeftward(phrases.map(({ text }) => text).join(''));
    return blocksOf(withGrids(phrases, rules), leftward).flatMap((block) => linesOf(block, rules.level, earlier));
  });
  return [...lines, ...[ink.slanted.trim(), ...notes].filter(Boolean).map((text) => ({ text, size: 0 }))];
}
