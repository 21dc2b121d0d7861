// A background tab that lasts for one read, and can go to no other origin than the one that the gate judged.
import type { BrowserCall, Visit } from '../../generated/wire.gen.ts';
import type { Frame } from '../engine/frame.ts';
import { Tab } from '../engine/tab.ts';
import { confine } from '../engine/tab-rules.ts';
import { inTurn, poll } from '../engine/timing.ts';
import { Watch } from '../engine/watch.ts';

/** These mark the tabs, so that one which a stopped worker or a crashed browser left can be found. */
const blank = 'about:blank#outrigger-reading';
const groupTitle = 'Outrigger ⌕';
const loadMs = 30_000;
const inUse = new Set<number>();

const remove = (tabId: number): Promise<void> => chrome.tabs.remove(tabId).catch(() => undefined);

/** Closes the reading tabs that nothing reads any more. */
export function closeLeftTabs(): Promise<void> {
  return inTurn('reading tabs', async () => {
    const groups = (await chrome.tabGroups.query({ title: groupTitle })).map(({ id }) => id);
    for (const { id = 0, groupId, url, pendingUrl } of await chrome.tabs.query({})) {
      if (!inUse.has(id) && (groups.includes(groupId) || (url || pendingUrl) === blank)) await remove(id);
    }
  });
}

function openConfined(origin: string): Promise<{ id: number; release(): Promise<void> }> {
  return inTurn('reading tabs', async () => {
    const { id = 0, windowId } = await chrome.tabs.create({ url: blank, active: false });
    const [known] = await chrome.tabGroups.query({ title: groupTitle, windowId });
    const groupId = await chrome.tabs.group({
      tabIds: id,
      ...(known ? { groupId: known.id } : { createProperties: { windowId } }),
    });
    await chrome.tabGroups.update(groupId, { title: groupTitle, color: 'cyan' });
    await chrome.tabs.update(id, { muted: true });
    const release = await confine({ tabIds: [id] }, { urlFilter: `|${origin}/` }, { type: 'block' });
    inUse.add(id);
    return { id, release };
  });
}

/** Loads an address, and returns what `look` finds there, or else the address elsewhere that it leads to. */
export async function inReadingTab(
  url: string,
  { call, signal }: { call: BrowserCall; signal: AbortSignal },
  look: (top: Frame) => Promise<Omit<Visit, 'status'>>,
): Promise<Visit | { location: string }> {
  const { origin } = new URL(url);
  const { id, release } = await openConfined(origin);
  const tab = new Tab(id, call, signal);
  const answer: Visit = { status: 0 };
  let location: string | undefined;
  const onAnswer = ({ statusCode, ip }: { statusCode: number; ip?: string }): void =>
    void Object.assign(answer, { status: statusCode, ip });
  const onError = (failed: { tabId: number; frameId: number; url: string }): void => {
    const leaves = /^https?:/.test(failed.url) && new URL(failed.url).origin !== origin;
    if (failed.tabId === id && failed.frameId === 0 && leaves) location = failed.url;
  };
  const filter = { urls: ['<all_urls>'], tabId: id, types: ['main_frame' as const] };
  chrome.webRequest.onResponseStarted.addListener(onAnswer, filter);
  chrome.webNavigation.onErrorOccurred.addListener(onError);
  try {
    await poll(loadMs, signal, async () => (await tab.info()).status === 'complete');
    return await Watch.during(tab, async (watch) => {
      try {
        await chrome.tabs.update(id, { url });
        await watch.begun(loadMs);
        const top = await watch
          .settle(undefined, loadMs)
          .then(() => tab.current())
          .catch((error: unknown) => (watch.error ? undefined : Promise.reject(error)));
        if (location) return { location };
        if (!top || watch.error || new URL(top.url).origin !== origin) return { status: 0 };
        // A page from a service worker comes with no response of its own.
        return { ...(await look(top)), ip: answer.ip, status: answer.status || 200 };
      } finally {
        await Promise.all(watch.opened.map(remove));
      }
    });
  } finally {
    chrome.webRequest.onResponseStarted.removeListener(onAnswer);
    chrome.webNavigation.onErrorOccurred.removeListener(onError);
    // In turn, so that no other tab joins a group that is about to go.
    await inTurn('reading tabs', () => remove(id));
    inUse.delete(id);
    await release();
  }
}
