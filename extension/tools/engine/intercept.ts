// Chrome pauses a debugged tab's requests before they leave. Those that a call caused go to its guard, and the rest go on.
import { type HeldRequest, maxHeldBodyBytes, type RequestKind } from '../../generated/wire.gen.ts';
import { forgetDownloads, noteDownload, onResponse } from './download-log.ts';
import { type Guard, guardOf } from './guard.ts';
import { markActing, wasInterrupted } from './interrupted.ts';
import { Paused, type PausedEvent } from './paused.ts';
import { hearOfSent, loseSent, noteSent, type Sent, sentAs, settleSent } from './sent.ts';

type Target = chrome.debugger.DebuggerSession & { tabId: number };

type Request = PausedEvent['request'];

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

const habits = new Map<number, Habits>();

function habitsOf(tabId: number): Habits {
  const known = habits.get(tabId) ?? { unprompted: new Map(), refused: new Set() };
  habits.set(tabId, known);
  return known;
}

export function noteTopFrame(tabId: number, frameId: string): void {
  habitsOf(tabId).topFrame = frameId;
}

function bodyOf({ postDataEntries = [] }: Request): string {
  const start = postDataEntries.map(({ bytes = '' }) => atob(bytes.slice(0, (maxHeldBodyBytes >> 2) * 8))).join('');
  return new TextDecoder().decode(Uint8Array.from(start.slice(0, maxHeldBodyBytes), (byte) => byte.charCodeAt(0)));
}

const writes = ({ method }: Request): boolean => !['GET', 'HEAD', 'OPTIONS'].includes(method);

function describe(tabId: number, guard: Guard, paused: Paused, before?: Sent): HeldRequest {
  const { request, resourceType } = paused.event;
  const kind = paused.loadsPage ? 'load' : (kinds[resourceType] ?? 'script');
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
    polled: (habitsOf(tabId).unprompted.get(paused.likeness) ?? 0) > 1,
  };
}

function hold(tabId: number, guard: Guard, paused: Paused, before?: Sent): void {
  const request = describe(tabId, guard, paused, before);
  const [{ refused }, likeness] = [habitsOf(tabId), paused.likeness];
  paused.note();
  guard.hold({
    request,
    park: () => paused.park(),
    async rule(send) {
      if (!send) {
        refused.add(likeness);
        return paused.fail();
      }
      const [{ id }, { origin }] = [request, new URL(request.url)];
      refused.delete(likeness);
      const note = (networkId = id): Promise<void> =>
        noteSent(tabId, { id, chat: guard.call.chat, origin, networkId, loadsPage: paused.loadsPage });
      await note(paused.event.networkId);
      const fate = await paused.send(note);
      if (fate) await settleSent(tabId, (waiting) => waiting.filter((sent) => sent.id === id), fate);
    },
  });
}

async function onPaused(tabId: number, paused: Paused): Promise<unknown> {
  if (paused.settleIfOwn()) return;
  if (paused.isAtResponse) return onResponse(tabId, paused);
  const { request, frameId, networkId = '' } = paused.event;
  const { topFrame, unprompted, refused } = habitsOf(tabId);
  // Chrome does not call it a redirect when a script's request is led to another origin, but keeps its name.
  const before = await sentAs(tabId, networkId);
  const guard = guardOf(tabId);
  // The call that sent it has ended, and nobody is left to judge where it now leads.
  if (before && !guard?.sent.has(before.id)) {
    return before.origin === new URL(request.url).origin ? paused.send() : paused.fail();
  }
  const loadsTop = paused.loadsPage && frameId === topFrame;
  if (guard && (before || loadsTop || (writes(request) && !guard.pageChanged)))
    return hold(tabId, guard, paused, before);
  if (writes(request) && (await wasInterrupted(tabId))) return paused.fail();
  if (!writes(request) || paused.loadsPage) return paused.send();
  const likeness = paused.likeness;
  if (refused.has(likeness)) return paused.fail();
  if (unprompted.size === maxHabits) unprompted.clear();
  unprompted.set(likeness, (unprompted.get(likeness) ?? 0) + 1);
  return paused.send();
}

// biome-ignore lint/suspicious/noExplicitAny: each protocol event has its own shape
export function hearOfRequests(target: Target, method: string, params: any): void {
  const guard = guardOf(target.tabId);
  if (method === 'Fetch.requestPaused') void onPaused(target.tabId, new Paused(target.tabId, target.sessionId, params));
  else hearOfSent(target.tabId, method, params);
  if (method === 'Page.downloadWillBegin') noteDownload(target.tabId, params.suggestedFilename, params.url);
  const changesPage = method === 'Page.frameNavigated' && !params.frame.parentId;
  if (changesPage) void markActing(target.tabId, false);
  if (!guard) return;
  guard.pageChanged ||= changesPage;
  if (method === 'Page.frameRequestedNavigation' && params.reason.startsWith('form')) guard.formUrl = params.url;
  if (method === 'Page.frameStartedNavigating' && /^(reload|restore|history)/.test(params.navigationType)) {
    guard.reloadUrl = params.url;
  }
}

/** Nothing more will be heard of a tab's requests. */
export function forgetRequests(tabId: number): void {
  habits.delete(tabId);
  forgetDownloads(tabId);
  loseSent(tabId);
}
