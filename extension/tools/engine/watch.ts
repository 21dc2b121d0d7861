// Follows what an action sets off in a tab, and knows when that has ended.
import type { BrowserResult } from '../../generated/wire.gen.ts';
import { type Dialog, onEvent, requestsInFlight, send } from './debugger.ts';
import { type Begun, begunIn, isReceiving } from './download-log.ts';
import { takeDownloads } from './downloads.ts';
import { NoAnswer } from './failure.ts';
import type { Frame } from './frame.ts';
import type { Tab } from './tab.ts';
import { DialogOpen } from './tab-connection.ts';
import { tabTime, withinTabTime } from './tab-time.ts';
import { poll } from './timing.ts';

/** The longest waits, in ms. Each ends as soon as its event comes. */
const limits = { announcement: 500, navigation: 30_000, load: 2000, requests: 3000, mutations: 500 };

interface NavigationEvent {
  tabId: number;
  frameId: number;
  processId: number;
  error?: string;
}

/** A document that is left while it loads reports an error too. Unlike a navigation's, it names a process. */
const isCutShort = ({ error, processId }: NavigationEvent): boolean => error === 'net::ERR_ABORTED' && processId !== -1;

export class Watch {
  /** The top frame has loaded another document. */
  committed = false;
  /** The top frame's address changed within its document. */
  rerouted = false;
  /** A frame within the page has gone to another address. */
  frameMoved = false;
  /** Why the top frame's last navigation failed, such as `net::ERR_NAME_NOT_RESOLVED`. */
  error?: string;
  /** Requests or a navigation were still under way when waiting stopped. */
  unfinished = false;
  closed = false;
  readonly opened: number[] = [];
  readonly alerts: string[] = [];
  /** The backend node id of a file field that asked for its picker. */
  picker?: number;
  navigating = false;
  onBlankTab?: (tabId: number) => void;
  private started = false;
  private navigations = 0;
  private announcedTabs = 0;
  private loadedDocument?: string;
  private readonly openedUrls = new Set<string>();
  private readonly downloadsElsewhere: number[] = [];
  private readonly startedAt = performance.now();
  private readonly stops: Array<() => void> = [];
  private readonly waiters = new Set<() => void>();

  constructor(readonly tab: Tab) {
    const { webNavigation, tabs } = chrome;
    this.onTop(webNavigation.onCommitted, () => {
      this.navigating = false;
      this.committed = true;
      this.error = undefined;
    });
    this.onTop(webNavigation.onErrorOccurred, ({ error }) => {
      this.navigating = false;
      this.error = error;
    });
    for (const event of [webNavigation.onHistoryStateUpdated, webNavigation.onReferenceFragmentUpdated]) {
      this.onTop(event, () => {
        this.navigating = false;
        this.rerouted = true;
      });
    }
    for (const event of [
      webNavigation.onCommitted,
      webNavigation.onHistoryStateUpdated,
      webNavigation.onReferenceFragmentUpdated,
    ]) {
      this.on(event, ({ tabId, frameId }) => {
        this.frameMoved ||= tabId === tab.id && frameId !== 0;
      });
    }
    // Chrome takes listeners one by one. Were this not after those above, a navigation could be heard to begin and never to end.
    this.onTop(webNavigation.onBeforeNavigate, () => {
      this.navigating = true;
      this.started = true;
      this.error = undefined;
    });
    this.on(webNavigation.onCreatedNavigationTarget, ({ sourceTabId, tabId, url }) => {
      if (sourceTabId !== tab.id) return;
      this.opened.push(tabId);
      this.openedUrls.add(url);
      if (!url || url === 'about:blank') this.onBlankTab?.(tabId);
    });
    this.on(webNavigation.onCompleted, ({ tabId, frameId, documentId }) => {
      if (tabId === tab.id && frameId === 0) this.loadedDocument = documentId;
    });
    this.on(tabs.onRemoved, (tabId) => {
      this.closed ||= tabId === tab.id;
    });
    // A tab that was opened for a download has no debugger to tell of it.
    this.on(chrome.downloads.onCreated, ({ id, url, finalUrl }) => {
      if (this.openedUrls.has(url) || this.openedUrls.has(finalUrl)) this.downloadsElsewhere.push(id);
    });
    tab.alerts = this.alerts;
    this.stops.push(onEvent(tab.id, (method, params) => this.hear(method, params)));
  }

  /** Runs `work` with a watch on the tab. */
  static async during<T>(tab: Tab, work: (watch: Watch) => Promise<T>): Promise<T> {
    const watch = new Watch(tab);
    try {
      return await work(watch);
    } finally {
      tab.alerts = undefined;
      for (const stop of watch.stops) stop();
    }
  }

  private on<Args extends unknown[]>(
    event: {
      addListener(listener: (...args: Args) => void): void;
      removeListener(listener: (...args: Args) => void): void;
    },
    hear: (...args: Args) => void,
  ): void {
    const listener = (...args: Args): void => {
      hear(...args);
      for (const wake of this.waiters) wake();
    };
    event.addListener(listener);
    this.stops.push(() => event.removeListener(listener));
  }

  private onTop(event: unknown, hear: (details: NavigationEvent) => void): void {
    this.on(event as chrome.events.Event<(details: NavigationEvent) => void>, (details: NavigationEvent) => {
      if (details.tabId !== this.tab.id || details.frameId !== 0 || isCutShort(details)) return;
      this.navigations++;
      hear(details);
    });
  }

  private hear(method: string, params: unknown): void {
    if (method === 'Page.fileChooserOpened') this.picker = (params as { backendNodeId?: number }).backendNodeId;
    if (method === 'Page.windowOpen') this.announcedTabs++;
    if (method === 'Page.javascriptDialogOpening') {
      const dialog = params as Dialog;
      if (dialog.type === 'alert') this.alerts.push(dialog.message.slice(0, 500));
      // The user may have been quicker.
      if (this.tab.acknowledges(dialog))
        send(this.tab.id, 'Page.handleJavaScriptDialog', { accept: true }).catch(() => undefined);
    }
    for (const wake of this.waiters) wake();
  }

  /** Waits until a condition on the watched events holds, the tab closes or `ms` have passed. */
  async until(holds: () => boolean, ms: number): Promise<boolean> {
    if (holds()) return true;
    const { promise, resolve } = Promise.withResolvers<void>();
    const wake = (): void => void ((holds() || this.closed) && resolve());
    this.waiters.add(wake);
    wake();
    // A request goes stale with no event.
    const timer = setInterval(wake, 25);
    try {
      await this.tab.answer(() => withinTabTime(this.tab.id, ms, this.tab.signal, promise, () => undefined), ms + 1000);
    } finally {
      clearInterval(timer);
      this.waiters.delete(wake);
    }
    return holds();
  }

  get downloading(): boolean {
    return begunIn(this.tab.id).length > 0 || isReceiving(this.tab.id);
  }

  /** Takes the files that began to download, in this tab or in one that it opened. */
  async downloads(): Promise<Partial<BrowserResult>> {
    const described = async (id: number): Promise<Begun> => {
      const find = async (): Promise<chrome.downloads.DownloadItem | undefined> =>
        (await chrome.downloads.search({ id }))[0];
      await poll(limits.announcement, this.tab.signal, async () => (await find())?.filename);
      const item = await find();
      return { name: item?.filename.split(/[\\/]/).at(-1) ?? '', url: item?.finalUrl ?? '' };
    };
    return takeDownloads(this.tab, await Promise.all(this.downloadsElsewhere.map(described)));
  }

  /** Whether the document that the action began in has been replaced, or is about to be. */
  get left(): boolean {
    return this.committed || this.navigating || this.closed;
  }

  /** Waits for the navigation that the caller asked for to begin. The error of one that it displaces comes first. */
  begun(ms: number, mayBeInFrame = false): Promise<boolean> {
    return this.until(() => this.started || this.committed || this.rerouted || (mayBeInFrame && this.frameMoved), ms);
  }

  /** A frame's answer, or undefined if its document goes first. One that enters the back-forward cache never answers. */
  async unlessLeft<T>(work: Promise<T>): Promise<T | undefined> {
    const { navigations } = this;
    const { promise, resolve, reject } = Promise.withResolvers<T | undefined>();
    const wake = (): void =>
      void ((this.closed || (this.committed && this.navigations !== navigations)) && resolve(undefined));
    this.waiters.add(wake);
    work.then(resolve, (error: unknown) =>
      error instanceof NoAnswer && !(error instanceof DialogOpen) ? resolve(undefined) : reject(error),
    );
    return promise.finally(() => this.waiters.delete(wake));
  }

  /** Waits until navigation, requests and changes to the document have stopped. `frame` is where the action was. */
  async settle(frame?: Frame, navigationMs = limits.navigation): Promise<void> {
    const deadline = tabTime(this.tab.id) + navigationMs;
    const budget = { requests: limits.requests, mutations: limits.mutations };
    const spend = async <T>(kind: keyof typeof budget, work: Promise<T>): Promise<T> => {
      const start = tabTime(this.tab.id);
      const result = await work;
      budget[kind] -= tabTime(this.tab.id) - start;
      return result;
    };
    const isIdle = (): boolean => this.navigating || !requestsInFlight(this.tab.id, this.startedAt);
    let watched = frame;
    let loadedAt = -1;
    while (!this.closed) {
      this.unfinished = !(await this.until(() => !this.navigating, deadline - tabTime(this.tab.id)));
      if (this.unfinished) return;
      const { navigations } = this;
      if ((this.committed || !watched) && loadedAt !== navigations) {
        watched = await this.unlessLeft(this.load(deadline));
        loadedAt = navigations;
      }
      const pulse = watched && (await spend('mutations', this.unlessLeft(watched.agent.pulse())));
      if (!watched?.parent && (!pulse || pulse.leaving) && !this.error) {
        await this.until(
          () => this.navigating || this.navigations !== navigations || this.downloading,
          limits.announcement,
        );
      }
      const wasIdle = isIdle();
      this.unfinished = !(await spend('requests', this.until(isIdle, budget.requests)));
      const moved = this.navigating || this.navigations !== navigations;
      const isActive = moved || (!wasIdle && !this.unfinished) || (pulse?.busy && budget.mutations > 0);
      if (!isActive || tabTime(this.tab.id) > deadline) break;
    }
    await this.until(() => this.opened.length >= this.announcedTabs, limits.announcement * 2);
  }

  private async load(deadline: number): Promise<Frame> {
    const top = await this.tab.current();
    const { signal } = this.tab;
    await withinTabTime(this.tab.id, deadline - tabTime(this.tab.id), signal, top.agent.parsed(), () => undefined);
    const { readyState } = await top.agent.standing(this.tab.call.chat);
    if (readyState !== 'complete')
      await this.until(() => this.loadedDocument === top.documentId || this.navigating, limits.load);
    return top;
  }
}
