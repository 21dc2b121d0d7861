// Follows each request that the core has let go, to its answer. The list outlasts the worker, as the request does.
import type { Fate, RequestFate } from '../../generated/wire.gen.ts';
import { resumedHeader } from './paused.ts';
import { SessionStore } from './session-store.ts';

export interface Sent extends RequestFate {
  /** The core's name for it. */
  id: string;
  chat: string;
  /** Chrome's name for it and for all that it is redirected to. */
  networkId: string;
  /** The rest of its address may hold a password. */
  origin: string;
  loadsPage: boolean;
  /** It was answered by a redirect, and what that led to has not ended. */
  leadsOn?: boolean;
}

interface NetworkEvent {
  requestId: string;
  response?: { status: number };
  redirectResponse?: { status: number; headers: Record<string, string> };
  errorText?: string;
  canceled?: boolean;
}

const keptPerTab = 200;
/** With these, no byte of the request can have reached a server. */
const neverConnected =
  /NAME_NOT_RESOLVED|CONNECTION_REFUSED|INTERNET_DISCONNECTED|ADDRESS_|ERR_CERT_|UNSAFE_PORT|BLOCKED_BY_CLIENT/;

const lists = new SessionStore<Sent[]>('sent', () => []);
/** By tab, the IDs of what the call under way has sent. If one of them is cancelled, the page itself dropped it. */
export const acting = new Map<number, Set<string>>();

/** Requests that no debugger follows, by the core's name. A stopped worker loses them, as it does their answers. */
export const announced = new Map<string, RequestFate>();

export async function noteSent(tabId: number, sent: Omit<Sent, 'fate'>): Promise<void> {
  const list = await lists.get(tabId);
  if (list.at(-1)?.id === sent.id) list.pop();
  list.push({ ...sent, fate: 'waiting' });
  list.splice(0, list.length - keptPerTab);
  await lists.save(tabId);
}

/** The latest request that was let go under this name of Chrome's. */
export async function sentAs(tabId: number, networkId: string): Promise<Sent | undefined> {
  return (await lists.get(tabId)).findLast((sent) => sent.networkId === networkId);
}

/** The requests that may yet be redirected, as they or what they led to are still on their way. */
export async function underWayIn(tabId: number): Promise<Sent[]> {
  return (await lists.get(tabId)).filter(({ fate, leadsOn }) => fate === 'waiting' || leadsOn);
}

/** With no name of Chrome's, it is for all the tab's requests. */
async function noteLead(tabId: number, leadsOn: boolean, networkId?: string): Promise<void> {
  const changed = (await lists.get(tabId)).filter(
    (sent) => (networkId ?? sent.networkId) === sent.networkId && Boolean(sent.leadsOn) !== leadsOn,
  );
  for (const sent of changed) sent.leadsOn = leadsOn;
  if (changed.length) await lists.save(tabId);
}

async function waitingIn(tabId: number): Promise<Sent[]> {
  return (await lists.get(tabId)).filter(({ fate }) => fate === 'waiting');
}

/** Gives a fate to the waiting requests that `choose` picks. */
export async function settleSent(
  tabId: number,
  choose: (waiting: Sent[]) => Sent[],
  fate: Fate,
  status?: number,
): Promise<void> {
  const chosen = choose(await waitingIn(tabId));
  for (const sent of chosen) Object.assign(sent, { fate, status });
  if (chosen.length) await lists.save(tabId);
}

export function hearOfSent(
  tabId: number,
  method: string,
  event: NetworkEvent & { frame?: { parentId?: string } },
): void {
  const own = (waiting: Sent[]): Sent[] => waiting.filter(({ networkId }) => networkId === event.requestId);
  const cancel = (choose: (waiting: Sent[]) => Sent[]): void => {
    const ofCall = acting.get(tabId);
    const byScript = (waiting: Sent[]): Sent[] => choose(waiting).filter(({ loadsPage }) => !loadsPage);
    void settleSent(tabId, (waiting) => byScript(waiting).filter(({ id }) => ofCall?.has(id)), 'dropped');
    void settleSent(tabId, byScript, 'lost');
  };
  if (method === 'Network.requestWillBeSent' && event.redirectResponse) {
    if (resumedHeader in event.redirectResponse.headers) return;
    void noteLead(tabId, true, event.requestId);
    void settleSent(tabId, (waiting) => own(waiting).slice(0, 1), 'answered', event.redirectResponse.status);
  } else if (method === 'Network.responseReceived') {
    void noteLead(tabId, false, event.requestId);
    void settleSent(tabId, own, 'answered', event.response?.status);
  } else if (method === 'Network.loadingFailed') {
    const failed = neverConnected.test(event.errorText ?? '') ? 'unsent' : 'lost';
    void noteLead(tabId, false, event.requestId);
    if (event.canceled) cancel(own);
    void settleSent(tabId, own, failed);
  } else if (method === 'Page.frameNavigated' && !event.frame?.parentId) {
    // Nothing more is heard of the requests of a page that has gone.
    void noteLead(tabId, false);
    cancel((waiting) => waiting);
  }
}

/** The debugger has left the tab. */
export function loseSent(tabId: number): void {
  void noteLead(tabId, false);
  void settleSent(tabId, (waiting) => waiting, 'lost');
}

/** IDs start with their tab's. One that is not known is lost: its tab has closed, or the browser has. */
export function fatesOf(ids: string[]): Promise<RequestFate[]> {
  return Promise.all(
    ids.map(async (id) => {
      const known = announced.get(id) ?? (await lists.get(Number.parseInt(id, 10))).find((sent) => sent.id === id);
      const { fate = 'lost', status } = known ?? {};
      if (fate !== 'waiting') announced.delete(id);
      return { fate, status };
    }),
  );
}

export const forgetSentOfClosedTabs = (): Promise<unknown> => lists.sweep();

export async function forgetSentOf(chats: string[]): Promise<void> {
  for (const tabId of await lists.sweep()) {
    const list = await lists.get(tabId);
    list.splice(0, list.length, ...list.filter(({ chat }) => !chats.includes(chat)));
    await lists.save(tabId);
  }
}
