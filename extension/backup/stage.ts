// A restore is staged in a database of its own, which exists only meanwhile. Nothing else changes until `phase` is
// stored, and from then on no core starts until all of the backup is in place, however often that has to begin again.
import { type DBSchema, deleteDB, openDB } from 'idb';
import type { BackupKey } from './cipher.ts';
import type { Bytes, PageStorage } from './format.ts';
import type { Outcome } from './plan.ts';

const name = 'outrigger-restore';

interface Staged {
  /** A copy of the backup, which no one else can move or change. */
  file: Blob;
  /** Stored once that copy has been checked. */
  checked: { key?: BackupKey; records: Record<string, Bytes> };
  after: PageStorage & { outcome: Outcome };
  /** It is settling until Chrome has surely written localStorage, which it does late. */
  phase: 'committed' | 'settling';
}

interface Schema extends DBSchema {
  stage: { key: keyof Staged; value: unknown };
}

const open = () => openDB<Schema>(name, 1, { upgrade: (db) => db.createObjectStore('stage') });

export async function staged<Key extends keyof Staged>(key: Key): Promise<Staged[Key] | undefined> {
  if (!(await indexedDB.databases()).some((each) => each.name === name)) return undefined;
  const db = await open();
  return db.get('stage', key).finally(() => db.close()) as Promise<Staged[Key] | undefined>;
}

/** Stores all of the changes or none. An undefined value deletes. */
export async function stage(changes: Partial<Staged>): Promise<void> {
  const db = await open();
  const { store, done } = db.transaction('stage', 'readwrite', { durability: 'strict' });
  const entries = Object.entries(changes) as Array<[keyof Staged, unknown]>;
  const writes = entries.map(([key, value]) => (value === undefined ? store.delete(key) : store.put(value, key)));
  await Promise.all([done, ...writes]).finally(() => db.close());
}

export const deleteStage = (): Promise<void> => deleteDB(name);

/** The key in chrome.storage.session of the last restore's Outcome. */
export const outcomeKey = 'restored';
