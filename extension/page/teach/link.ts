// What a page tells the worker while the user shows a job. worker/teach/pages.ts is the other half.
import type { Observation } from '../../generated/wire.gen.ts';
import type { Item } from '../protocol.ts';

/** The name under which the page model remembers what the recording last saw. */
export const viewer = 'teach';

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

/** Starts a recording in this document, unless one is under way. The signal tells of its end. */
export function begin(): AbortSignal | undefined {
  if (!session.signal.aborted) return undefined;
  session = new AbortController();
  return session.signal;
}

export function end(): void {
  session.abort();
}

/** The message leaves at once, so it outlasts a page that is being left, and it wakes the worker. */
export async function report(shown: Report): Promise<void> {
  if (session.signal.aborted) return;
  const isWanted = await chrome.runtime.sendMessage({ shown }).catch(() => undefined);
  if (isWanted === false) end();
}
