import type { StoredFile } from '../generated/wire.gen.ts';
import { database } from './database.ts';

export async function putFile(blob: Blob, name: string): Promise<StoredFile> {
  const id = crypto.randomUUID();
  await (await database()).put('files', blob, id);
  return { id, name, type: blob.type, size: blob.size };
}

export async function getFile(id: string): Promise<Blob | undefined> {
  return (await database()).get('files', id);
}

export async function deleteFile(id: string): Promise<void> {
  await (await database()).delete('files', id);
}

export async function deleteFiles(ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  const { store, done } = (await database()).transaction('files', 'readwrite', { durability: 'strict' });
  await Promise.all([...ids.map((id) => store.delete(id)), done]);
}

/** The IDs of a file and of what was made from it. */
export function idsOf({ id, textId, pictureId }: StoredFile): string[] {
  return [id, textId ?? [], pictureId ?? []].flat();
}
