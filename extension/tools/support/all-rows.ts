// Gathers a list from its first row to its last: through its pages, by loading more, or by scrolling.
import type { Glance } from '../../page/content/lists.ts';
import type { Pager } from '../../page/content/pager.ts';
import type { Table } from '../../page/content/tables.ts';
import { Failure } from '../engine/failure.ts';
import { counted, sentences } from '../engine/wording.ts';
import type { FollowedList } from './followed-list.ts';
import { inspect } from './frames.ts';
import { append, type Sheet, sheetOf } from './sheet.ts';
import { collectTable } from './virtual-table.ts';

export const maxRows = 200_000;
const maxCells = 3_000_000;
/** The core ends a call at 1,000 held requests. */
const maxHeldRequests = 900;
/** How long a list gets to draw after a scroll, to grow at its end, and to answer a press. */
const waitMs = { draw: 300, growth: 1500, press: 3000 };

/** Why gathering ended. With no `doubt`, the list's end was seen. */
interface Ending {
  doubt?: string;
  /** Another call can go on from here. */
  isPause?: boolean;
  /** It may well be the end, which a stated total can settle. */
  mayBeEnd?: boolean;
}

const paused: Ending = { doubt: 'This is as much as one call can do.', isPause: true };
const full: Ending = { doubt: `The limit is ${maxRows} rows or ${maxCells} cells. Filter the list.` };
const undrawn = 'Some rows were not drawn in time.';
const linesOf = ({ rows, links }: Sheet): string[] =>
  rows.map((row, y) => JSON.stringify([row.filter(Boolean), links[y]]));
const positionOf = ({ page, from }: Pager): number | undefined => page ?? from;

export class AllRows {
  readonly sheet: Sheet = { title: '', columns: [], rows: [], links: [], complete: false };
  ending: Ending = {};
  private pages = 0;
  private total?: number;
  /** What is known to be missing, wherever it ends. */
  private readonly gaps = new Set<string>();
  /** The rows of the latest page, and of each so far. */
  private view: string[] = [];
  private readonly views = new Set<string>();
  /** How many of the sheet's rows are from a virtual grid that has not been seen to its end. */
  private unfinished?: number;
  private stage: 'rewinding' | 'pages' | 'feed' = 'rewinding';
  private pausedAt?: Glance;
  private deadline = 0;
  private wanted = 0;

  constructor(public list: FollowedList) {}

  private get limit(): Ending | undefined {
    const { rows, columns } = this.sheet;
    if (rows.length >= maxRows || rows.length * columns.length >= maxCells) return full;
    if (this.wanted > 0 && rows.length >= this.wanted) return { doubt: 'It stopped at maxResults.', isPause: true };
    const isSpent = performance.now() > this.deadline || (this.list.context.guard?.sent.size ?? 0) > maxHeldRequests;
    return isSpent ? paused : undefined;
  }

  /** Gathers until `deadline`, or until it has `wanted` rows if that is not 0. After a pause it goes on where it was. */
  async run(deadline: number, wanted: number): Promise<void> {
    this.wanted = wanted;
    this.deadline = deadline;
    try {
      this.ending = await this.gather();
    } catch (error) {
      if (this.list.context.signal.aborted)
        throw new Failure(`Stopped after ${counted(this.sheet.rows.length, 'row')}. Nothing was saved.`);
      if (!(error instanceof Failure)) throw error;
      this.ending = { doubt: error.message };
    }
    const { sheet, total, ending, gaps } = this;
    const isAtEnd = !ending.doubt || (ending.mayBeEnd && total === sheet.rows.length);
    sheet.complete = Boolean(isAtEnd) && !gaps.size && (total ?? 0) <= sheet.rows.length;
  }

  /** Whether it has all the rows, and else what is known and how to go on. */
  get account(): string {
    const { sheet, total, ending, pages } = this;
    const count = `${counted(sheet.rows.length, 'row')}${pages > 1 ? ` from ${pages} pages` : ''}`;
    const differs = total !== undefined && total !== sheet.rows.length && `The page states ${total}.`;
    if (sheet.complete)
      return sentences(
        `${count}, to the end of the list${total && !differs ? ', as many as the page states' : ''}.`,
        differs,
        pages > 1 && 'The tab stays there.',
      );
    return sentences(
      `${count}, which may not be all.`,
      differs,
      ...this.gaps,
      ending.doubt ?? 'The list went no further.',
      ending.isPause && 'To go on, repeat the call with resume=true: it keeps these rows.',
    );
  }

  private async gather(): Promise<Ending> {
    let now = await this.list.glance();
    if (this.stage === 'rewinding') {
      now = await this.rewind(now);
      if (now?.pager.back && this.limit) return paused;
    }
    if (!now) return { doubt: 'The list is no longer on the page.' };
    const { pager } = now;
    if (this.stage === 'rewinding') {
      if ((positionOf(pager) ?? 1) > 1) this.gaps.add('The first page could not be reached.');
      const isFeed = !pager.exists && (pager.adds || !(await this.list.read())?.collectable);
      this.stage = isFeed ? 'feed' : 'pages';
      if (isFeed) await inspect(this.list.frame).startFeed(this.list.key);
    }
    return this.stage === 'feed' ? this.feed() : this.turnPages(now);
  }

  private async rewind(from?: Glance): Promise<Glance | undefined> {
    const seen = new Set<string>();
    const markOf = ({ print, pager }: Glance): string => `${positionOf(pager)} ${print}`;
    let now = from;
    while (now?.pager.back && now.pager.exists && !seen.has(markOf(now)) && !this.limit) {
      seen.add(markOf(now));
      now = await this.list.turn(now.pager.back, now);
    }
    return now;
  }

  /** Adds a page's rows. One that repeats the rows before it, and has more, has grown. */
  private addView(table: Table): void {
    const page = sheetOf(table);
    const lines = linesOf(page);
    const hasGrown = lines.length > this.view.length && this.view.every((line, y) => line === lines[y]);
    append(this.sheet, page, hasGrown ? this.view.length : 0);
    this.view = lines;
  }

  /** Reads the page that is shown. Returns an ending if no other should follow. */
  private async readPage({ pager }: Glance, hasAdvanced: boolean): Promise<Ending | undefined> {
    const { list, sheet, unfinished } = this;
    let table = await list.read();
    if (!table) return { doubt: 'The list is no longer on the page.' };
    if (unfinished !== undefined) {
      sheet.rows.length = sheet.links.length = sheet.rows.length - unfinished;
      this.unfinished = undefined;
    }
    if (table.collectable) {
      const options = {
        maxRows: this.wanted || maxRows,
        deadline: this.deadline,
        resumes: unfinished !== undefined,
        mayGrow: !pager.exists,
      };
      table = await collectTable(list.frame, table.collectable, options);
      if (!table.isEstimate) this.total ??= table.total;
      if (table.isCutShort) {
        const page = sheetOf(table);
        append(sheet, page);
        this.unfinished = page.rows.length;
        return this.limit ?? full;
      }
      if (table.total && table.isEstimate) table.isUnsure = true;
    }
    if (table.isUnsure) this.gaps.add(undrawn);
    if (table.lacksColumns) this.gaps.add('Some columns are not drawn.');
    const mark = linesOf(sheetOf(table)).join();
    if (this.views.has(mark) && !hasAdvanced)
      return { doubt: 'Next led to rows that were already read.', mayBeEnd: true };
    this.views.add(mark);
    this.addView(table);
    this.pages++;
    return undefined;
  }

  private async turnPages(first: Glance): Promise<Ending> {
    const { list, pausedAt } = this;
    if (pausedAt && (pausedAt.print !== first.print || positionOf(pausedAt.pager) !== positionOf(first.pager))) {
      return { doubt: 'The page has changed since. Start again without resume.' };
    }
    this.pausedAt = undefined;
    for (let now = first, hasAdvanced = false, isRead = Boolean(pausedAt); ; isRead = false) {
      this.total = now.pager.total ?? this.total;
      const ending = isRead ? undefined : await this.readPage(now, hasAdvanced);
      if (ending) return ending;
      const { page = 0, pages = 0, exists } = now.pager;
      const isShort = page < pages || this.sheet.rows.length < (this.total ?? 0);
      // Scrolling a grid redraws it, and a pager may be disabled for a moment after its rows have come.
      let before = now;
      await list.waitFor(exists ? (isShort ? waitMs.press : waitMs.draw) : 0, async () => {
        before = (await list.glance()) ?? before;
        return before.pager.onward || (page > 0 && page === pages && !isShort);
      });
      const { onward, isBarred } = before.pager;
      if (isBarred)
        return { doubt: 'Its Next submits a form or leaves the site, so it was not pressed.', mayBeEnd: true };
      if (!onward) return page < pages ? { doubt: `Page ${page} of ${pages} has no way on.` } : {};
      if (page > 0 && page === pages && this.sheet.rows.length === this.total) return {};
      const { limit } = this;
      if (limit) {
        this.pausedAt = before;
        return limit;
      }
      const { documentId } = list.frame;
      const after = await list.turn(onward, before);
      if (!after?.count) return { doubt: 'The next page has no such rows.', mayBeEnd: true };
      const isNewDocument = list.frame.documentId !== documentId;
      if (after.print === before.print && !isNewDocument) {
        return page > 0 && page === pages ? {} : { doubt: 'Next did not change the rows.', mayBeEnd: true };
      }
      hasAdvanced = (positionOf(after.pager) ?? 0) > (positionOf(before.pager) ?? 0);
      if (page && (after.pager.page ?? 0) > page + 1) this.gaps.add('The pager skipped a page.');
      now = after;
    }
  }

  private async feed(): Promise<Ending> {
    const { list } = this;
    const take = async (): Promise<boolean> => {
      const table = await list.read('takeFromFeed');
      if (!table) return false;
      const part = sheetOf(table);
      if (table.isUnsure) this.gaps.add(undrawn);
      append(this.sheet, part);
      for (const line of linesOf(part)) this.view.push(line);
      return true;
    };
    for (await take(); !this.limit; ) {
      const moved = await inspect(list.frame).scrollFeed();
      if ((await list.waitFor(moved ? waitMs.draw : 0, take)) || moved) continue;
      const { onward, isBarred, total, page = 0, pages = 0 } = (await list.glance())?.pager ?? {};
      this.total = total ?? this.total;
      if (isBarred) return { doubt: 'Its way to more rows leaves the site, so it was not pressed.', mayBeEnd: true };
      if (!onward && page < pages) return { doubt: `Page ${page} of ${pages} has no way on.` };
      if (!onward) {
        const hasMore = async (): Promise<unknown> => (await take()) || (await list.glance())?.pager.onward;
        if (this.total === this.sheet.rows.length || !(await list.waitFor(waitMs.growth, hasMore))) {
          return (await list.glance())?.isBusy ? { doubt: 'The list is still loading.', mayBeEnd: true } : {};
        }
        continue;
      }
      const { documentId } = list.frame;
      await list.press(onward);
      await list.glance();
      if (list.frame.documentId !== documentId) {
        await inspect(list.frame).startFeed(list.key);
        const table = await list.read('takeFromFeed');
        if (!table || linesOf(sheetOf(table)).join() === this.view.join())
          return { doubt: 'The next page has no other rows.', mayBeEnd: true };
        this.addView(table);
      } else if (!(await list.waitFor(waitMs.press, take)) && (await list.glance())?.pager.onward) {
        return { doubt: 'Loading more added no rows.', mayBeEnd: true };
      }
    }
    return this.limit as Ending;
  }
}
