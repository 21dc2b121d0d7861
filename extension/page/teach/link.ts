// What a page tells the worker while the user shows a job. worker/teach/pages.ts is the other half.
import { type Observation, showingPortName } from '../../generated/wire.gen.ts';
import type { Item } from '../protocol.ts';

/** The name under which the page model remembers what the recording last saw. */
export const viewer = 'teach';
/** About how long a stopped worker takes to start. */
const wakingMs = 1000;

/** The worker adds the tab, and makes a sight of the items. */
export type Report = Omit<Observation, 'tab' | 'frame'> & { items?: Item[] };

/** `last` is a look after which the page stops listening. */
export type Cue = 'look' | 'last';

export type Stamp = Pick<Report, 'id' | 'at' | 'page'>;

// `randomUUID` is missing on plain http.
export const documentKey = crypto.getRandomValues(new Uint32Array(2)).join('');
let count = 0;
let latest = 0;

/** Names a moment. No two of a document are equal, so their order is never in doubt. */
export function stamp(): Stamp {
  latest = Math.max(Date.now(), latest + 0.01);
  return { id: `${documentKey}-${++count}`, at: latest, page: location.href };
}

let session = new AbortController();
session.abort();
let isWorkerUp = true;
let unanswered = 0;

/** Chrome drops a message whose page has gone before the worker is up, so a worker that stops is woken at once. */
export function watchWorker(): void {
  const { signal } = session;
  // An update of the extension cuts this script off.
  if (signal.aborted || !chrome.runtime?.id) return;
  const port = chrome.runtime.connect({ name: showingPortName });
  signal.addEventListener('abort', () => port.disconnect());
  port.onMessage.addListener((isWanted: boolean) => {
    isWorkerUp = true;
    if (!isWanted) end();
  });
  port.onDisconnect.addListener(() => {
    void chrome.runtime.lastError;
    // One that never answered will not do so now.
    if (!isWorkerUp) setTimeout(watchWorker, wakingMs);
    else watchWorker();
    isWorkerUp = false;
  });
}

/** Holds a page that is left in the very moment that the worker starts. Nothing but blocking can delay that. */
export function outstayWorker(): void {
  const until = isWorkerUp || !unanswered ? 0 : performance.now() + wakingMs;
  while (performance.now() < until);
}

/** Starts a recording in this document, unless one is under way. The signal tells of its end. */
export function begin(): AbortSignal | undefined {
  if (!session.signal.aborted) return undefined;
  session = new AbortController();
  watchWorker();
  return session.signal;
}

export function end(): void {
  session.abort();
}

/** The message leaves at once, so it outlasts a page that is being left. */
export async function report(shown: Report): Promise<void> {
  if (session.signal.aborted || !chrome.runtime?.id) return;
  unanswered++;
  const isWanted = await chrome.runtime.sendMessage({ shown }).catch(() => undefined);
  unanswered--;
  if (isWanted === false) end();
}
