// Collects a virtual grid by scrolling it, a step a call, and then puts it back as it was.
import { elementOf } from '../handles.ts';
import { columnNames, type Row } from '../model/table-grid.ts';
import { type LiveTable, liveTables, scrollerOf } from '../model/table-model.ts';
import { boxOfRow } from '../model/table-rows.ts';
import { Refusal } from '../protocol.ts';
import { pageScroller } from '../targets/scrolling.ts';
import { scrollAndWait } from './collect.ts';
import { pinnedOffset, SeenRows, type Sighting } from './seen-rows.ts';
import { extentOf, isSpacer, lacksColumns, rowsInBlankRoom, statedColumns } from './table-extent.ts';
import { cellReader, linkOf, squared, type Table, titleOf } from './tables.ts';

const maxCells = 3_000_000;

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
  private readonly seen = new SeenRows();
  private readonly names = new Map<number, string>();
  private readonly down: Element;
  private readonly across?: Element;
  private readonly origin: { top: number; left: number };
  private readonly title: string;
  private table: LiveTable;
  private ended = false;
  /** It did not draw the rows of some view in time. */
  private wasLate = false;
  private heading = 1;
  /** Where it was before it was put back. */
  private reached = { top: 0, left: 0 };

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

  private cellUnder(name: Element, x: number): [Element, number] | undefined {
    const { left } = name.getBoundingClientRect();
    const cells = this.table.rows[this.table.rows.length >> 1]?.cells ?? [];
    const isUnder = (cell?: Element): boolean => Math.abs((cell?.getBoundingClientRect().left ?? Infinity) - left) < 3;
    const at = isUnder(cells[x]) ? x : cells.findLastIndex(isUnder);
    return cells[at] && [cells[at], at];
  }

  private get inView(): Row[] {
    const scrolling = this.table.rows.filter(({ elements }) => !staysPut(elements[0], this.down, 'top'));
    // Some grids hold all their rows in one box that sticks.
    return scrolling.length ? scrolling : this.table.rows;
  }

  private read(): Sighting[] {
    const textOf = cellReader();
    const { head, rows } = this.table;
    for (const [x, name] of columnNames(head, (cell) => textOf(cell)).entries()) {
      const cell = head.findLast((row) => row.cells[x])?.cells[x];
      if (!cell) continue;
      // Where columns come and go, a name is that of the cells under it, whatever number the grid has left on it.
      const under = this.across ? this.cellUnder(cell, x) : undefined;
      const column = under ? this.columnOf(...under) : this.columnOf(cell, x);
      if (!this.names.get(column) || (under && name)) this.names.set(column, name);
    }
    const scrolling = new Set(this.inView);
    return rows
      .filter((row) => !isSpacer(row))
      .map((row) => {
        const cells = new Map<number, string>();
        for (const [x, cell] of row.cells.entries()) {
          if (cell && textOf(cell, row)) cells.set(this.columnOf(cell, x), textOf(cell, row));
        }
        if (row.index) return { place: row.index, size: 1, cells, link: linkOf(row) };
        const box = boxOfRow(row);
        const place = scrolling.has(row)
          ? this.offset(box, this.down, 'top')
          : this.placeOf(row.elements[0] as Element, box, this.down, 'top');
        return { place, size: box.height, cells, link: linkOf(row) };
      });
  }

  /** Whether rows with something in them fill the view, as they do once the grid has caught up with its scroller. */
  isDrawn(): boolean {
    this.table = this.look();
    const { down } = this;
    const filled = this.inView.filter(({ elements }) => elements.some((row) => row.textContent.trim()));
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
    const isPage = this.down === pageScroller();
    const top = isPage ? this.element.getBoundingClientRect().top - innerHeight / 2 : -this.down.scrollHeight;
    await scrollAndWait(this.down, { top });
    if (this.across) await scrollAndWait(this.across, { left: -this.across.scrollWidth });
  }

  /** Keeps what is drawn, and scrolls on, from side to side and then down. Returns whether to go on. */
  async step(maxRows: number): Promise<boolean> {
    if (!this.isDrawn()) this.wasLate = true;
    this.seen.add(this.read());
    const { across, down } = this;
    if (across && (await scrollAndWait(across, { left: this.heading * across.clientWidth * 0.6 }))) return true;
    this.heading = -this.heading;
    const { length } = this.seen.rows;
    if (length >= maxRows || length * this.names.size > maxCells) return false;
    // The last rows stay drawn, so that none is passed over. Only numbered rows are still known after a long jump.
    const anchor = this.inView.filter((row) => !isSpacer(row)).at(-2);
    const ahead = anchor ? this.offset(boxOfRow(anchor), down, 'top') - down.scrollTop : 0;
    const top = Math.max(Math.min(ahead, down.clientHeight * (anchor?.index ? 3 : 0.8)), down.clientHeight / 4);
    const isPast = down === pageScroller() && this.element.getBoundingClientRect().bottom <= innerHeight / 2;
    this.ended = isPast || !(await scrollAndWait(down, { top }));
    return !this.ended;
  }

  private async moveTo({ top, left }: { top: number; left: number }): Promise<void> {
    const { down, across } = this;
    await scrollAndWait(down, { top: top - down.scrollTop });
    if (across) await scrollAndWait(across, { left: left - across.scrollLeft });
  }

  putBack(): Promise<void> {
    this.reached = { top: this.down.scrollTop, left: this.across?.scrollLeft ?? 0 };
    return this.moveTo(this.origin);
  }

  resume(): Promise<void> {
    return this.moveTo(this.reached);
  }

  /** Whether there is more to scroll to, now that its end has been reached. */
  hasGrown(): boolean {
    const { scrollHeight, scrollTop, clientHeight } = this.down;
    const hasRoom = this.ended && this.down !== pageScroller() && scrollHeight - scrollTop - clientHeight > 4;
    if (hasRoom) this.ended = false;
    return hasRoom;
  }

  result(): Table {
    const { rows, hasHoles } = this.seen;
    const columns = [...new Set([...this.names.keys(), ...rows.flatMap(({ cells }) => [...cells.keys()])])];
    columns.sort((a, b) => a - b);
    const line = (cells: Map<number, string>): string[] => columns.map((column) => cells.get(column) ?? '');
    const body = rows.filter(({ cells }) => cells.size).map(({ cells, link }) => ({ cells: line(cells), link }));
    const { total = 0, isEstimate } = extentOf(this.table);
    const isAllSeen = this.ended && !hasHoles && !this.wasLate;
    // Room for rows tells nothing more once all of it has been seen, and a row that was drawn blank is blank.
    const isWhole = isAllSeen && (isEstimate || rows.length >= total);
    return {
      title: this.title,
      ...squared(line(this.names), body),
      total: total > body.length && !isWhole ? total : undefined,
      isEstimate,
      isCutShort: !this.ended,
      lacksColumns:
        this.across !== undefined && this.table.head.length > 0 && columns.length < statedColumns(this.table),
      isUnsure: !isAllSeen && total <= body.length && (isEstimate || !total),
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
  return lacksColumns(table) || rowsInBlankRoom(table) > 0 || Boolean(table.scroller && extentOf(table).total);
}

export async function startTable(id: number): Promise<void> {
  const element = elementOf(id);
  collectors.set(element, new Collector(element));
  await collectorOf(id).start();
}

export const resumeTable = (id: number): Promise<void> => collectorOf(id).resume();
export const hasTableGrown = (id: number): boolean => collectorOf(id).hasGrown();
export const isTableDrawn = (id: number): boolean => collectorOf(id).isDrawn();
export const stepTable = (id: number, maxRows: number): Promise<boolean> => collectorOf(id).step(maxRows);
export const putTableBack = (id: number): Promise<void> => collectorOf(id).putBack();
export const collectedTable = (id: number): Table => collectorOf(id).result();
