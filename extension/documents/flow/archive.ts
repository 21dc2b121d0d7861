// The ZIP around a document.
import { unzipSync } from 'fflate';
import { decode } from '../decode.ts';
import { Refusal } from './flow.ts';

const maxUnpackedBytes = 200 << 20;
const maxParts = 50_000;

/** Office keeps its old formats, and any file with a password, in a container that starts so. The latter has this stream. */
const [container, lockedStream] = [0xd0cf11e0, 'EncryptedPackage'];

/** Gives a part's text by its path. */
export type Archive = (path: string) => string | undefined;

/** The path of what a part refers to. As a URL's, it is escaped, and may start from the root or go up. */
export const resolved = (reference: string, from = ''): string =>
  new URL(reference.replaceAll('\\', '/'), `file:///${from}`).pathname.slice(1);

const keyOf = (path: string): string => path.toLowerCase().replace(/%2[356bc]|%40/g, decodeURIComponent);

/** Unpacks the parts that are `wanted`. The library holds each to the size that it declares. */
export async function openArchive(file: Blob, wanted: (name: string) => boolean): Promise<Archive> {
  const bytes = await file.arrayBuffer();
  if (new DataView(bytes).getUint32(0) === container) {
    throw new Refusal(new TextDecoder('utf-16le').decode(bytes).includes(lockedStream) ? 'locked' : 'old');
  }
  let [unpacked, count] = [0, 0];
  const parts = unzipSync(new Uint8Array(bytes), {
    filter({ name, size, originalSize }) {
      if (wanted(name)) unpacked += Math.max(size, originalSize);
      if (unpacked > maxUnpackedBytes || ++count > maxParts) throw new Refusal('long');
      return wanted(name);
    },
  });
  const texts = new Map<string, string>();
  for (const [name, content] of Object.entries(parts)) {
    const path = resolved(`./${name.replace(/[#?]/g, encodeURIComponent)}`);
    texts.set(keyOf(path), await decode(new Blob([content as Uint8Array<ArrayBuffer>])));
  }
  return (path) => texts.get(keyOf(path));
}
