// One list in a tab, through the pages that replace each other. The worker keeps the time, because a background tab
// throttles timers.
import type { Glance, ListKey } from '../../page/content/lists.ts';
import type { Press } from '../../page/content/pager.ts';
import type { Table } from '../../page/content/tables.ts';
import { Action } from '../engine/action.ts';
import { interceptPickers, requestsInFlight } from '../engine/debugger.ts';
import { Failure, NoAnswer } from '../engine/failure.ts';
import type { Frame } from '../engine/frame.ts';
import { inputFor } from '../engine/input.ts';
import { point } from '../engine/pointer.ts';
import { DialogOpen } from '../engine/tab-connection.ts';
import { poll } from '../engine/timing.ts';
import type { Context } from '../engine/tool.ts';
import { Watch } from '../engine/watch.ts';
import { inspect, withFrames } from './frames.ts';

/** How long a page gets to show other rows, and how long while it is still loading. */
const turnMs = 3000;
const loadMs = 30_000;

export class FollowedList {
  private since = performance.now();

  constructor(
    readonly context: Context,
    public frame: Frame,
    public key: ListKey,
  ) {}

  /** Asks until there is an answer: for `ms`, and beyond that while requests are under way. */
  async waitFor<T>(ms: number, ask: () => Promise<T>): Promise<T> {
    const { tab, signal } = this.context;
    const deadline = performance.now() + loadMs;
    let answer = await poll(ms, signal, ask);
    while (!answer && requestsInFlight(tab.id, this.since) && performance.now() < deadline) {
      answer = await poll(500, signal, ask);
    }
    return answer;
  }

  private async findFrame(): Promise<void> {
    const { tab } = this.context;
    const top = await tab.current();
    tab.requireJudgedSite(top.url);
    const { frameId, url } = this.frame;
    const frames = frameId ? (await withFrames({ frame: top })).map(({ frame }) => frame) : [top];
    const frame = frames.find((each) => each.frameId === frameId && new URL(each.url).origin === new URL(url).origin);
    if (!frame) throw new NoAnswer('The frame of the list went away.');
    if (frame.documentId !== this.frame.documentId && 'within' in this.key) this.key.within = undefined;
    this.frame = frame;
    await frame.agent.parsed();
  }

  /** Undefined while the page shows no such list. */
  async glance(): Promise<Glance | undefined> {
    try {
      await this.findFrame();
      return await inspect(this.frame).glanceAtList(this.key);
    } catch (error) {
      if (error instanceof NoAnswer && !(error instanceof DialogOpen)) return undefined;
      throw error;
    }
  }

  async read(how: 'readList' | 'takeFromFeed' = 'readList'): Promise<Table | undefined> {
    const reading = await inspect(this.frame)[how](this.key);
    this.key = reading?.key ?? this.key;
    return reading?.table;
  }

  /** Clicks a control of the pager. No page of another site loads, and one that is unproven sends nothing. */
  async press({ id, isUnproven }: Press): Promise<void> {
    const { tab, guard } = this.context;
    const { frame } = this;
    const input = await inputFor(tab);
    if (isUnproven && !input.trusted)
      throw new Failure('Its Next may not be a pager, and cannot be tried without the debugger.');
    let refusal = '';
    if (guard) {
      guard.pageChanged = false;
      guard.refuses = ({ kind, url, method, polled }) => {
        const leaves =
          kind === 'load' &&
          ![frame.url, tab.call.tab?.url ?? ''].some((own) => URL.parse(own)?.origin === new URL(url).origin);
        const sends = isUnproven && method !== 'GET';
        if (leaves) refusal = 'Its Next leads to another site, which was not loaded.';
        else if (sends && kind !== 'beacon' && !polled)
          refusal = 'Its Next tried to send something, so it may not be a pager. That was held back.';
        return leaves || sends;
      };
    }
    this.since = performance.now();
    await Watch.during(tab, async (watch) => {
      try {
        await point(new Action(tab, input, watch, frame, ''), { ...(await frame.agent.describe(id)), frame }, 'click');
        await watch.settle(frame);
      } finally {
        if (input.trusted) void interceptPickers(tab.id, false);
      }
    });
    if (refusal) throw new Failure(refusal);
    if (guard?.heldBack) throw new Failure('A request of the pager was held back.');
  }

  /** Presses, and returns what the list shows once its rows are others, or else in the end. */
  async turn(press: Press, before: Glance): Promise<Glance | undefined> {
    const { documentId } = this.frame;
    await this.press(press);
    let now: Glance | undefined;
    await this.waitFor(turnMs, async () => {
      now = await this.glance();
      const isOther = now?.print !== before.print || this.frame.documentId !== documentId;
      return now?.count && isOther && (!now.isBusy || before.isBusy);
    });
    return now;
  }
}
