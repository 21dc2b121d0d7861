// The daily backup's switch and its last outcome. They belong to this computer, and are in no backup.
import type { Problem } from '../generated/wire.gen.ts';
import { dailyKey } from '../storage/inventory.ts';
import { openKeys } from '../storage/sealing.ts';
import type { BackupKey } from './cipher.ts';

export const keptBackups = 7;
const keyName = 'backup';

export interface Saved {
  path: string;
  size: number;
}

/** The stored format. The daily backup is off while there is none. */
export interface Daily {
  format: number;
  encrypted: boolean;
  saved?: Saved & { at: number };
  failed?: { at: number; problem: Problem };
}

export async function readDaily(): Promise<Daily | undefined> {
  return (await chrome.storage.local.get<Record<string, Daily>>(dailyKey))[dailyKey];
}

/** The passphrase is not kept, only a key that no script can read. */
export async function switchOnDaily(key: BackupKey | undefined): Promise<void> {
  if (key) await (await openKeys()).put('keys', key, keyName);
  await chrome.storage.local.set({ [dailyKey]: { format: 1, encrypted: Boolean(key) } satisfies Daily });
}

export async function switchOffDaily(): Promise<void> {
  await chrome.storage.local.remove(dailyKey);
  await (await openKeys()).delete('keys', keyName);
}

export async function readDailyKey(): Promise<BackupKey | undefined> {
  return (await openKeys()).get('keys', keyName);
}
