// Tables whose cells are ruled.
import { isFigure } from './characters.ts';
import { mended, rowsOf } from './phrases.ts';
import { cellsOf, isOneRecord, recordsOf, type Tier, tableLines } from './records.ts';
import {
  type Box,
  covers,
  firstPast,
  middle,
  midHeight,
  type Phrase,
  type Rules,
  spanOf,
  stretches,
  turned,
  waist,
} from './shapes.ts';

/** How far apart, in points, the parts of one rule may be. It takes in double rules, and the gaps in a web page's. */
const slack = 3;
/** More rules than these, once joined, are a drawing. */
const mostRules = 1500;

/** Many writers draw a level rule in parts, one for each cell. */
function joinedLevel(rules: Box[]): Box[] {
  const fromTop = rules.toSorted((a, b) => midHeight(a) - midHeight(b));
  return stretches(fromTop, (rule, [first]) => midHeight(rule) - midHeight(first as Box) <= slack).flatMap((line) => {
    const y = midHeight(line[0] as Box);
    const joined: Box[] = [];
    for (const { x0, x1 } of line.sort((a, b) => a.x0 - b.x0)) {
      const last = joined.at(-1);
      if (last && x0 <= last.x1 + slack) last.x1 = Math.max(last.x1, x1);
      else joined.push({ x0, x1, y0: y, y1: y });
    }
    return joined;
  });
}

export function joinedRules({ level, upright }: Rules): Rules {
  const laidFlat = upright.map((rule) => turned(rule, 1));
  return { level: joinedLevel(level), upright: joinedLevel(laidFlat).map((rule) => turned(rule, 3)) };
}

const meet = (level: Box, upright: Box): boolean =>
  Math.max(level.x0 - upright.x0, upright.x0 - level.x1, upright.y0 - level.y0, level.y0 - upright.y1) <= slack;

/** The sets of rules that cross each other. */
function gridsOf({ level, upright }: Rules): Rules[] {
  let grids: Rules[] = [];
  if (level.length + upright.length > mostRules) return grids;
  for (const rule of upright) {
    const crossed = new Set(level.filter((other) => meet(other, rule)));
    const touched = grids.filter((grid) => grid.level.some((other) => crossed.has(other)));
    grids = grids.filter((grid) => !touched.includes(grid));
    grids.push({
      level: [...new Set([...crossed, ...touched.flatMap((grid) => grid.level)])],
      upright: [rule, ...touched.flatMap((grid) => grid.upright)],
    });
  }
  return grids.filter((grid) => grid.level.length > 1);
}

/** The distinct places of some rules, with the table's outer edges, which need not be drawn. */
function edgesOf(places: number[]): number[] {
  const sorted = places.toSorted((a, b) => a - b);
  return stretches(sorted, (place, [first = 0]) => place - first <= 2 * slack).map(([first = 0]) => first);
}

const slotOf = (edges: number[], place: number): number =>
  Math.min(Math.max(firstPast(edges, (edge) => edge > place + 1) - 1, 0), edges.length - 2);

/** A label in a cell that is merged down over several records belongs to each of them. A figure is given once. */
function spreadMerged(
  records: Array<{ band: number; cells: string[] }>,
  isRuled: (band: number, column: number) => boolean,
): void {
  for (const column of records[0]?.cells.keys() ?? []) {
    const isOpen = ({ band }: { band: number }, above: Array<{ band: number }>): boolean =>
      band === (above.at(-1)?.band ?? 0) + 1 && !isRuled(band, column);
    for (const merged of stretches(records, isOpen)) {
      const [label, other] = merged.map(({ cells }) => cells[column]).filter(Boolean);
      if (label && !other && !isFigure(label)) for (const { cells } of merged) cells[column] = label;
    }
  }
}

function tableIn({ level, upright }: Rules, box: Box, phrases: Phrase[]): string[][] | undefined {
  const xs = edgesOf([box.x0, box.x1, ...upright.map(middle)]);
  const ys = edgesOf([box.y0, box.y1, ...level.map(midHeight)]);
  if (xs.length < 3 || ys.length < 3) return undefined;
  const tiers = rowsOf(phrases).map((row): Tier => {
    const walls = upright.filter(({ y0, y1 }) => y0 < row.y && row.y - row.size < y1).map(middle);
    // A cell that is merged across starts at the nearest rule that this row has.
    const columnOf = ({ x0, size }: Phrase): number =>
      slotOf(xs, Math.max(box.x0, ...walls.filter((x) => x < x0 + size / 4)));
    return { ...row, cells: Map.groupBy(mended(row).phrases, columnOf) };
  });
  const cells = tiers.flatMap((tier) => [...tier.cells.values()]);
  const crowded = cells.filter((cell) => cell.length > 1 && cell.slice(1).some(({ text }) => isFigure(text)));
  // Then the rules are frames around groups of columns, or there is a drawing with a few labels.
  if (crowded.length > 0.05 * cells.length || !tiers.some((tier) => tier.cells.size > 1)) return undefined;
  const records = [...Map.groupBy(tiers, (tier) => slotOf(ys, tier.y - 0.3 * tier.size - 1))].flatMap(([band, lines]) =>
    (isOneRecord(lines) ? [lines] : recordsOf(lines)).map((record) => ({
      band,
      cells: cellsOf(record, xs.length - 1),
    })),
  );
  spreadMerged(records, (band, column) => {
    const [x, y] = [((xs[column] ?? 0) + (xs[column + 1] ?? 0)) / 2, ys[band] ?? 0];
    return level.some((rule) => Math.abs(rule.y0 - y) <= 2 * slack && rule.x0 < x && x < rule.x1);
  });
  return records.map(({ cells }) => cells);
}

/** Puts one phrase, which holds the table's lines, in the place of those in each ruled table. */
export function withGrids(phrases: Phrase[], rules: Rules): Phrase[] {
  const framed = gridsOf(rules).map((grid) => {
    const all = [...grid.level, ...grid.upright];
    const box = { ...spanOf(all), y0: Math.min(...all.map(({ y0 }) => y0)), y1: Math.max(...all.map(({ y1 }) => y1)) };
    return { grid, box };
  });
  let left = phrases;
  for (const { grid, box } of framed.sort((a, b) => a.box.y1 - a.box.y0 - (b.box.y1 - b.box.y0))) {
    const inside = new Set(left.filter((phrase) => covers(box, phrase)));
    const [first] = inside;
    // What holds a table is a frame.
    const table = first && ![...inside].some(({ lines }) => lines) && tableIn(grid, box, [...inside]);
    if (!table) continue;
    const whole = { ...first, x0: box.x0 + slack, x1: box.x1 - slack, text: '', lines: tableLines(table) };
    left = [...left.filter((phrase) => !inside.has(phrase)), { ...whole, y: box.y0 + first.y - waist(first) + slack }];
  }
  return left;
}
