// Stores the downloads that a call set off, for the core to make them the chat's files.
import { type BrowserResult, type Download, maxDownloadBytes } from '../../generated/wire.gen.ts';
import { fromBase64 } from '../../page/base64.ts';
import { putFile } from '../../storage/files.ts';
import { type Begun, begunIn, isReceiving } from './download-log.ts';
import { NoAnswer } from './failure.ts';
import { safeName } from './file-names.ts';
import type { Frame } from './frame.ts';
import type { Bytes } from './responses.ts';
import type { Tab } from './tab.ts';
import { poll } from './timing.ts';

const receiveMs = 30_000;
/** From the end of a response until Chrome calls it a download. */
const announcementMs = 1000;

export async function kept(name: string, url: string, bytes: Bytes): Promise<Download> {
  const download = { name: safeName(name), url: url.startsWith('data:') ? 'data:' : url };
  if (bytes === 'large' || (bytes?.size ?? 0) > maxDownloadBytes) return { ...download, tooLarge: true };
  return { ...download, file: bytes && (await putFile(bytes, download.name).catch(() => undefined)) };
}

async function fromFrame({ agent }: Frame, url: string): Promise<Bytes> {
  const held = await agent.holdDownload(url.slice(0, 200));
  if (!held) return undefined;
  if (held.size > maxDownloadBytes) return 'large';
  const parts: BlobPart[] = [];
  for (let part = await agent.readDownload(); part; part = await agent.readDownload()) parts.push(fromBase64(part));
  return new Blob(parts, { type: held.type });
}

/** A blob: or data: address has its bytes in the frame that made it. */
async function fromPage(frame: Frame, url: string): Promise<Bytes> {
  let bytes = await fromFrame(frame, url).catch((error: unknown) =>
    error instanceof NoAnswer ? undefined : Promise.reject(error),
  );
  for (const child of bytes ? [] : await frame.children()) bytes ??= await fromPage(child, url);
  return bytes;
}

async function bytesOf(tab: Tab, { url, bytes }: Begun): Promise<Bytes> {
  if (!/^(blob|data):/.test(url)) return bytes;
  const top = await tab.current().catch(() => undefined);
  return top && fromPage(top, url);
}

/** Takes the downloads that have begun in a tab, and those `elsewhere` of which only the name and address are known. */
export async function takeDownloads(tab: Tab, elsewhere: Begun[] = []): Promise<Partial<BrowserResult>> {
  const begun = begunIn(tab.id);
  if (isReceiving(tab.id)) {
    const before = begun.length;
    if (!(await poll(receiveMs, tab.signal, async () => !isReceiving(tab.id))))
      return { text: 'A download is still arriving. A later wait_element takes it.' };
    await poll(announcementMs, tab.signal, async () => begun.length > before);
  }
  const downloads: Download[] = [];
  for (const each of begun.length ? begun.splice(0) : elsewhere)
    downloads.push(await kept(each.name, each.url, await bytesOf(tab, each)));
  return downloads.length ? { downloads } : {};
}
