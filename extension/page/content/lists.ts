// The one table or group of cards that is followed from page to page.
import { idOf } from '../handles.ts';
import { openModal } from '../model/modal.ts';
import { regionOf } from '../model/region.ts';
import { isLayout, type Row } from '../model/table-grid.ts';
import { type LiveTable, liveTables } from '../model/table-model.ts';
import { isWithin, lineage } from '../model/tree.ts';
import { cardsAt, mainGroup } from './card-groups.ts';
import { type CardPlan, cardRows } from './cards.ts';
import { isVirtual } from './collect-table.ts';
import { Feed } from './feed.ts';
import { hasOtherPages, type Pager, pagerOf } from './pager.ts';
import { extentOf } from './table-extent.ts';
import { drawnRows, isFoot, type Table, tablesAt, titleOf } from './tables.ts';
import { drawnShare } from './virtual-list.ts';

/** What finds a list again once its page has been replaced. */
export type ListKey =
  | { columns: string; nth: number }
  | { selector: string; within?: number; plan: CardPlan; wanted?: Record<string, unknown> };

export interface Glance {
  /** Differs when the rows do. */
  print: string;
  count: number;
  isBusy: boolean;
  pager: Pager;
}

interface List {
  /** An element of each row. */
  rows: Element[];
  read(rows: Element[]): Table;
  table?: LiveTable;
}

const dataTables = (): LiveTable[] => liveTables(document.body).filter((table) => !isLayout(table));
const firstOf = ({ elements }: Row): Element => elements[0] as Element;
const spansAll = ({ cells }: Row): boolean => cells.length > 1 && new Set(cells).size === 1;

/** A sorted column may gain an arrow or a number. */
const shapeOf = ({ columns, rows }: LiveTable): string =>
  columns.length ? columns.join('|').replace(/[^\p{L}|]/gu, '') : String(rows[0]?.cells.length);

/** Less its foot, and a first or last row that is one cell: a pager, "Loading" or "No data". */
function dataRows({ rows }: LiveTable): Row[] {
  const isFrame = (row: Row, y: number): boolean =>
    spansAll(row) && (y === rows.length - 1 || (y === 0 && firstOf(row).querySelector('a,button') !== null));
  return rows.filter((row, y) => !isFoot(row) && !isFrame(row, y));
}

export function pagerOfTable(table: LiveTable, all: LiveTable[]): Pager {
  const others = all.filter(({ element, rows }) => element !== table.element && rows.length > 0);
  return pagerOf(
    dataRows(table).flatMap(({ elements }) => elements),
    others.map(({ element }) => element),
  );
}

function listAt(key: ListKey): (List & { pager(): Pager }) | undefined {
  if ('selector' in key) {
    const rows = cardsAt(key.selector, regionOf(key.within));
    return { rows, read: (some) => cardRows(some, rows, key.plan, key.wanted), pager: () => pagerOf(rows, []) };
  }
  const all = liveTables(document.body);
  const table = all.filter((each) => shapeOf(each) === key.columns)[key.nth];
  if (!table) return undefined;
  const rows = new Map(dataRows(table).map((row) => [firstOf(row), row]));
  return {
    table,
    rows: [...rows.keys()],
    read: (some) => ({
      title: titleOf(table),
      ...drawnRows({ ...table, rows: some.map((each) => rows.get(each) as Row) }),
    }),
    pager: () =>
      pagerOfTable(
        table,
        all.filter((each) => !isLayout(each)),
      ),
  };
}

export interface Choice {
  key: ListKey;
  /** How many cells it has. */
  size: number;
  /** How many others could have been meant. */
  others: number;
}

export function mainTable(within?: number): Choice | undefined {
  const modal = within ? undefined : openModal();
  const inModal = dataTables().filter(({ element }) => modal && isWithin(modal, element));
  const found = inModal.length ? inModal : tablesAt(regionOf(within)).filter((table) => within || !isLayout(table));
  const sizeOf = (table: LiveTable): number =>
    (extentOf(table).total ?? table.rows.length) * (table.rows[0]?.cells.length ?? 0);
  const [table] = found.toSorted((a, b) => sizeOf(b) - sizeOf(a));
  if (!table) return undefined;
  const columns = shapeOf(table);
  const alike = liveTables(document.body).filter((each) => shapeOf(each) === columns);
  const nth = Math.max(
    alike.findIndex(({ element }) => element === table.element),
    0,
  );
  return {
    key: { columns, nth },
    size: sizeOf(table),
    others: found.filter((each) => each !== table && !each.element.closest('nav')).length,
  };
}

export function mainCards(within?: number, wanted: Record<string, unknown> = {}): Choice | undefined {
  const examples = Object.values(wanted).filter((hint) => typeof hint === 'string' && hint !== '') as string[];
  const group = mainGroup((!within && openModal()) || regionOf(within), examples);
  if (!group) return undefined;
  const { selector, root } = group;
  const size = cardsAt(selector, root).length;
  // An element's id does not outlive its page, so it is kept only where the selector alone names more.
  const isNarrowed = size < cardsAt(selector, document.body).length;
  const key = { selector, within: isNarrowed ? idOf(root) : undefined, plan: { fields: [], constants: [] }, wanted };
  // The caller's examples are on this page, which may not be the first.
  if (Object.keys(wanted).length) readList(key);
  return { key, size, others: 0 };
}

export function glanceAtList(key: ListKey): Glance | undefined {
  const list = listAt(key);
  if (!list) return undefined;
  const { rows, table } = list;
  const around = lineage(table?.element ?? rows[0] ?? null).slice(0, 4);
  const waiting = '[aria-busy=true],[class*=skeleton i],[class*=loading-mask],[class*=spin-spinning]';
  const pieces = table ? dataRows(table).flatMap(({ elements }) => elements) : rows;
  return {
    print: pieces
      .map((row) => row.textContent + [...row.querySelectorAll('a')].map(({ pathname }) => pathname))
      .join('\n'),
    count: rows.length,
    isBusy:
      around.some((outer) => outer.ariaBusy === 'true') ||
      [...(around[1]?.querySelectorAll(waiting) ?? [])].some((each) => each.checkVisibility()),
    pager: list.pager(),
  };
}

/** The rows that are drawn, and the key as reading them has left it. */
export function readList(key: ListKey): { table: Table; key: ListKey } | undefined {
  const list = listAt(key);
  if (!list) return undefined;
  const { table, rows } = list;
  const read = list.read(rows);
  if (table) Object.assign(read, extentOf(table), { collectable: isVirtual(table) ? idOf(table.element) : undefined });
  else
    read.isUnsure ||= lineage(rows[0] ?? null)
      .slice(1, 5)
      .some(drawnShare);
  return { table: { ...read, isPaged: hasOtherPages(list.pager()) }, key };
}

let feed = new Feed();

export async function startFeed(key: ListKey): Promise<void> {
  feed = new Feed();
  await feed.rewind(listAt(key)?.rows[0]);
}

/** The rows that have not been taken since `startFeed`, if there are any. */
export function takeFromFeed(key: ListKey): { table: Table; key: ListKey } | undefined {
  const list = listAt(key);
  const fresh = feed.take(list?.rows ?? []);
  return list && fresh.length ? { table: list.read(fresh), key } : undefined;
}

export const scrollFeed = (): Promise<boolean> => feed.scrollOn();
