// One call's hold on the requests that it causes. Each goes to the core as a reply, and the call goes on with the ruling.
import type { BrowserCall, BrowserResult, HeldRequest, RequestFate, Ruling } from '../../generated/wire.gen.ts';
import { maxHeldBodyBytes } from '../../generated/wire.gen.ts';
import { markActing } from './interrupted.ts';
import { acting, announced } from './sent.ts';
import { startClock, stopClock } from './tab-time.ts';

export interface Hold {
  request: HeldRequest;
  /** Returns false if the request is no longer there. */
  park(): Promise<boolean>;
  rule(send: boolean): Promise<void>;
}

const byTab = new Map<number, Guard>();
const byCall = new Map<string, Guard>();

export const guardOf = (tabId: number): Guard | undefined => byTab.get(tabId);

export class Guard {
  /** The tab has loaded another page, whose scripts and frames are not the call's doing. */
  pageChanged = false;
  heldBack = false;
  /** The IDs of the requests that were let go. */
  readonly sent = new Set<string>();
  /** What the page last said of a navigation that it was about to make. */
  formUrl?: string;
  reloadUrl?: string;
  /** Picks out the requests that the tool itself will not have sent. The core never hears of them. */
  refuses?: (request: HeldRequest) => boolean;
  private tabId?: number;
  private readonly stopper = new AbortController();
  private readonly queue: Hold[] = [];
  private outcome?: Promise<BrowserResult>;
  private ended = false;
  private wake = (): void => {};

  constructor(readonly call: BrowserCall) {}

  /** Starts the work, and returns its first reply. */
  start(work: (signal: AbortSignal) => Promise<BrowserResult>, signal: AbortSignal): Promise<BrowserResult> {
    byCall.set(this.call.id, this);
    const end = (): void => {
      this.ended = true;
      this.wake();
    };
    this.outcome = work(this.stopper.signal);
    this.outcome.then(end, end);
    return this.nextReply(signal);
  }

  /** Rules on the request that a call stopped at, and returns its next reply. */
  static async resume(id: string, { request, order }: Ruling, signal: AbortSignal): Promise<BrowserResult> {
    const guard = byCall.get(id);
    const hold = guard?.queue[0];
    if (!guard || hold?.request.id !== request) throw new Error('The request is no longer held.');
    if (order === 'park') {
      const failed = !(await hold.park());
      // The worker may now stop at leisure, and what the user then sends from the tab is their own.
      await markActing(guard.tabId ?? 0, false);
      return { text: '', failed };
    }
    const send = order === 'send';
    guard.queue.shift();
    if (send) guard.sent.add(request);
    else guard.heldBack = true;
    startClock(guard.tabId ?? 0);
    if (guard.tabId !== undefined && !guard.pageChanged) await markActing(guard.tabId, true);
    await hold.rule(send && !signal.aborted);
    return guard.nextReply(signal);
  }

  /** Ends the calls of a chat whose run has ended while they held a request. */
  static async endAll(chat: string): Promise<void> {
    await Promise.all([...byCall.values()].filter(({ call }) => call.chat === chat).map((guard) => guard.stop()));
  }

  /** From now on, the tab's requests are this call's. */
  watch(tabId: number): Promise<void> {
    this.tabId = tabId;
    byTab.set(tabId, this);
    acting.set(tabId, this.sent);
    return markActing(tabId, true);
  }

  hold(hold: Hold): void {
    if (this.stopper.signal.aborted || this.refuses?.(hold.request)) return void hold.rule(false);
    this.queue.push(hold);
    this.wake();
  }

  /**
   * Puts to the core a request that the caller is about to cause itself. If that may leave, this returns its fate,
   * which the caller keeps up to date.
   */
  announce(request: Omit<HeldRequest, 'id'>): Promise<RequestFate | undefined> {
    const { promise, resolve } = Promise.withResolvers<RequestFate | undefined>();
    const id = `0-${crypto.randomUUID().slice(0, 8)}`;
    this.hold({
      request: { ...request, id, body: request.body?.slice(0, maxHeldBodyBytes) },
      park: async () => true,
      rule: async (send) => resolve(send ? announced.set(id, { fate: 'waiting' }).get(id) : undefined),
    });
    return promise;
  }

  private async stop(): Promise<void> {
    this.stopper.abort();
    startClock(this.tabId ?? 0);
    await Promise.all(this.queue.splice(0).map((hold) => hold.rule(false)));
    void this.outcome?.catch(() => undefined).then(() => this.letGo());
  }

  private async nextReply(signal: AbortSignal): Promise<BrowserResult> {
    const stop = (): void => void this.stop();
    signal.addEventListener('abort', stop);
    if (signal.aborted) await this.stop();
    while (!this.ended && !this.queue[0]) {
      await new Promise<void>((resolve) => {
        this.wake = resolve;
      });
    }
    signal.removeEventListener('abort', stop);
    if (this.queue[0]) {
      stopClock(this.tabId ?? 0);
      return { text: '', held: this.queue[0].request };
    }
    this.letGo();
    return this.outcome as Promise<BrowserResult>;
  }

  private letGo(): void {
    if (byCall.get(this.call.id) === this) byCall.delete(this.call.id);
    if (this.tabId === undefined || byTab.get(this.tabId) !== this) return;
    byTab.delete(this.tabId);
    acting.delete(this.tabId);
    void markActing(this.tabId, false);
  }
}
