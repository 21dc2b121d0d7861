import { zipSync } from 'fflate';
import type { Phrase } from '../../generated/wire.gen.ts';
import { download } from '../../ui/download.ts';
import { losesDot, zipName, zipNote } from './dot-names.ts';

/** Saves a file under its own name, if need be in a ZIP. */
export async function saveNamed(blob: Blob, name: string): Promise<Phrase | undefined> {
  const zipped = async (): Promise<BlobPart> =>
    zipSync({ [name]: new Uint8Array(await blob.arrayBuffer()) }, { level: 0 }) as BlobPart;
  const [content, as] = losesDot(name) ? [await zipped(), zipName(name)] : [blob, name];
  // With another type, Chrome would add an ending to the name, and a web page's address would run it in the extension's origin.
  download(new Blob([content], { type: 'application/octet-stream' }), as);
  return zipNote(name);
}
