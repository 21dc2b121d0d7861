// Collects a virtual grid by scrolling it, a step a call, and then puts it back as it was.
import { elementOf } from '../handles.ts';
import { Refusal } from '../protocol.ts';
import { pageScroller } from '../scrolling.ts';
import { type LiveTable, liveTables, scrollerOf } from '../table-model.ts';
import { scrollAndWait } from './collect.ts';
import { extentOf, lacksColumns, rowsInBlankRoom } from './table-extent.ts';
import { columnNames, type Row } from './table-grid.ts';
import { boxOfRow } from './table-rows.ts';
import { cellReader, squared, type Table, titleOf } from './tables.ts';

/** A row as far as it has been seen. */
interface Seen {
  /** Its `aria-rowindex`, or else how far down it lies. */
  place: number;
  /** How far off a place may be and still be this row's. */
  leeway: number;
  /** By column. */
  cells: Map<number, string>;
}

const maxCells = 1_000_000;
/** Puts rows and columns that stay in view beyond those that scroll. */
const pinnedOffset = 1e9;

const wordsOf = ({ cells }: Seen): string => [...cells.values()].join('\n');

function staysPut(element: Element | undefined, scroller: Element, side: 'top' | 'left'): boolean {
  for (let outer = element; outer !== scroller; outer = outer.parentElement ?? undefined) {
    if (!outer) return scroller !== pageScroller();
    const style = getComputedStyle(outer);
    const edges = side === 'top' ? [style.top, style.bottom] : [style.left, style.right];
    if (style.position === 'sticky' && edges.some((edge) => edge !== 'auto')) return true;
  }
  return false;
}

class Collector {
  /** In order. */
  private readonly seen: Seen[] = [];
  private readonly names = new Map<number, string>();
  private readonly down: Element;
  private readonly across?: Element;
  private readonly origin: { top: number; left: number };
  private readonly title: string;
  private table: LiveTable;
  /** The rows of the last step, and how far the grid has shifted them since it began, by measuring them. */
  private last: Seen[] = [];
  private drift = 0;
  private ended = false;
  private hasGaps = false;
  private heading = 1;

  constructor(private readonly element: Element) {
    this.table = this.look();
    this.title = titleOf(this.table);
    this.down = this.table.scroller ?? pageScroller();
    const middle = this.table.rows[this.table.rows.length >> 1];
    this.across = lacksColumns(this.table) ? scrollerOf(middle, 'x') : undefined;
    this.origin = { top: this.down.scrollTop, left: this.across?.scrollLeft ?? 0 };
  }

  private look(): LiveTable {
    const [table] = this.element.isConnected ? liveTables(this.element) : [];
    if (!table) throw new Refusal('The table went away while it was being read. Try again.');
    return table;
  }

  /** Where a box begins in what a scroller holds. */
  private offset(box: DOMRect, scroller: Element, side: 'top' | 'left'): number {
    const start = scroller === pageScroller() ? 0 : scroller.getBoundingClientRect()[side];
    return box[side] - start + (side === 'top' ? scroller.scrollTop : scroller.scrollLeft);
  }

  private placeOf(element: Element, box: DOMRect, scroller: Element, side: 'top' | 'left'): number {
    if (!staysPut(element, scroller, side)) return this.offset(box, scroller, side);
    const view = scroller.getBoundingClientRect();
    const middle = side === 'top' ? view.top + view.height / 2 : view.left + view.width / 2;
    return box[side] + (box[side] < middle ? -pinnedOffset : pinnedOffset);
  }

  private columnOf(cell: Element, x: number): number {
    if (!this.across || cell.ariaColIndex) return x;
    const box = cell.getBoundingClientRect();
    const left = this.across.contains(cell)
      ? this.placeOf(cell, box, this.across, 'left')
      : this.offset(box, this.across, 'left');
    return [...this.names.keys()].find((known) => Math.abs(known - left) < 4) ?? Math.round(left);
  }

  private get inView(): Row[] {
    const scrolling = this.table.rows.filter(({ elements }) => !staysPut(elements[0], this.down, 'top'));
    // Some grids hold all their rows in one box that sticks.
    return scrolling.length ? scrolling : this.table.rows;
  }

  private read(): Seen[] {
    const textOf = cellReader();
    const { head, rows } = this.table;
    for (const [x, name] of columnNames(head, (cell) => textOf(cell)).entries()) {
      const cell = head.findLast((row) => row.cells[x])?.cells[x];
      if (cell && name) this.names.set(this.columnOf(cell, x), name);
    }
    const scrolling = new Set(this.inView);
    return rows.flatMap((row) => {
      const cells = new Map<number, string>();
      for (const [x, cell] of row.cells.entries()) {
        if (cell && textOf(cell, row)) cells.set(this.columnOf(cell, x), textOf(cell, row));
      }
      if (!cells.size) return [];
      if (row.index) return { place: row.index, leeway: 0.5, cells };
      const box = boxOfRow(row);
      const place = scrolling.has(row)
        ? this.offset(box, this.down, 'top') + this.drift
        : this.placeOf(row.elements[0] as Element, box, this.down, 'top');
      return { place, leeway: box.height / 2, cells };
    });
  }

  /** A grid that guessed its rows' heights moves them once it knows. Rows that both steps drew tell by how much. */
  private realign(rows: Seen[]): void {
    const before = Map.groupBy(this.last, wordsOf);
    const shifts = rows.flatMap((row) => {
      const twins = row.leeway > 0.5 && Math.abs(row.place) < pinnedOffset / 2 ? before.get(wordsOf(row)) : undefined;
      return twins?.map(({ place }) => place - row.place) ?? [];
    });
    const shift =
      shifts.length === 1 || shifts.every((each) => Math.abs(each - (shifts[0] ?? 0)) < 2) ? (shifts[0] ?? 0) : 0;
    if (Math.abs(shift) > this.down.clientHeight / 2 || !shift) return;
    this.drift += shift;
    for (const row of rows) if (Math.abs(row.place) < pinnedOffset / 2) row.place += shift;
  }

  private keep(rows: Seen[]): void {
    for (const row of rows) {
      const at = this.seen.findLastIndex(({ place }) => place < row.place + row.leeway);
      const known = this.seen[at];
      if (known && known.place > row.place - row.leeway) for (const cell of row.cells) known.cells.set(...cell);
      else this.seen.splice(at + 1, 0, row);
    }
  }

  /** Whether rows with something in them fill the view, as they do once the grid has caught up with its scroller. */
  isDrawn(): boolean {
    this.table = this.look();
    const { down } = this;
    const rows = this.inView;
    const filled = rows.filter(({ elements }) => elements.some((row) => row.textContent.trim()));
    const [first, last] = [filled[0], filled.at(-1)];
    if (!first || !last || this.element.querySelector('[aria-busy=true],[class*=skeleton]')) return false;
    const view = down === pageScroller() ? new DOMRect(0, 0, 0, innerHeight) : down.getBoundingClientRect();
    const whole = this.element.getBoundingClientRect();
    const [from, to] = [boxOfRow(first), boxOfRow(last)];
    const margin = this.table.head.reduce((sum, row) => sum + boxOfRow(row).height, to.height) + 20;
    const [top, bottom] =
      down === pageScroller() ? [Math.max(whole.top, 0), Math.min(whole.bottom, view.bottom)] : [view.top, view.bottom];
    return from.top <= top + margin && to.bottom >= bottom - margin;
  }

  async start(): Promise<void> {
    const top = this.down === pageScroller() ? this.element.getBoundingClientRect().top : -this.down.scrollHeight;
    await scrollAndWait(this.down, { top });
    if (this.across) await scrollAndWait(this.across, { left: -this.across.scrollWidth });
  }

  /** Keeps what is drawn, and scrolls on, from side to side and then down. Returns whether to go on. */
  async step(maxRows: number): Promise<boolean> {
    this.hasGaps ||= !this.isDrawn();
    const rows = this.read();
    this.realign(rows);
    this.keep(rows);
    this.last = rows;
    const { across, down } = this;
    if (across && (await scrollAndWait(across, { left: this.heading * across.clientWidth * 0.6 }))) return true;
    this.heading = -this.heading;
    if (this.seen.length >= maxRows || this.seen.length * this.names.size > maxCells) return false;
    // The last rows stay drawn, so that none is passed over.
    const anchor = this.inView.at(-2) ?? this.inView.at(-1);
    const ahead = anchor ? this.offset(boxOfRow(anchor), down, 'top') - down.scrollTop : 0;
    const isPast = down === pageScroller() && this.element.getBoundingClientRect().bottom <= innerHeight;
    const top = Math.max(Math.min(ahead, down.clientHeight * 3), down.clientHeight / 4);
    this.ended = isPast || !(await scrollAndWait(down, { top }));
    return !this.ended;
  }

  async putBack(): Promise<void> {
    const { down, across, origin } = this;
    await scrollAndWait(down, { top: origin.top - down.scrollTop });
    if (across) await scrollAndWait(across, { left: origin.left - across.scrollLeft });
  }

  result(): Table {
    const columns = [...new Set([...this.names.keys(), ...this.seen.flatMap(({ cells }) => [...cells.keys()])])];
    columns.sort((a, b) => a - b);
    const line = (cells: Map<number, string>): string[] => columns.map((column) => cells.get(column) ?? '');
    const body = this.seen.map(({ cells }) => line(cells));
    const { total, isEstimate } = extentOf(this.table, []);
    // Room for rows tells nothing more once all of it has been seen.
    const isWhole = isEstimate && this.ended && !this.hasGaps;
    return {
      title: this.title,
      rows: squared(line(this.names), body, true),
      total: total && total > body.length && !isWhole ? total : undefined,
      isEstimate,
    };
  }
}

const collectors = new WeakMap<Element, Collector>();

function collectorOf(id: number): Collector {
  const collector = collectors.get(elementOf(id));
  if (!collector) throw new Refusal('The table is not the one that was read. Start again without a cursor.');
  return collector;
}

/** Whether scrolling a table would draw more of it. */
export function isVirtual(table: LiveTable): boolean {
  return lacksColumns(table) || rowsInBlankRoom(table) > 0 || Boolean(table.scroller && extentOf(table, []).total);
}

export async function startTable(id: number): Promise<void> {
  const element = elementOf(id);
  collectors.set(element, new Collector(element));
  await collectorOf(id).start();
}

export const isTableDrawn = (id: number): boolean => collectorOf(id).isDrawn();
export const stepTable = (id: number, maxRows: number): Promise<boolean> => collectorOf(id).step(maxRows);
export const putTableBack = (id: number): Promise<void> => collectorOf(id).putBack();
export const collectedTable = (id: number): Table => collectorOf(id).result();
