import { database } from '../storage/database.ts';

/** The values of the keys from `first` to `last`, in key order. */
export async function readRecords(first: string, last: string): Promise<Uint8Array[]> {
  return (await database()).getAll('records', IDBKeyRange.bound(first, last));
}

/** Writes all of the records or none, and resolves once they are on disk. A null value deletes. */
export async function commitRecords(records: Array<[key: string, value: Uint8Array | null]>): Promise<void> {
  const { store, done } = (await database()).transaction('records', 'readwrite', { durability: 'strict' });
  await Promise.all([...records.map(([key, value]) => (value ? store.put(value, key) : store.delete(key))), done]);
}
