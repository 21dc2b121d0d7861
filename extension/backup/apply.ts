// Puts a staged backup in place, while no core runs. It can begin again from any point, and comes to the same end.

import { under } from '../storage/database.ts';
import { announceRestoring } from '../ui/restoring.ts';
import { Archive } from './archive.ts';
import { type Pair, readBatch } from './batches.ts';
import { copied, openDatabases } from './databases.ts';
import type { Things } from './format.ts';
import { free } from './free.ts';
import { eachBatch, openBackup } from './read.ts';
import { closeRuns } from './runs.ts';
import { lockName } from './scratch.ts';
import { staged } from './stage.ts';
import { inNoBatch } from './write.ts';

/** What has been done stays done: this profile's own records under these prefixes are kept. They are in key order. */
const merged = ['audit/', 'once/', 'sent/'];

function write(db: IDBDatabase, store: string, change: (store: IDBObjectStore) => void): Promise<void> {
  return new Promise((resolve, reject) => {
    const transaction = db.transaction(store, 'readwrite', { durability: 'strict' });
    transaction.oncomplete = (): void => resolve();
    transaction.onabort = (): void => reject(transaction.error);
    change(transaction.objectStore(store));
  });
}

function clearRecords(store: IDBObjectStore, staying: Things): void {
  let after = '';
  for (const prefix of merged) {
    store.delete(IDBKeyRange.bound(after, prefix, false, true));
    after = `${prefix}\uffff`;
  }
  store.delete(IDBKeyRange.lowerBound(after));
  // A request's body goes with its chat.
  const bodies = store.getAllKeys(under('sent/'));
  bodies.onsuccess = (): void => {
    for (const chat of new Set(bodies.result.map((key) => String(key).split('/')[1] as string))) {
      if (chat && !Object.hasOwn(staying, chat)) store.delete(under(`sent/${chat}/`));
    }
  };
}

function putRows(store: IDBObjectStore, rows: Pair[]): void {
  const isRecords = store.name === 'records';
  for (const [key, value] of rows) {
    if (isRecords && inNoBatch.has(key)) continue;
    if (isRecords && merged.some((prefix) => key.startsWith(prefix))) {
      store.add(value, key).onerror = (event): void => {
        if ((event.target as IDBRequest).error?.name === 'ConstraintError') event.preventDefault();
      };
    } else {
      store.put(value, store.keyPath ? undefined : key);
    }
    free(value);
  }
}

export async function applyPageStorage(): Promise<void> {
  const after = await staged('after');
  if (!after) return;
  localStorage.clear();
  for (const [key, value] of Object.entries(after.page)) localStorage.setItem(key, value);
}

/** It waits its turn, and may find that a call from an earlier worker has done the work. */
export function applyRestore(): Promise<void> {
  return navigator.locks.request(lockName, async () => {
    const [file, checked] = [await staged('file'), await staged('checked')];
    if (!file || !checked) return;
    const backup = await openBackup(await Archive.open(file), checked.key);
    const databases = await openDatabases();
    for (const db of copied.map((name) => databases[name])) {
      for (const name of db.objectStoreNames) {
        const staying = backup.contents.census.named.chats;
        await write(db, name, (store) => (name === 'records' ? clearRecords(store, staying) : store.clear()));
      }
    }
    await eachBatch(backup.contents, { report: announceRestoring }, async (batch, number) => {
      const rows = await readBatch(backup, number, batch);
      await write(databases[batch.database], batch.store, (store) => putRows(store, rows));
    });
    await write(databases.outrigger, 'records', (store) => {
      for (const [key, value] of Object.entries(checked.records)) store.put(value, key);
    });
    await closeRuns();
    await applyPageStorage();
  });
}
