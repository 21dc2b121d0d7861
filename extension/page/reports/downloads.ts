// The bytes of the blob: and data: addresses that this frame downloads. tools/engine/downloads.ts is the other half.
import { toBase64 } from '../base64.ts';

const keptMs = 120_000;
const partBytes = 6 * 1024 ** 2;

const caught = new Set<{ url: string; response: Promise<Response | undefined> }>();
let unread = new Blob();

const open = (url: string): Promise<Response | undefined> => fetch(url).catch(() => undefined);

/** A page may revoke an address as soon as it has clicked it, but this event comes within the click. */
export function catchDownloads(): void {
  navigation.addEventListener('navigate', ({ destination: { url } }) => {
    if (!/^(blob|data):/.test(url)) return;
    const download = { url, response: open(url) };
    caught.add(download);
    setTimeout(() => caught.delete(download), keptMs);
  });
}

/** Readies a download for `readDownload`, if this frame has it. Chrome gives only the start of a long address. */
export async function holdDownload(start: string): Promise<{ size: number; type: string } | undefined> {
  const known = [...caught].find(({ url }) => url.startsWith(start));
  if (known) caught.delete(known);
  const response = await (known?.response ?? (start.startsWith(`blob:${origin}/`) ? open(start) : undefined));
  if (!response) return undefined;
  unread = await response.blob();
  return { size: unread.size, type: unread.type.split(';')[0] ?? '' };
}

/** The next part as base64, or nothing at the end. */
export async function readDownload(): Promise<string> {
  const part = unread.slice(0, partBytes);
  unread = part.size ? unread.slice(partBytes) : new Blob();
  return toBase64(part);
}
