// A table's lines of type become its records, each with its wrapped cells whole.
import { isFigure } from './characters.ts';
import { type Line, median, type Phrase, stretches } from './shapes.ts';
import { runsLeftward, unwrapped } from './spelling.ts';

/** One line of type, with its phrases by column. */
export interface Tier {
  y: number;
  size: number;
  cells: Map<number, Phrase[]>;
}

const phrasesIn = (tiers: Tier[]): Phrase[] => tiers.flatMap(({ cells }) => [...cells.values()].flat());
const hasFigure = (cell: Phrase[] = []): boolean => cell.some(({ text }) => isFigure(text));

/** Two figures under each other are two records' own. */
const clashes = (tier: Tier, record: Tier[]): boolean =>
  [...tier.cells].some(([column, cell]) => hasFigure(cell) && record.some(({ cells }) => hasFigure(cells.get(column))));

/** Whether what lies between two rules is one record. Many statements rule only their columns. */
export function isOneRecord(tiers: Tier[]): boolean {
  const clashing = tiers.filter((tier, at) => tier.cells.size > 1 && clashes(tier, tiers.slice(0, at)));
  return clashing.length === 0 && (tiers.length < 6 || !tiers.every(({ cells }) => cells.size > 1));
}

/** Parts lines that have no rule between them. In doubt each is a record, which loses nothing. */
export function recordsOf(tiers: Tier[]): Tier[][] {
  const startOf = (tier: Tier): number => Math.min(...phrasesIn([tier]).map(({ order }) => order));
  const endOf = (some: Tier[]): number => Math.max(...phrasesIn(some).map(({ lastOrder }) => lastOrder));
  const isDrawnByRow = tiers.some(
    (tier, at) => at > 0 && tier.cells.size > 1 && startOf(tier) > endOf(tiers.slice(at - 1, at)),
  );
  const fullest = Math.max(...tiers.map(({ cells }) => cells.size));
  const usualPitch = median(
    tiers.slice(1).flatMap((tier, at) => (tier.cells.size > fullest / 2 ? [tier.y - (tiers[at] as Tier).y] : [])),
  );
  return stretches(tiers, (tier, record) => {
    const above = record.at(-1) as Tier;
    const pitch = tier.y - above.y;
    if (pitch > 1.6 * tier.size || clashes(tier, record)) return false;
    // A cell that is centred beside a wrapped one stands between its lines.
    if (pitch < 0.85 * Math.min(tier.size, above.size)) return true;
    // A cell's lines are all drawn before the next cell.
    if (isDrawnByRow && startOf(tier) < endOf(record)) return true;
    const [fewer, more] = tier.cells.size < above.cells.size ? [tier, above] : [above, tier];
    const wrapped = [...(above.cells.size > 1 || record.length > 1 ? tier : fewer).cells.keys()];
    const isWrapped = wrapped.every((column) => above.cells.has(column) && tier.cells.has(column));
    if (!isWrapped || wrapped.some((column) => hasFigure(tier.cells.get(column)))) return false;
    const isPartial = wrapped.length < Math.max(more.cells.size, ...record.map(({ cells }) => cells.size));
    const startsSmall = wrapped.every((column) => /^\p{Ll}/u.test(tier.cells.get(column)?.[0]?.text ?? ''));
    return isPartial && (startsSmall || pitch < 0.9 * usualPitch);
  });
}

export function cellsOf(record: Tier[], columns: number): string[] {
  return Array.from({ length: columns }, (_, column) =>
    unwrapped(record.flatMap(({ cells }) => cells.get(column) ?? []).map(({ text }) => text)),
  );
}

/** As the other readers write a table. One in Arabic or Hebrew starts at the right. */
export function tableLines(records: string[][]): Line[] {
  const leftward = runsLeftward(records.flat().join(''));
  return records.map((cells) => {
    const written = (leftward ? cells.toReversed() : cells).map((cell) => cell.replaceAll('|', '\\|'));
    return { text: `| ${written.join(' | ')} |`, size: 0 };
  });
}
