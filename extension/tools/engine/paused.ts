// One request that Chrome has paused. Chrome lets it go if the debugger leaves, as when the user closes the tab or
// dismisses the banner. So one that must wait is parked: sent to a port that Chrome refuses to connect to, and paused
// again at that error. From there it can only fail, or be redirected to its own address.
import { SessionStore } from './session-store.ts';

export interface PausedEvent {
  requestId: string;
  networkId?: string;
  frameId: string;
  resourceType: string;
  responseErrorReason?: string;
  responseStatusCode?: number;
  responseHeaders?: Array<{ name: string; value: string }>;
  request: {
    url: string;
    method: string;
    headers: Record<string, string>;
    postDataEntries?: Array<{ bytes?: string }>;
  };
}

/** All that failing a request takes. */
interface Handle {
  sessionId?: string;
  requestId: string;
  loadsPage: boolean;
}

const refusedPort = '1';
const detourMs = 5000;

/** Marks the redirect by which a parked request goes on, which is not the server's. */
export const resumedHeader = 'x-outrigger-resumed';

/** So that the next worker can fail them, where the page would wait for ever. */
const held = new SessionStore<Handle[]>('held', () => []);
/** Who waits for a request to be paused again: at its error while it is parked, or at its own address on the way back. */
const awaited = new Map<string, (paused: Paused) => void>();
/** The requests that were let go and will be paused again at their response. */
const followed = new Set<string>();

function command(tabId: number, { sessionId, requestId }: Handle, method: string, params = {}): Promise<unknown> {
  return chrome.debugger.sendCommand({ tabId, sessionId }, method, { requestId, ...params });
}

function fail(tabId: number, handle: Handle): Promise<unknown> {
  // An aborted load leaves the tab on its page, where any other failure would show an error page.
  const errorReason = handle.loadsPage ? 'Aborted' : 'BlockedByClient';
  return command(tabId, handle, 'Fetch.failRequest', { errorReason }).catch(() => undefined);
}

/** Gives a command, and returns the pause that it leads to, if that comes. */
async function pauseAfter(key: string, step: () => Promise<unknown>): Promise<Paused | undefined> {
  const { promise, resolve } = Promise.withResolvers<Paused | undefined>();
  const timer = setTimeout(resolve, detourMs);
  awaited.set(key, resolve);
  try {
    await step();
    return await promise;
  } finally {
    clearTimeout(timer);
    awaited.delete(key);
  }
}

export class Paused {
  private readonly handle: Handle;
  private isParked = false;
  private isNoted = false;

  constructor(
    private readonly tabId: number,
    sessionId: string | undefined,
    readonly event: PausedEvent,
  ) {
    // A service worker's fetch of a page is known only by this header.
    const loadsPage = event.resourceType === 'Document' || 'Upgrade-Insecure-Requests' in event.request.headers;
    this.handle = { sessionId, requestId: event.requestId, loadsPage };
  }

  get loadsPage(): boolean {
    return this.handle.loadsPage;
  }

  /** It is for a link with `download`, which no page's loader makes. */
  get savesLink(): boolean {
    return this.event.resourceType === 'Document' && !this.event.networkId;
  }

  get isAtResponse(): boolean {
    return Boolean(this.event.responseErrorReason || this.event.responseStatusCode);
  }

  /** Of the response. */
  header(wanted: string): string {
    return this.event.responseHeaders?.find(({ name }) => name.toLowerCase() === wanted)?.value ?? '';
  }

  /** The same for a request that is made again, whatever Chrome calls it. */
  get likeness(): string {
    const { method, url, postDataEntries } = this.event.request;
    return `${method} ${url} ${postDataEntries?.[0]?.bytes?.slice(0, 4096)}`;
  }

  /** Deals with a pause that parking or resuming caused, and reports whether this was one. */
  settleIfOwn(): boolean {
    const key = this.isAtResponse ? this.parkingKey : this.resumingKey;
    const waiter = awaited.get(key);
    awaited.delete(key);
    const isStray = !followed.delete(this.parkingKey) && Boolean(this.event.responseErrorReason);
    if (waiter) waiter(this);
    else if (isStray) void this.fail();
    return isStray || Boolean(waiter);
  }

  note(): void {
    this.isNoted = true;
    void this.changeHeld((list) => list.push(this.handle));
  }

  /** Returns false if the request is no longer there. */
  async park(): Promise<boolean> {
    // On another host, it would lose its SameSite cookies for good.
    const nowhere = Object.assign(new URL('/', this.event.request.url), { port: refusedPort });
    const divert = (): Promise<unknown> =>
      this.command('Fetch.continueRequest', { url: nowhere.href, interceptResponse: true });
    this.isParked = await pauseAfter(this.parkingKey, divert).then(
      () => true,
      () => false,
    );
    return this.isParked;
  }

  /**
   * Lets it go, after telling `renamed` if Chrome has a new name for it. If it is no longer there, this says whether it may have
   * left by itself.
   */
  async send(renamed?: (networkId?: string) => Promise<void>): Promise<'unsent' | 'lost' | undefined> {
    try {
      const last = this.isParked ? await pauseAfter(this.resumingKey, () => this.redirectBack()) : this;
      if (!last) return 'unsent';
      if (last.event.networkId !== this.event.networkId) await renamed?.(last.event.networkId);
      // Its response may be a download.
      const interceptResponse = last.loadsPage;
      if (interceptResponse) followed.add(last.parkingKey);
      await last.command('Fetch.continueRequest', {
        interceptResponse,
        ...(this.isParked && { headers: this.restored(last) }),
      });
      return undefined;
    } catch (error) {
      return this.isParked || String(error).includes('Invalid InterceptionId') ? 'unsent' : 'lost';
    } finally {
      this.forget();
    }
  }

  /** Lets a response go on as it is, unless it has been dealt with. */
  async pass(): Promise<void> {
    await this.command('Fetch.continueRequest').catch(() => undefined);
    this.forget();
  }

  async fail(): Promise<void> {
    await fail(this.tabId, this.handle);
    this.forget();
  }

  private get parkingKey(): string {
    return `${this.tabId} ${this.handle.sessionId} ${this.handle.requestId}`;
  }

  /** Through a service worker, the request comes back under another name. */
  private get resumingKey(): string {
    return `${this.tabId} ${this.likeness}`;
  }

  private get origin(): string | null {
    return new Headers(this.event.request.headers).get('origin');
  }

  command<T = unknown>(method: string, params: object = {}): Promise<T> {
    return command(this.tabId, this.handle, method, params) as Promise<T>;
  }

  private redirectBack(): Promise<unknown> {
    const { origin } = this;
    const headers = {
      location: this.event.request.url,
      [resumedHeader]: '1',
      // A script's request to another origin may follow only a redirect that allows it.
      ...(origin && { 'access-control-allow-origin': origin, 'access-control-allow-credentials': 'true' }),
    };
    const responseHeaders = Object.entries(headers).map(([name, value]) => ({ name, value }));
    return this.command('Fetch.fulfillRequest', { responseCode: 307, responseHeaders, body: '' });
  }

  /** The detour has made its origin "null", which a server would refuse. Chrome adds the cookies itself. */
  private restored({ event }: Paused): Array<{ name: string; value: string }> {
    return Object.entries(event.request.headers)
      .filter(([name]) => name.toLowerCase() !== 'cookie')
      .map(([name, value]) => ({ name, value: (name.toLowerCase() === 'origin' && this.origin) || value }));
  }

  private forget(): void {
    if (this.isNoted) void this.changeHeld((list) => list.splice(list.indexOf(this.handle), 1));
    this.isNoted = false;
  }

  private async changeHeld(change: (list: Handle[]) => unknown): Promise<void> {
    change(await held.get(this.tabId));
    await held.save(this.tabId);
  }
}

/** Fails the requests that a stopped worker held. Call it as the worker starts, before it holds any. */
export async function failLeftRequests(): Promise<void> {
  for (const tabId of await held.sweep()) {
    const left = (await held.get(tabId)).splice(0);
    await Promise.all(left.map((handle) => fail(tabId, handle)));
    if (left.length) await held.save(tabId);
  }
}
