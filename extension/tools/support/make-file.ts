import type { StoredFile } from '../../generated/wire.gen.ts';
import { putFile } from '../../storage/files.ts';
import { Failure } from '../engine/failure.ts';
import { lend, offscreen } from './offscreen.ts';

/** Objects by column name, or arrays. Without `columns`, the first array is the heading. */
export type Rows = readonly object[] | { columns: readonly string[]; rows: readonly object[] };

/**
 * Stores a file for a reply's `made`. Text and rows are written as the name's ending says, and a blob is kept as it is.
 * What cannot be written is a Failure that names the next step.
 */
export async function makeFile(name: string, content: string | Blob | Rows): Promise<StoredFile> {
  if (content instanceof Blob) return putFile(content, name);
  const json = new Blob([JSON.stringify(content)]);
  const { file, refused } = await lend(json, (id) => offscreen('convertTable', id, { to: 'file', name }));
  if (!file) throw new Failure(`No file was made. ${refused}`);
  return file;
}
