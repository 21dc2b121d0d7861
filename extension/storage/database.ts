import { type DBSchema, type IDBPDatabase, openDB } from 'idb';

interface Schema extends DBSchema {
  /** The core's ordered key-value records. Only the core gives them meaning. */
  records: { key: string; value: Uint8Array };
  /** Attachments and screenshots, kept out of the core's memory. */
  files: { key: string; value: Blob };
}

let opened: Promise<IDBPDatabase<Schema>> | undefined;

export function database(): Promise<IDBPDatabase<Schema>> {
  opened ??= openDB<Schema>('outrigger', 1, {
    upgrade(db) {
      db.createObjectStore('records');
      db.createObjectStore('files');
    },
    terminated() {
      opened = undefined;
    },
  });
  return opened;
}

export const under = (prefix: string): IDBKeyRange => IDBKeyRange.bound(prefix, `${prefix}\uffff`);
