// Stitches the rows that a virtual grid draws, a view at a time, into one list. Different rows can say the same, so a
// row is known by its place.

export interface Sighting {
  /** Its `aria-rowindex`, or else how far down it lies. */
  place: number;
  /** The room that it takes, in the same unit. */
  size: number;
  /** By column. */
  cells: Map<number, string>;
  link: string;
}

/** Puts rows and columns that stay in view beyond those that scroll. */
export const pinnedOffset = 1e9;

const scrolls = ({ place }: Sighting): boolean => Math.abs(place) < pinnedOffset / 2;
const wordsOf = ({ cells }: Sighting): string => [...cells.values()].join('\n');

export class SeenRows {
  /** In order. */
  readonly rows: Sighting[] = [];
  private last: Sighting[] = [];
  private drift = 0;

  /** A grid that guessed its rows' heights moves them once it knows. Rows that both views drew tell by how much. */
  private realign(view: Sighting[]): void {
    const measured = view.filter((row) => row.size > 1 && scrolls(row));
    const before = Map.groupBy(this.last, wordsOf);
    const shifts = measured.flatMap((row) =>
      (before.get(wordsOf(row)) ?? []).map(({ place }) => Math.round(place - row.place - this.drift)),
    );
    const agreeing = (shift: number): number => shifts.filter((each) => Math.abs(each - shift) <= 2).length;
    // Rows that say the same agree on many shifts, so the least wins, and none wins over all.
    const [best = 0] = agreeing(0)
      ? []
      : [...new Set(shifts)].sort((a, b) => agreeing(b) - agreeing(a) || Math.abs(a) - Math.abs(b));
    if (agreeing(best) > 1 || Math.abs(best) < (measured[0]?.size ?? 0) * 4) this.drift += best;
    for (const row of measured) row.place += this.drift;
    this.last = measured.filter(({ cells }) => cells.size).map((row) => ({ ...row, cells: new Map(row.cells) }));
  }

  add(view: Sighting[]): void {
    this.realign(view);
    for (const row of view) {
      const at = this.rows.findLastIndex(({ place }) => place < row.place + row.size / 2);
      const known = this.rows[at];
      if (known && known.place > row.place - Math.min(row.size, known.size) / 2) {
        for (const cell of row.cells) known.cells.set(...cell);
        known.link ||= row.link;
      } else this.rows.splice(at + 1, 0, row);
    }
  }

  /** Whether there is room for another row between any two. */
  get hasHoles(): boolean {
    const rows = this.rows.filter(scrolls);
    return rows.some(({ place, size }, y) => (rows[y + 1]?.place ?? place) - place > size * 1.9);
  }
}
