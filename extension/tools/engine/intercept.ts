// Chrome pauses a debugged tab's requests before they leave. Those that a call caused go to its guard, and the rest go on.
import { type HeldRequest, maxHeldBodyBytes, type RequestKind } from '../../generated/wire.gen.ts';
import { type Guard, guardOf } from './guard.ts';
import { hearOfSent, noteSent, type Sent, sentAs, settleSent } from './sent.ts';
import { SessionStore } from './session-store.ts';

type Target = chrome.debugger.DebuggerSession & { tabId: number };

interface Paused {
  requestId: string;
  networkId?: string;
  frameId: string;
  resourceType: string;
  redirectedRequestId?: string;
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

interface Habits {
  topFrame?: string;
  /** How often the page has made each request while no call was under way. */
  unprompted: Map<string, number>;
  /** What the core refused, which a page may try again after the call has ended. */
  refused: Set<string>;
}

const kinds: Record<string, RequestKind> = { Document: 'load', XHR: 'script', Fetch: 'script', Ping: 'beacon' };
const maxHabits = 100;

export const interception = { patterns: Object.keys(kinds).map((resourceType) => ({ resourceType })) };

/** Chrome lets a paused request go when the debugger leaves, so the next worker must be able to fail it. */
const held = new SessionStore<Handle[]>('held', () => []);
const habits = new Map<number, Habits>();

function habitsOf(tabId: number): Habits {
  const known = habits.get(tabId) ?? { unprompted: new Map(), refused: new Set() };
  habits.set(tabId, known);
  return known;
}

export function noteTopFrame(tabId: number, frameId: string): void {
  habitsOf(tabId).topFrame = frameId;
}

/** Returns false if the page has dropped the request meanwhile. */
function release(tabId: number, { sessionId, requestId, loadsPage }: Handle, send: boolean): Promise<boolean> {
  // An aborted load leaves the tab on its page, where any other failure would show an error page.
  const failure = { requestId, errorReason: loadsPage ? 'Aborted' : 'BlockedByClient' };
  const target = { tabId, sessionId };
  const sending = send
    ? chrome.debugger.sendCommand(target, 'Fetch.continueRequest', { requestId })
    : chrome.debugger.sendCommand(target, 'Fetch.failRequest', failure);
  return sending.then(
    () => true,
    () => false,
  );
}

function bodyOf({ postDataEntries = [] }: Paused['request']): string {
  const start = postDataEntries.map(({ bytes = '' }) => atob(bytes.slice(0, (maxHeldBodyBytes >> 2) * 8))).join('');
  return new TextDecoder().decode(Uint8Array.from(start.slice(0, maxHeldBodyBytes), (byte) => byte.charCodeAt(0)));
}

const writes = ({ method }: Paused['request']): boolean => !['GET', 'HEAD', 'OPTIONS'].includes(method);
const likenessOf = (request: Paused['request']): string =>
  `${request.method} ${request.url} ${request.postDataEntries?.[0]?.bytes?.slice(0, 4096)}`;

function describe(tabId: number, guard: Guard, { request, resourceType }: Paused, before?: Sent): HeldRequest {
  const kind = kinds[resourceType] ?? 'script';
  const isLoadOf = (url?: string): boolean => kind === 'load' && url?.split('#')[0] === request.url;
  return {
    id: `${tabId}-${crypto.randomUUID().slice(0, 8)}`,
    method: request.method,
    url: request.url,
    kind,
    body: bodyOf(request),
    contentType: new Headers(request.headers).get('content-type') ?? '',
    follows: before?.id,
    byForm: isLoadOf(guard.formUrl),
    reloads: isLoadOf(guard.reloadUrl),
    polled: (habitsOf(tabId).unprompted.get(likenessOf(request)) ?? 0) > 1,
  };
}

function hold(tabId: number, guard: Guard, paused: Paused, handle: Handle, before?: Sent): void {
  const request = describe(tabId, guard, paused, before);
  const { refused } = habitsOf(tabId);
  const changeHeld = async (change: (list: Handle[]) => unknown): Promise<void> => {
    change(await held.get(tabId));
    await held.save(tabId);
  };
  void changeHeld((list) => list.push(handle));
  guard.hold({
    request,
    async rule(send) {
      const { id, url } = request;
      if (send) {
        refused.delete(likenessOf(paused.request));
        await noteSent(tabId, { id, url, networkId: paused.networkId ?? id, loadsPage: handle.loadsPage });
      } else refused.add(likenessOf(paused.request));
      const wasThere = await release(tabId, handle, send);
      if (!wasThere) await settleSent(tabId, (waiting) => waiting.filter((sent) => sent.id === id), 'unsent');
      void changeHeld((list) => list.splice(list.indexOf(handle), 1));
    },
  });
}

async function onPaused({ tabId, sessionId }: Target, paused: Paused): Promise<unknown> {
  const { request, requestId, networkId = '', redirectedRequestId } = paused;
  const handle = { sessionId, requestId, loadsPage: paused.resourceType === 'Document' };
  const { topFrame, unprompted, refused } = habitsOf(tabId);
  const before = redirectedRequestId ? await sentAs(tabId, networkId) : undefined;
  const guard = guardOf(tabId);
  const leaves = before && new URL(before.url).origin !== new URL(request.url).origin;
  // The call that sent it has ended, and nobody is left to judge where it now leads.
  if (before && !guard?.sent.has(before.id)) return release(tabId, handle, !leaves);
  const loadsTop = handle.loadsPage && paused.frameId === topFrame;
  if (guard && (before || loadsTop || (writes(request) && !guard.pageChanged))) {
    return hold(tabId, guard, paused, handle, before);
  }
  if (!writes(request) || handle.loadsPage) return release(tabId, handle, true);
  const likeness = likenessOf(request);
  if (unprompted.size === maxHabits) unprompted.clear();
  if (!refused.has(likeness)) unprompted.set(likeness, (unprompted.get(likeness) ?? 0) + 1);
  return release(tabId, handle, !refused.has(likeness));
}

// biome-ignore lint/suspicious/noExplicitAny: each protocol event has its own shape
export function hearOfRequests(target: Target, method: string, params: any): void {
  const guard = guardOf(target.tabId);
  if (method === 'Fetch.requestPaused') void onPaused(target, params);
  else hearOfSent(target.tabId, method, params);
  if (!guard) return;
  if (method === 'Page.frameNavigated' && !params.frame.parentId) guard.pageChanged = true;
  if (method === 'Page.frameRequestedNavigation' && params.reason.startsWith('form')) guard.formUrl = params.url;
  if (method === 'Page.frameStartedNavigating' && /^(reload|restore|history)/.test(params.navigationType)) {
    guard.reloadUrl = params.url;
  }
}

/** Nothing more will be heard of a tab's requests. */
export function forgetRequests(tabId: number): void {
  habits.delete(tabId);
  void settleSent(tabId, (waiting) => waiting, 'lost');
}

/** Fails the requests that a stopped worker held. Call it as the worker starts, before it holds any. */
export async function failLeftRequests(): Promise<void> {
  for (const tabId of await held.sweep()) {
    const left = (await held.get(tabId)).splice(0);
    await Promise.all(left.map((handle) => release(tabId, handle, false)));
    if (left.length) await held.save(tabId);
  }
}
