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
const parkingMs = 5000;

/** Marks the redirect by which a parked request goes on, which is not the server's. */
export const resumedHeader = 'x-outrigger-resumed';

/** So that the next worker can fail them, where the page would wait for ever. */
const held = new SessionStore<Handle[]>('held', () => []);
const parking = new Map<string, () => void>();
/** The Origin header of each request that is on its way back from being parked. */
const resuming = new Map<string, string | null>();

function command(tabId: number, { sessionId, requestId }: Handle, method: string, params = {}): Promise<unknown> {
  return chrome.debugger.sendCommand({ tabId, sessionId }, method, { requestId, ...params });
}

function fail(tabId: number, handle: Handle): Promise<unknown> {
  // An aborted load leaves the tab on its page, where any other failure would show an error page.
  const errorReason = handle.loadsPage ? 'Aborted' : 'BlockedByClient';
  return command(tabId, handle, 'Fetch.failRequest', { errorReason }).catch(() => undefined);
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
    this.handle = { sessionId, requestId: event.requestId, loadsPage: event.resourceType === 'Document' };
  }

  get loadsPage(): boolean {
    return this.handle.loadsPage;
  }

  /** Deals with a pause that parking or resuming caused, and reports whether this was one. */
  settleIfOwn(): boolean {
    const { requestId, networkId, responseErrorReason, responseStatusCode } = this.event;
    if (responseErrorReason || responseStatusCode) (parking.get(`${this.tabId}/${requestId}`) ?? (() => this.fail()))();
    else if (resuming.has(`${this.tabId}/${networkId}`)) this.goOn(`${this.tabId}/${networkId}`);
    else return false;
    return true;
  }

  note(): void {
    this.isNoted = true;
    void this.changeHeld((list) => list.push(this.handle));
  }

  /** Returns false if the request is no longer there. */
  async park(): Promise<boolean> {
    const key = `${this.tabId}/${this.handle.requestId}`;
    const arrived = new Promise<void>((resolve) => {
      parking.set(key, resolve);
      setTimeout(resolve, parkingMs);
    });
    // On another host, it would lose its SameSite cookies for good.
    const nowhere = Object.assign(new URL('/', this.event.request.url), { port: refusedPort });
    const params = { url: nowhere.href, interceptResponse: true };
    this.isParked = await command(this.tabId, this.handle, 'Fetch.continueRequest', params).then(
      () => true,
      () => false,
    );
    if (this.isParked) await arrived;
    parking.delete(key);
    return this.isParked;
  }

  /** Lets it go. If it is no longer there, says whether it may have left by itself. */
  async send(): Promise<'unsent' | 'lost' | undefined> {
    try {
      await (this.isParked ? this.resume() : command(this.tabId, this.handle, 'Fetch.continueRequest'));
      return undefined;
    } catch (error) {
      return this.isParked || String(error).includes('Invalid InterceptionId') ? 'unsent' : 'lost';
    } finally {
      this.forget();
    }
  }

  async fail(): Promise<void> {
    await fail(this.tabId, this.handle);
    this.forget();
  }

  private resume(): Promise<unknown> {
    const { networkId, request } = this.event;
    const origin = new Headers(request.headers).get('origin');
    const headers = {
      location: request.url,
      [resumedHeader]: '1',
      // A script's request to another origin may follow only a redirect that allows it.
      ...(origin && { 'access-control-allow-origin': origin, 'access-control-allow-credentials': 'true' }),
    };
    resuming.set(`${this.tabId}/${networkId}`, origin);
    const responseHeaders = Object.entries(headers).map(([name, value]) => ({ name, value }));
    return command(this.tabId, this.handle, 'Fetch.fulfillRequest', { responseCode: 307, responseHeaders, body: '' });
  }

  /** The detour has made its origin "null", which a server would refuse. Chrome adds the cookies itself. */
  private goOn(key: string): void {
    const origin = resuming.get(key);
    resuming.delete(key);
    const headers = Object.entries(this.event.request.headers)
      .filter(([name]) => name.toLowerCase() !== 'cookie')
      .map(([name, value]) => ({ name, value: (name.toLowerCase() === 'origin' && origin) || value }));
    command(this.tabId, this.handle, 'Fetch.continueRequest', { headers }).catch(() => undefined);
  }

  private forget(): void {
    if (this.isNoted) void this.changeHeld((list) => list.splice(list.indexOf(this.handle), 1));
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
