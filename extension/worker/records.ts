import { unwrap } from 'idb';
import { database } from '../storage/database.ts';

/** The values of the keys from `first` to `last`, in key order. */
export async function readRecords(first: string, last: string): Promise<Uint8Array[]> {
  return (await database()).getAll('records', IDBKeyRange.bound(first, last));
}

/**
 * Writes all of the records or none, and resolves once they are on disk. `layout` is the JSON of their keys and
 * lengths, and `values` holds their bytes in a row. A length of -1 deletes the key, and -2 all that start with it.
 */
export async function commitRecords(layout: string, values: Uint8Array<ArrayBuffer>): Promise<void> {
  const [keys, lengths]: [string[], number[]] = JSON.parse(layout);
  const { store, done } = (await database()).transaction('records', 'readwrite', { durability: 'strict' });
  // A request that fails aborts the transaction, so none needs a promise of its own.
  const plain = unwrap(store);
  let at = 0;
  try {
    for (const [index, key] of keys.entries()) {
      const length = lengths[index] as number;
      if (length < 0) plain.delete(length === -1 ? key : IDBKeyRange.bound(key, `${key}\uffff`));
      else plain.put(values.slice(at, at + length), key);
      at += Math.max(length, 0);
    }
  } catch (error) {
    // Left alone, the transaction would commit the records so far.
    plain.transaction.abort();
    return done.catch(() => Promise.reject(error));
  }
  // Otherwise the commit would wait until this thread, which the core may keep busy, has heard of each request.
  plain.transaction.commit();
  // Go would hold on to it until its next collection.
  values.buffer.transfer(0);
  await done;
}
