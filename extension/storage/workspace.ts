// The database of the browser's workspace: a record in `info` for each file and folder, and a file's bytes in `contents`.
import { type IDBPDatabase, openDB } from 'idb';

/** A large file is a Blob, which can be moved, backed up and restored without being held in memory. */
export type FileContents = Uint8Array<ArrayBuffer> | Blob;

let opened: Promise<IDBPDatabase> | undefined;

export function openWorkspace(): Promise<IDBPDatabase> {
  opened ??= openDB('outrigger-files', 1, {
    upgrade(db) {
      db.createObjectStore('contents');
      db.createObjectStore('info').createIndex('Parent', 'Parent');
    },
    terminated() {
      opened = undefined;
    },
  });
  return opened;
}

export async function bytesIn(contents: FileContents): Promise<Uint8Array<ArrayBuffer>> {
  return contents instanceof Blob ? new Uint8Array(await contents.arrayBuffer()) : contents;
}
