// Stored drafts, as far as deleting them must know. panel/state/draft.ts has the whole format.
import type { StoredFile } from '../generated/wire.gen.ts';
import { deleteFiles, idsOf } from './files.ts';

export const draftPrefix = 'draft/';

/** By each draft's key, the IDs of its files. */
export async function draftFiles(): Promise<Map<string, string[]>> {
  const all = await chrome.storage.local.get<Record<string, { files?: Array<{ file: StoredFile }> }>>(null);
  const drafts = Object.entries(all).filter(([key]) => key.startsWith(draftPrefix));
  return new Map(drafts.map(([key, { files = [] }]) => [key, files.flatMap(({ file }) => idsOf(file))]));
}

/** Deletes drafts, with the files that no other draft has taken over. */
export async function deleteDrafts(keys: string[]): Promise<void> {
  const files = await draftFiles();
  const going = keys.flatMap((key) => files.get(key) ?? []);
  for (const key of keys) files.delete(key);
  const staying = new Set([...files.values()].flat());
  await deleteFiles(going.filter((id) => !staying.has(id)));
  await chrome.storage.local.remove(keys);
}
