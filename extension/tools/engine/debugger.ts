// The debugger session of each tab: who holds it, its open dialog, and its requests in flight.

import { isReceiving } from './download-log.ts';
import { forgetRequests, hearOfRequests, interception, noteTopFrame } from './intercept.ts';
import { takeUpInterrupted } from './interrupted.ts';
import { failLeftRequests } from './paused.ts';
import { forgetProblems, noteOrigin, noteProblems } from './problems.ts';
import { underWayIn } from './sent.ts';
import { SessionStore } from './session-store.ts';
import { tabTime } from './tab-time.ts';
import { inTurn, poll } from './timing.ts';

export interface Dialog {
  type: 'alert' | 'confirm' | 'prompt' | 'beforeunload';
  message: string;
  defaultPrompt?: string;
}

interface Session {
  /** The chats whose runs use it. */
  chats: string[];
  dialog?: Dialog;
  /** The user dismissed Chrome's banner, so it stays away until these runs end. */
  declined?: boolean;
}

interface Request {
  startedAt: number;
  /** When to stop waiting for it, by the tab's clock. A body that the page never reads never finishes loading. */
  staleAt: number;
}

interface FrameTree {
  frameTree: { frame: { id: string; securityOrigin: string } };
}

// biome-ignore lint/suspicious/noExplicitAny: each protocol event has its own shape
type EventListener = (method: string, params: any) => void;

const sessions = new SessionStore<Session>('debugger', () => ({ chats: [] }));
const attachments = new Map<number, Promise<boolean>>();
/** The sessions of the frames in other processes. */
const children = new Map<number, Set<string>>();
const requests = new Map<number, Map<string, Request>>();
const requestTimes = new Map<number, number>();
const followedConsoles = new Set<number>();
const listeners = new Set<{ tabId: number; hear: EventListener }>();
const awaitedTypes = new Set(['Fetch', 'XHR', 'Script', 'Document']);
/** How long the debugger stays after a run for a request that has no answer yet. */
const lingerMs = 60_000;
const frames = { type: 'iframe' };
const autoAttach = { autoAttach: true, flatten: true, waitForDebuggerOnStart: false, filter: [frames] };

export function send<T = unknown>(tabId: number, method: string, params: object = {}): Promise<T> {
  return chrome.debugger.sendCommand({ tabId }, method, { ...params }) as Promise<T>;
}

/** Hears a tab's protocol events until the returned function is called. */
export function onEvent(tabId: number, hear: EventListener): () => void {
  const listener = { tabId, hear };
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Follows the requests of a page or frame, and the frames in other processes below it. */
function follow(target: chrome.debugger.DebuggerSession): Promise<unknown> {
  return Promise.all([
    chrome.debugger.sendCommand(target, 'Network.enable', { maxTotalBufferSize: 0, maxResourceBufferSize: 0 }),
    chrome.debugger.sendCommand(target, 'Fetch.enable', interception),
    // A page that has a service worker hands its requests to that, and they leave from there.
    chrome.debugger.sendCommand(target, 'Target.setAutoAttach', {
      ...autoAttach,
      filter: [frames, { type: 'service_worker' }],
    }),
  ]);
}

/**
 * Notes the page's failed requests (Log) or its console (Runtime), from its start and until the session ends.
 * Chrome keeps a document's last 1,000 messages whether or not anyone listens, and replays them on enabling.
 */
async function followProblems(tabId: number, domain: 'Log' | 'Runtime'): Promise<void> {
  const { frameTree } = await send<FrameTree>(tabId, 'Page.getFrameTree');
  noteOrigin(tabId, frameTree.frame.securityOrigin);
  noteTopFrame(tabId, frameTree.frame.id);
  await Promise.all([send(tabId, `${domain}.disable`), send(tabId, `${domain}.enable`)]);
}

/** Notes what the console holds before the page goes. Sites take a console that is always followed for a bot's. */
export async function keepConsole(tabId: number): Promise<void> {
  if (!isAttached(tabId) || followedConsoles.has(tabId)) return;
  await followProblems(tabId, 'Runtime');
  await send(tabId, 'Runtime.disable');
}

export async function followConsole(tabId: number): Promise<void> {
  followedConsoles.add(tabId);
  await Promise.all([followProblems(tabId, 'Log'), followProblems(tabId, 'Runtime')]);
}

async function connect(tabId: number): Promise<boolean> {
  // The session of a worker that was stopped is still attached, so only the commands below can tell.
  await chrome.debugger.attach({ tabId }, '1.3').catch(() => undefined);
  try {
    await Promise.all([
      // A background tab then draws frames and runs timers as if it were in front.
      send(tabId, 'Emulation.setFocusEmulationEnabled', { enabled: true }),
      // Chrome still draws only one frame a second for a tab that nothing displays, unless it is being captured.
      // This capture is a few pixels, and we never ask for more than its first frames.
      send(tabId, 'Page.startScreencast', { maxWidth: 16, maxHeight: 16, everyNthFrame: 1000 }).catch(() => undefined),
      send(tabId, 'Page.enable'),
      follow({ tabId }),
      followProblems(tabId, 'Log').catch(() => undefined),
    ]);
    return true;
  } catch {
    attachments.delete(tabId);
    return false;
  }
}

/** Attaches for the rest of the chat's run. Returns false if Chrome or the user refuses, or the build has no debugger. */
export async function attach(tabId: number, chat: string): Promise<boolean> {
  if (!chrome.debugger) return false;
  const session = await sessions.get(tabId);
  if (!session.chats.includes(chat)) {
    session.chats.push(chat);
    await sessions.save(tabId);
  }
  if (session.declined) return false;
  if (session.dialog) return true;
  const attachment = attachments.get(tabId) ?? inTurn(`debugger:${tabId}`, () => connect(tabId));
  attachments.set(tabId, attachment);
  return attachment;
}

/** Runs `work` with the debugger, attaching it for just so long if no run holds it. It does nothing if that is refused. */
export async function borrow(tabId: number, work: () => Promise<unknown>): Promise<void> {
  if (!chrome.debugger || (await sessions.get(tabId)).declined) return;
  if (await attachments.get(tabId)) return void (await work());
  await inTurn(`debugger:${tabId}`, async () => {
    // This fails too for the session of a worker that was stopped, which is not ours to end.
    const isOwn = await chrome.debugger.attach({ tabId }, '1.3').then(
      () => true,
      () => false,
    );
    try {
      if (isOwn) await send(tabId, 'Target.setAutoAttach', autoAttach).catch(() => undefined);
      await work();
    } finally {
      if (isOwn) {
        children.delete(tabId);
        await chrome.debugger.detach({ tabId }).catch(() => undefined);
      }
    }
  });
}

export function childSessions(tabId: number): chrome.debugger.DebuggerSession[] {
  return [...(children.get(tabId) ?? [])].map((sessionId) => ({ tabId, sessionId }));
}

export function isAttached(tabId: number): boolean {
  return attachments.has(tabId);
}

export async function openDialog(tabId: number): Promise<Dialog | undefined> {
  return (await sessions.get(tabId)).dialog;
}

/** The number of requests that began after `since` (on the clock of `performance.now`) and are worth waiting for. */
export function requestsInFlight(tabId: number, since = 0): number {
  const now = tabTime(tabId);
  return [...(requests.get(tabId)?.values() ?? [])].filter((each) => each.startedAt >= since && each.staleAt > now)
    .length;
}

/** When a request last began or ended. */
export function lastRequestAt(tabId: number): number {
  return requestTimes.get(tabId) ?? 0;
}

/** While on, a file picker is reported instead of opening in front of the user. Returns false if the session has ended. */
export async function interceptPickers(tabId: number, enabled: boolean): Promise<boolean> {
  try {
    await send(tabId, 'Page.setInterceptFileChooserDialog', { enabled });
    return true;
  } catch {
    forget(tabId);
    return false;
  }
}

function forget(tabId: number): void {
  requestTimes.delete(tabId);
  attachments.delete(tabId);
  requests.delete(tabId);
  children.delete(tabId);
  followedConsoles.delete(tabId);
  forgetProblems(tabId);
  forgetRequests(tabId);
}

async function update(tabId: number, change: (session: Session) => void): Promise<void> {
  const session = await sessions.get(tabId);
  change(session);
  // Only the session that saw a dialog open can answer it, so it stays for the next run.
  if (!session.chats.length && !session.dialog) {
    session.declined = false;
    if (isReceiving(tabId) || (await underWayIn(tabId)).length) void linger(tabId);
    else await detach(tabId);
  }
  await sessions.save(tabId);
}

async function detach(tabId: number): Promise<void> {
  forget(tabId);
  await chrome.debugger.detach({ tabId }).catch(() => undefined);
}

/** Stays until the requests that were let go are answered, as only the debugger keeps their redirects from leaving the site. */
async function linger(tabId: number): Promise<void> {
  const session = await sessions.get(tabId);
  const isUsed = (): boolean => session.chats.length > 0 || Boolean(session.dialog);
  await poll(lingerMs, new AbortController().signal, async () => isUsed() || !(await underWayIn(tabId)).length);
  // A download that is being copied would end with the debugger.
  await poll(Number.POSITIVE_INFINITY, new AbortController().signal, async () => !isReceiving(tabId));
  if (isUsed()) return;
  if ((await underWayIn(tabId)).some(({ loadsPage }) => loadsPage)) await stopLoading(tabId);
  await detach(tabId);
}

export function stopLoading(tabId: number): Promise<unknown> {
  return send(tabId, 'Page.stopLoading').catch(() => undefined);
}

/** A request may have been paused too late for the last worker to note it, and would leave with the debugger. */
async function abortUnrecorded(tabId: number): Promise<void> {
  if (!(await underWayIn(tabId)).length) void stopLoading(tabId);
}

/** Takes up what a stopped worker left: its held requests, and the tabs on which it lingered. */
async function takeUpSessions(): Promise<void> {
  const [tabIds] = await Promise.all([sessions.sweep(), failLeftRequests()]);
  for (const tabId of tabIds) {
    if ((await underWayIn(tabId)).length) await update(tabId, () => {});
  }
}

export async function releaseTabs(chat: string): Promise<void> {
  for (const tabId of await sessions.sweep()) {
    if (!(await sessions.get(tabId)).chats.includes(chat)) continue;
    await update(tabId, (session) => {
      session.chats = session.chats.filter((each) => each !== chat);
    });
  }
}

function trackRequest(
  tabId: number,
  method: string,
  { requestId, loaderId, type }: { requestId: string; loaderId?: string; type: string },
): void {
  const inFlight = requests.get(tabId) ?? new Map<string, Request>();
  requests.set(tabId, inFlight);
  const request = inFlight.get(requestId);
  const now = tabTime(tabId);
  if (request) requestTimes.set(tabId, performance.now());
  // A worker's script has no loader, and its end is reported to the worker's own session.
  if (method === 'Network.requestWillBeSent' && awaitedTypes.has(type) && loaderId) {
    for (const [id, { staleAt }] of inFlight) if (staleAt < now) inFlight.delete(id);
    inFlight.set(requestId, { startedAt: performance.now(), staleAt: now + 30_000 });
  } else if (method === 'Network.loadingFinished' || method === 'Network.loadingFailed') {
    inFlight.delete(requestId);
  } else if (request && (method === 'Network.responseReceived' || method === 'Network.dataReceived')) {
    request.staleAt = now + 100;
  }
}

export function listenToDebugger(): void {
  if (!chrome.debugger) return;
  takeUpInterrupted(abortUnrecorded);
  void takeUpSessions();
  chrome.debugger.onEvent.addListener(({ tabId = 0, ...source }, method, params) => {
    hearOfRequests({ tabId, sessionId: source.sessionId }, method, params);
    if (method.startsWith('Network.')) trackRequest(tabId, method, params as Parameters<typeof trackRequest>[2]);
    noteProblems(tabId, method, params);
    const { sessionId = '' } = (params ?? {}) as { sessionId?: string };
    if (method === 'Target.detachedFromTarget') children.get(tabId)?.delete(sessionId);
    if (method === 'Target.attachedToTarget') {
      const isFrame = (params as { targetInfo: { type: string } }).targetInfo.type === frames.type;
      if (isFrame) children.set(tabId, (children.get(tabId) ?? new Set<string>()).add(sessionId));
      // The frame may be gone again already.
      follow({ tabId, sessionId }).catch(() => undefined);
      // Only a frame's own session tells of its downloads.
      if (isFrame) chrome.debugger.sendCommand({ tabId, sessionId }, 'Page.enable').catch(() => undefined);
    }
    if (method.startsWith('Page.javascriptDialog')) {
      void update(tabId, (session) => {
        const { type, message, defaultPrompt } = params as unknown as Dialog;
        session.dialog = method.endsWith('Opening')
          ? { type, message: message.slice(0, 500), defaultPrompt }
          : undefined;
      });
    }
    for (const listener of listeners) if (listener.tabId === tabId) listener.hear(method, params);
  });
  chrome.debugger.onDetach.addListener(({ tabId = 0 }, reason) => {
    forget(tabId);
    void update(tabId, (session) => {
      session.dialog = undefined;
      session.declined = reason === 'canceled_by_user';
    });
  });
}
