// Observes where the recording's tabs go, and what they send. It holds nothing up, and needs no debugger.
import type { Observation, RequestKind, ShownArrival } from '../../generated/wire.gen.ts';
import { lookSoon } from './pages.ts';
import { isOpenTo, keep } from './store.ts';

type Transition = chrome.webNavigation.WebNavigationTransitionCallbackDetails;
type Answer = { requestId: string; tabId: number; statusCode?: number };

/** Enough to tell a GraphQL query from a mutation. */
const maxBodyBytes = 16 << 10;
const byUser = /^(typed|auto_bookmark|generated|keyword)$/;
const filter: chrome.webRequest.RequestFilter = {
  urls: ['http://*/*', 'https://*/*'],
  types: ['main_frame', 'sub_frame', 'xmlhttprequest', 'ping'],
};
const kinds: Record<string, RequestKind> = { xmlhttprequest: 'script', ping: 'beacon' };

/** The address that each tab last set out for, before any redirect. */
const headedFor = new Map<number, string>();
/** When each request that has no answer yet left. */
const unanswered = new Map<string, number>();
let lastHeard = 0;

/** Whether nothing has been sent or answered of late. A request that stays open for long is a stream or a poll. */
export function isQuiet(forMs: number, patienceMs: number): boolean {
  const now = Date.now();
  return now - lastHeard > forMs && [...unanswered.values()].every((left) => now - left > patienceMs);
}

function arrive(
  tab: number,
  page: string,
  at: number,
  arrival: ShownArrival,
  joins: (tabs: number[]) => boolean,
): void {
  void keep((recording) => {
    if (!/^(https?|file):/.test(page) && !arrival.opener) return undefined;
    if (![page, arrival.typed].every((address) => isOpenTo(recording, address))) return undefined;
    if (!recording.tabs.includes(tab)) {
      if (!joins(recording.tabs)) return undefined;
      recording.tabs.push(tab);
    }
    lastHeard = Date.now();
    lookSoon(tab);
    return { id: crypto.randomUUID(), at, tab, page, arrival };
  });
}

function setOut({ tabId, frameId, url }: chrome.webNavigation.WebNavigationBaseCallbackDetails): void {
  if (frameId === 0) headedFor.set(tabId, url);
}

function moved({ tabId, frameId, url, timeStamp, transitionQualifiers }: Transition, typed?: string): void {
  const history = transitionQualifiers.includes('forward_back');
  if (frameId === 0) arrive(tabId, url, timeStamp, history ? { history } : { typed }, () => history || Boolean(typed));
}

function committed(details: Transition): void {
  const isTyped = byUser.test(details.transitionType) && !details.transitionQualifiers.includes('client_redirect');
  moved(details, isTyped ? (headedFor.get(details.tabId) ?? details.url) : undefined);
}

function movedWithin(details: Transition): void {
  moved(details);
}

function opened({ sourceTabId, tabId, url, timeStamp }: chrome.webNavigation.WebNavigationSourceCallbackDetails): void {
  arrive(tabId, url, timeStamp, { opener: sourceTabId }, (tabs) => tabs.includes(sourceTabId));
}

function sent(details: chrome.webRequest.OnBeforeRequestDetails): undefined {
  const { requestId: id, tabId: tab, url, method, type, timeStamp: at, requestBody, initiator } = details;
  void keep((recording, earlier): Observation | undefined => {
    // What a request is redirected to is a part of it.
    if (!recording.tabs.includes(tab) || earlier.has(id)) return undefined;
    if (![url, initiator].every((address) => isOpenTo(recording, address))) return undefined;
    const bytes = requestBody?.raw?.[0]?.bytes;
    const body = bytes && new TextDecoder().decode(bytes.slice(0, maxBodyBytes));
    lastHeard = Date.now();
    unanswered.set(id, at);
    const request = { sent: { id, method, url: url.split(/[?#]/)[0] ?? '', kind: kinds[type] ?? 'load', body } };
    return { id, at, tab, page: initiator ?? '', request };
  });
}

function answered({ requestId, tabId, statusCode }: Answer): undefined {
  void keep((_, earlier) => {
    const known = earlier.get(requestId);
    if (!known?.request) return undefined;
    lastHeard = Date.now();
    unanswered.delete(requestId);
    lookSoon(tabId);
    // As in a run's receipt, a redirect is the answer.
    return known.request.status ? undefined : { ...known, request: { ...known.request, status: statusCode } };
  });
}

/** While these are in place, each request of any tab wakes the worker. */
export function observeTraffic(isOn: boolean): void {
  const { webNavigation, webRequest } = chrome;
  const listeners: Array<[object, (details: never) => unknown, ...unknown[]]> = [
    [webNavigation.onBeforeNavigate, setOut],
    [webNavigation.onCommitted, committed],
    [webNavigation.onHistoryStateUpdated, movedWithin],
    [webNavigation.onReferenceFragmentUpdated, movedWithin],
    [webNavigation.onCreatedNavigationTarget, opened],
    [webRequest.onBeforeRequest, sent, filter, ['requestBody']],
    [webRequest.onBeforeRedirect, answered, filter],
    [webRequest.onCompleted, answered, filter],
    [webRequest.onErrorOccurred, answered, filter],
  ];
  for (const [source, listener, ...options] of listeners) {
    const event = source as Record<'addListener' | 'removeListener' | 'hasListener', (...args: unknown[]) => unknown>;
    if (!isOn) event.removeListener(listener);
    else if (!event.hasListener(listener)) event.addListener(listener, ...options);
  }
  unanswered.clear();
}
