// The downloads that began in the tabs of a run, until a call takes them. downloads.ts is the other half.
import type { Paused } from './paused.ts';
import { type Bytes, copyOf, isDownload } from './responses.ts';

export interface Begun {
  name: string;
  url: string;
  bytes?: Promise<Bytes>;
}

interface Log {
  begun: Begun[];
  /** By address, the responses that Chrome has yet to call downloads. */
  copies: Map<string, Promise<Bytes>>;
  receiving: number;
}

/** A page can start downloads without end. */
export const maxDownloads = 20;

const logs = new Map<number, Log>();
/** A tab that is opened for a download closes at once, so it writes in its opener's log. */
const openers = new Map<number, number>();

function logOf(tabId: number): Log {
  const owner = openers.get(tabId) ?? tabId;
  const log = logs.get(owner) ?? { begun: [], copies: new Map(), receiving: 0 };
  logs.set(owner, log);
  return log;
}

export function shareLog(tabId: number, openerId: number): void {
  openers.set(tabId, openers.get(openerId) ?? openerId);
}

export function unshareLog(tabId: number): void {
  openers.delete(tabId);
}

export const begunIn = (tabId: number): Begun[] => logOf(tabId).begun;

/** Whether a download's bytes are on their way through the debugger. */
export const isReceiving = (tabId: number): boolean => logOf(tabId).receiving > 0;

export function noteDownload(tabId: number, name: string, url: string): void {
  const { begun, copies } = logOf(tabId);
  const address = url.split('#')[0] ?? url;
  if (begun.length < maxDownloads) begun.push({ name, url, bytes: copies.get(address) });
  copies.delete(address);
}

export async function onResponse(tabId: number, paused: Paused): Promise<void> {
  const log = logOf(tabId);
  if (!isDownload(paused) || log.begun.length >= maxDownloads) return paused.pass();
  const { url } = paused.event.request;
  const bytes = copyOf(paused, (name) => noteDownload(tabId, name, url));
  if (log.copies.size >= maxDownloads) log.copies.clear();
  log.copies.set(url, bytes);
  log.receiving++;
  await bytes;
  log.receiving--;
}

export function forgetDownloads(tabId: number): void {
  logs.delete(tabId);
  openers.delete(tabId);
}
