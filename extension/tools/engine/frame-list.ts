// The documents in a tab. Chrome forgets the frames of a page that comes back from the back-forward cache, and lists only
// those that load afterwards, so the others are asked where they are.
import type { SiteFilter } from '../../generated/wire.gen.ts';
import { admits } from '../../page/sites.ts';
import { within } from './timing.ts';

export interface FrameDetails {
  frameId: number;
  documentId: string;
  parentDocumentId?: string;
  url: string;
}

/** A frame's path is its index in each window from the top down, which is -1 in a shadow root. */
type Found = FrameDetails & { path: number[] };

/** One stuck advertisement must not hold up the page around it. */
export const childAnswerMs = 2000;
const parentAnswerMs = 500;

/** Runs in the top frame. A page that is loaded anew by Back looks the same, and so does one with no origin. */
export function mayBeRestored(): boolean {
  const { activation } = Reflect.get(window, 'navigation') as { activation?: { navigationType: string } };
  return !activation || activation.navigationType === 'traverse';
}

/** Runs in each frame. That may be a closed site's, so it reads nothing of the document. */
function ownPlace(): { url: string; origin: string; path: number[] } {
  const path: number[] = [];
  for (let inner: Window = window; inner !== inner.parent; inner = inner.parent) {
    path.unshift(Array.from({ length: inner.parent.length }, (_, index) => inner.parent[index]).indexOf(inner));
  }
  return { url: location.href, origin, path };
}

/** Runs in a frame that may be a parent. */
function answerChildren(question: string, documentId: string, ms: number): void {
  const answer = ({ data, ports }: MessageEvent): unknown => data === question && ports[0]?.postMessage(documentId);
  addEventListener('message', answer, { signal: AbortSignal.timeout(ms) });
}

/** Runs in a child. */
function askParent(question: string, ms: number): Promise<unknown> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }): void => resolve(data);
    parent.postMessage(question, '*', [port2]);
    setTimeout(resolve, ms);
  });
}

function run<Args extends unknown[], Result>(
  target: chrome.scripting.InjectionTarget,
  func: (...args: Args) => Result,
  ...args: Args
) {
  return chrome.scripting.executeScript({ target, func, args, injectImmediately: true }).catch(() => []);
}

async function parentOf(tabId: number, child: Found, all: Found[]): Promise<string | undefined> {
  const above = child.path.slice(0, -1);
  const candidates = all.filter(({ path }) => path.join() === above.join()).map(({ documentId }) => documentId);
  if (!above.includes(-1) || !candidates.length) return candidates[0];
  // Frames in shadow roots share their path.
  const question = `outrigger-parent:${crypto.randomUUID()}`;
  await Promise.all(
    candidates.map((id) => run({ tabId, documentIds: [id] }, answerChildren, question, id, childAnswerMs)),
  );
  const [answer] = await run({ tabId, documentIds: [child.documentId] }, askParent, question, parentAnswerMs);
  return candidates.find((id) => id === answer?.result);
}

/** Leaves out a closed site's frames, so that those within them have no parent. */
async function askFrames(tabId: number, sites?: SiteFilter): Promise<FrameDetails[]> {
  const answers = await run({ tabId, allFrames: true }, ownPlace);
  const all = answers.flatMap(({ frameId, documentId, result }): Found[] =>
    result && admits(sites, result.url) && admits(sites, result.origin) ? [{ frameId, documentId, ...result }] : [],
  );
  const inner = all.filter(({ path }) => path.length);
  const placed = await Promise.all(
    inner.map(async (each) => ({ ...each, parentDocumentId: await parentOf(tabId, each, all) })),
  );
  return placed.filter(({ parentDocumentId }) => parentDocumentId);
}

/** Sibling frames are walked at the same time, and share one asking. */
const asking = new Map<string, Promise<FrameDetails[]>>();

function forgottenFrames(tabId: number, sites?: SiteFilter): Promise<FrameDetails[]> {
  const key = JSON.stringify([tabId, sites]);
  const asked =
    asking.get(key) ??
    within(childAnswerMs, new AbortController().signal, askFrames(tabId, sites), () => []).finally(() =>
      asking.delete(key),
    );
  asking.set(key, asked);
  return asked;
}

/** `restored` is the top frame's answer to `mayBeRestored`. The caller still has to keep out of closed sites. */
export async function framesIn(
  tabId: number,
  restored: Promise<unknown>,
  sites: SiteFilter | undefined,
): Promise<FrameDetails[]> {
  const [listed, isRestored] = await Promise.all([chrome.webNavigation.getAllFrames({ tabId }), restored]);
  const known = listed ?? [];
  const others = isRestored ? await forgottenFrames(tabId, sites) : [];
  return [...known, ...others.filter(({ frameId }) => !known.some((each) => each.frameId === frameId))];
}
