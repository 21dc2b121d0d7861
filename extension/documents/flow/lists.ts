// Word's lists, which RTF shares. A file holds only the rules, and whoever reads it counts.
import { numeral } from './numerals.ts';
import { bulletOf } from './symbols.ts';

export interface Level {
  format: string;
  /** As in "%1.%2", where %1 is the count of the first level. */
  pattern: string;
  start: number;
  /** It starts again after an item of the first so many levels. By default those are all that are above it. */
  restartsAfter?: number;
  /** It writes every level's count in digits, as "1.01" under "Article I". */
  legal?: boolean;
}

export interface List {
  /** Lists of one series go on from each other. */
  series: string;
  levels: Array<Level | undefined>;
  /** By level, where the series starts again at this list's first item. */
  restarts: Array<number | undefined>;
}

export const listLevels = 9;

export class ListCounter {
  private readonly counts = new Map<string, Array<number | undefined>>();
  private readonly begun = new Map<List, Set<number>>();

  /** Counts an item, and gives its label. */
  next(list: List, depth: number): string | undefined {
    const level = list.levels[depth];
    if (!level) return undefined;
    const counts = this.counts.get(list.series) ?? [];
    const begun = this.begun.get(list) ?? new Set();
    const startOf = (at: number): number => list.restarts[at] ?? list.levels[at]?.start ?? 1;
    if (!begun.has(depth) && list.restarts[depth] !== undefined) counts[depth] = undefined;
    counts[depth] = (counts[depth] ?? startOf(depth) - 1) + 1;
    for (let at = 0; at < listLevels; at++) {
      // A level that was skipped counts as used: after an opening "1.1" comes "2".
      if (at < depth) counts[at] ??= startOf(at);
      if (at > depth && depth < (list.levels[at]?.restartsAfter ?? at)) counts[at] = undefined;
    }
    this.counts.set(list.series, counts);
    this.begun.set(list, begun.add(depth));

    if (level.format === 'bullet') return bulletOf(level.pattern);
    return level.pattern
      .slice(0, 100)
      .replace(/%([1-9])/g, (_, place) => {
        const format = list.levels[place - 1]?.format;
        const isPlain = level.legal && format !== 'decimalZero';
        return numeral(counts[place - 1] ?? startOf(place - 1), isPlain ? 'decimal' : format);
      })
      .trim();
  }
}
