// The documents in a tab. Chrome forgets the frames of a page that comes back from the back-forward cache.
import type { TabConnection } from './tab-connection.ts';
import { within } from './timing.ts';

export interface FrameDetails {
  frameId: number;
  documentId: string;
  parentDocumentId?: string;
  url: string;
}

/** One stuck advertisement must not hold up the page around it. */
export const childAnswerMs = 2000;

/** Runs in each frame. Its path is its index in each window from the top down. One in a shadow root has none. */
function ownPlace(): { url: string; path: number[] } | undefined {
  const path: number[] = [];
  for (let inner: Window = window; inner !== inner.parent; inner = inner.parent) {
    path.unshift(Array.from({ length: inner.parent.length }, (_, index) => inner.parent[index]).indexOf(inner));
  }
  return path.includes(-1) ? undefined : { url: location.href, path };
}

async function askFrames({ id, signal }: TabConnection): Promise<FrameDetails[]> {
  const injection = { target: { tabId: id, allFrames: true }, func: ownPlace, injectImmediately: true };
  const asked = chrome.scripting.executeScript(injection).catch(() => []);
  const answers = await within(childAnswerMs, signal, asked, () => []);
  const byPath = new Map(answers.map(({ documentId, result }) => [result?.path.join(), documentId]));
  return answers.flatMap(({ frameId, documentId, result }) =>
    result?.path.length
      ? { frameId, documentId, url: result.url, parentDocumentId: byPath.get(result.path.slice(0, -1).join()) }
      : [],
  );
}

/** With `expected`, the caller knows that the page has a frame. */
export async function framesIn(tab: TabConnection, expected: boolean): Promise<FrameDetails[]> {
  const known = (await chrome.webNavigation.getAllFrames({ tabId: tab.id })) ?? [];
  // Under a policy of sites, no script goes into a frame whose address is not known.
  return known.length > 1 || !expected || tab.call.sites ? known : [...known, ...(await askFrames(tab))];
}
