// A backup is written to the origin's private file system, and copied from there. Nothing else uses that.
import { busy } from './problems.ts';

const folder = 'backup';
export const lockName = 'backup';
export const tidyAlarm = 'backup-tidy';

/** Has the worker delete what a page that is closed in mid-work leaves behind. */
export const tidyLater = (): Promise<void> => chrome.alarms.create(tidyAlarm, { periodInMinutes: 1 });

/** One backup or restore runs at a time, across all pages. */
export function alone<T>(work: () => Promise<T>): Promise<T> {
  return navigator.locks.request(lockName, { ifAvailable: true }, (lock) => (lock ? work() : Promise.reject(busy())));
}

export async function newScratch(): Promise<FileSystemFileHandle> {
  const parent = await (await navigator.storage.getDirectory()).getDirectoryHandle(folder, { create: true });
  return parent.getFileHandle(`${crypto.randomUUID()}.zip`, { create: true });
}

export async function deleteScratch(): Promise<void> {
  await (await navigator.storage.getDirectory()).removeEntry(folder, { recursive: true }).catch(() => undefined);
}

export function withScratch<T>(work: () => Promise<T>): Promise<T> {
  return alone(() => work().finally(deleteScratch));
}
