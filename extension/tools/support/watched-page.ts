// Loads a watched page in a background tab, waits until it has drawn itself, reads it and closes the tab.
import type { PageReading, PageRequest } from '../../generated/wire.gen.ts';
import type { Watching } from '../../page/entries/watch.ts';
import { dispatch, type Reply } from '../../page/protocol.ts';
import type { Remote } from '../engine/frame.ts';
import { pause, within } from '../engine/timing.ts';

const [limitMs, loadMs, lateMs, quietMs, patientMs, gapMs] = [45_000, 15_000, 6000, 300, 2000, 100];
const tabKey = 'watchTab';

/** The functions of page/entries/watch.ts, in a tab's top frame. */
export function watchingIn(tabId: number): Remote<Watching> {
  const invoke = async (name: string, args: unknown[]): Promise<unknown> => {
    const where = { target: { tabId }, injectImmediately: true };
    const send = async (): Promise<string | undefined> =>
      (
        await chrome.scripting.executeScript({ ...where, func: dispatch, args: ['watch', name, JSON.stringify(args)] })
      )[0]?.result;
    let json = await send();
    if (json === 'absent')
      json = await chrome.scripting.executeScript({ ...where, files: ['page/watch.js'] }).then(send);
    const reply: Reply = JSON.parse(json ?? '{}');
    if ('error' in reply) throw new Error(reply.error);
    return 'value' in reply ? reply.value : undefined;
  };
  return new Proxy({} as Remote<Watching>, {
    get:
      (_, name: string) =>
      (...args: unknown[]) =>
        invoke(name, args),
  });
}

const unread = (url: string, error?: string): PageReading => ({
  url,
  error,
  status: 0,
  lines: [],
  at: Date.now(),
  offset: 0,
});
const siteOf = (url: string): string => new URL(url).host.replace(/^www\./, '');

/** Counts the requests by which a page fetches its content, until `signal` aborts. */
function pendingIn(tabId: number, signal: AbortSignal): Set<string> {
  const pending = new Set<string>();
  const filter: chrome.webRequest.RequestFilter = { tabId, urls: ['<all_urls>'], types: ['xmlhttprequest', 'script'] };
  const began = ({ requestId, frameId }: { requestId: string; frameId: number }): undefined =>
    void (frameId === 0 && pending.add(requestId));
  const ended = ({ requestId }: { requestId: string }): void => void pending.delete(requestId);
  const { onSendHeaders, onCompleted, onErrorOccurred } = chrome.webRequest;
  onSendHeaders.addListener(began, filter);
  onCompleted.addListener(ended, filter);
  onErrorOccurred.addListener(ended, filter);
  signal.addEventListener('abort', () => {
    onSendHeaders.removeListener(began);
    onCompleted.removeListener(ended);
    onErrorOccurred.removeListener(ended);
  });
  return pending;
}

async function settled(tabId: number, request: PageRequest, signal: AbortSignal): Promise<PageReading> {
  const pending = pendingIn(tabId, signal);
  const opened = performance.now();
  await chrome.tabs.update(tabId, { muted: true });
  let [wording, changedAt, loadedAt, failedAt, reloaded] = ['', 0, 0, 0, false];
  for (; ; await pause(gapMs, signal)) {
    const { status, url } = await chrome.tabs.get(tabId);
    const now = performance.now();
    if (!url || (status !== 'complete' && now - opened < loadMs)) continue;
    loadedAt ||= now;
    const isLate = now - loadedAt > lateMs;
    // Another site is never read. Single sign-on may yet lead back from it.
    if (siteOf(url) !== siteOf(request.url)) {
      if (isLate) return unread(url);
      continue;
    }
    // An error page cannot be read, and neither can one that is just being replaced.
    const page = await watchingIn(tabId).read(request.part).catch(String);
    if (typeof page !== 'object') {
      failedAt ||= now;
      if (now - failedAt > quietMs) return unread(url, page || 'unreadable');
      continue;
    }
    failedAt = 0;
    if (page.cached && !reloaded) {
      [reloaded, wording] = [true, ''];
      await chrome.tabs.reload(tabId);
      continue;
    }
    const next = JSON.stringify([page.url, page.lines]).replace(/\d+/g, '0');
    if (next !== wording || pending.size > 0) [wording, changedAt] = [next, now];
    const isWall = page.status >= 400 || page.password;
    const isDrawn = !page.busy && !page.missing && page.lines.length >= Math.max(request.expected, 1);
    if (isLate || ((isWall || isDrawn) && now - changedAt >= (request.patient ? patientMs : quietMs))) return page;
  }
}

/** Also closes one that a stopped worker left open, unless the user has taken it up. */
export async function closeWatchTab(): Promise<void> {
  const { [tabKey]: id } = await chrome.storage.session.get<Record<string, number>>(tabKey);
  if (id === undefined) return;
  const tab = await chrome.tabs.get(id).catch(() => undefined);
  if (tab && !tab.active) await chrome.tabs.remove(id).catch(() => undefined);
  await chrome.storage.session.remove(tabKey);
}

export async function loadWatched(request: PageRequest): Promise<PageReading> {
  await closeWatchTab();
  const { id = 0 } = await chrome.tabs.create({ url: request.url, active: false });
  const over = new AbortController();
  try {
    void chrome.storage.session.set({ [tabKey]: id });
    return await within(limitMs, over.signal, settled(id, request, over.signal), () => unread(request.url, 'timeout'));
  } catch (error) {
    return unread(request.url, String(error));
  } finally {
    over.abort();
    await closeWatchTab();
  }
}
