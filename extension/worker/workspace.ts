import { type IDBPDatabase, openDB } from 'idb';

let opened: Promise<IDBPDatabase> | undefined;

/**
 * Writes a file of the browser's workspace whole or not at all, into a folder that exists. The records are those of
 * hackpadfs, which has made the database, and would itself take three transactions.
 */
export async function writeWorkspaceFile(path: string, folder: string, mode: number, data: Uint8Array): Promise<void> {
  opened ??= openDB('outrigger-files', undefined, {
    terminated() {
      opened = undefined;
    },
  });
  const writing = (await opened).transaction(['info', 'contents'], 'readwrite', { durability: 'strict' });
  const info = { ModTime: Date.now() * 1e6, Mode: mode, Size: data.length, Parent: folder };
  await Promise.all([
    writing.objectStore('info').put(info, path),
    writing.objectStore('contents').put(data, path),
    writing.done,
  ]);
}
