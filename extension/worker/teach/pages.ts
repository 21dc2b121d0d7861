// Puts the listening scripts into pages, and takes their reports. page/teach/link.ts is the other half.
import type { ShownLine, TeachingState } from '../../generated/wire.gen.ts';
import type { Item } from '../../page/protocol.ts';
import type { Cue, Report } from '../../page/teach/link.ts';
import { isAttached } from '../../tools/engine/debugger.ts';
import { framesIn, mayBeRestored } from '../../tools/engine/frame-list.ts';
import { lineOf, withoutEchoes } from '../../tools/engine/lines.ts';
import { chosen, inRows } from '../../tools/engine/outline.ts';
import { isOpenTo, keep, type Recording } from './store.ts';

const scripts = [
  { id: 'teach-main', world: 'MAIN', js: ['page/widgets.js', 'page/teach-dialogs.js'] },
  { id: 'teach', world: 'ISOLATED', js: ['page/teach.js'] },
] as const;
const sightTokens = 1500;
/** When a tab is looked at after something happened in it. */
const lookAfterMs = [200, 900];
/** A frame that is stuck, or that shows a dialog, does not answer. */
const answerMs = 2000;

const timers = new Map<number, Array<ReturnType<typeof setTimeout>>>();

const soon = (work: Promise<unknown>): Promise<unknown> =>
  Promise.race([work.catch(() => undefined), new Promise((resolve) => setTimeout(resolve, answerMs))]);

async function framesOf(tabId: number): Promise<chrome.webNavigation.GetAllFrameResultDetails[]> {
  return (await chrome.webNavigation.getAllFrames({ tabId }).catch(() => null)) ?? [];
}

/** The documents that are listening, by their ports. Chrome does not list those in the frames of a restored page. */
export const listening = new Set<chrome.runtime.MessageSender>();

/** Has each frame of a tab report what it shows. */
export async function cue(tabId: number, cue: Cue): Promise<void> {
  const frames = [...(await framesOf(tabId)), ...[...listening].filter(({ tab }) => tab?.id === tabId)];
  const ids = [...new Set(frames.map(({ frameId }) => frameId))];
  await Promise.all(ids.map((frameId) => soon(chrome.tabs.sendMessage(tabId, { cue }, { frameId }))));
}

export function lookSoon(tabId: number): void {
  timers.get(tabId)?.forEach(clearTimeout);
  timers.set(
    tabId,
    lookAfterMs.map((delay) => setTimeout(cue, delay, tabId, 'look')),
  );
}

/** Gives the scripts to the documents that a tab has already. */
export async function enter(tabId: number, recording: Recording): Promise<void> {
  if (!(await framesOf(tabId)).some(({ frameId, url }) => frameId === 0 && isOpenTo(recording, url))) return;
  const inject = async (frameId: number): Promise<void> => {
    const target = { tabId, frameIds: [frameId] };
    for (const { world, js } of scripts)
      await chrome.scripting.executeScript({ target, world, files: [...js], injectImmediately: true });
  };
  // The page does not wait for its frames to be found.
  const top = soon(inject(0));
  const asked = chrome.scripting.executeScript({ target: { tabId }, func: mayBeRestored, injectImmediately: true });
  const frames = await framesIn(tabId, soon(asked.then(([answer]) => answer?.result)), recording.sites).catch(() => []);
  const inner = frames.filter(({ frameId, url }) => frameId !== 0 && isOpenTo(recording, url));
  await Promise.all([top, ...inner.map(({ frameId }) => soon(inject(frameId)))]);
}

/** New documents get the scripts before their own, so that the first input is heard. */
export async function registerScripts(): Promise<void> {
  await unregisterScripts();
  const everywhere = {
    matches: chrome.runtime.getManifest().host_permissions,
    allFrames: true,
    matchOriginAsFallback: true,
    runAt: 'document_start',
    persistAcrossSessions: false,
  } as const;
  await chrome.scripting.registerContentScripts(scripts.map((each) => ({ ...each, js: [...each.js], ...everywhere })));
}

export async function unregisterScripts(): Promise<void> {
  await chrome.scripting.unregisterContentScripts({ ids: scripts.map(({ id }) => id) }).catch(() => undefined);
}

function linesOf(items: Item[]): ShownLine[] {
  const isGone = ({ change }: Item): boolean => change === 'gone';
  const present = chosen(inRows(withoutEchoes(items.filter((item) => !isGone(item)))), sightTokens);
  return [...present, ...withoutEchoes(items.filter(isGone)).slice(0, 50)].map((item) => ({
    change: item.change ?? 'new',
    text: lineOf(item, item.id),
    name: item.name || item.role,
    control: item.kind === 'control',
  }));
}

/** Resolves to the recording's state, or to `off` for a document that is not to be listened to. */
export async function hearPage(
  { items, ...shown }: Report,
  sender: chrome.runtime.MessageSender,
): Promise<TeachingState> {
  const { tab, frameId, origin, url, documentLifecycle } = sender;
  const tabId = tab?.id;
  if (!tab || !tabId) return 'off';
  let isClosed = false;
  const state = await keep((recording) => {
    isClosed = ![frameId ? tab.url : url, url, origin].every((address) => isOpenTo(recording, address));
    // The input of a run that works in the tab is trusted too.
    if (isClosed || isAttached(tabId) || documentLifecycle === 'prerender') return undefined;
    const isInput = Boolean(shown.press ?? shown.fill ?? shown.copy ?? shown.dialog);
    if (!recording.tabs.includes(tabId)) {
      if (!isInput) return undefined;
      recording.tabs.push(tabId);
    }
    if (isInput) lookSoon(tabId);
    const sight = shown.sight && { ...shown.sight, whole: shown.sight.whole && !frameId, lines: linesOf(items ?? []) };
    return { ...shown, sight, tab: tabId, page: frameId ? (tab.url ?? '') : shown.page, frame: origin };
  });
  return isClosed ? 'off' : state;
}
