import { Failure } from '../engine/failure.ts';
import type { Frame } from '../engine/frame.ts';
import { bodyOf } from './http.ts';
import { lend, offscreen } from './offscreen.ts';

const maxMegabytes = 100;
/** As base64 it has to fit in one of Chrome's 64 MB messages. */
const maxBlobBytes = 32 << 20;

const reasons = {
  locked: 'The PDF is locked with a password, so its text cannot be read. Ask the user for an unlocked copy.',
  scan: 'The PDF has no text: it is a scan or a picture. Look at it in a tab with capture_page.',
  damaged: 'The file is damaged, or is not a PDF.',
  long: 'The PDF has more than 5,000 pages, which is too many to read.',
};

/** The latest PDF tab's text, so that each page of a reply does not parse it again. */
let latest: { documentId: string; text: string } | undefined;

export async function pdfText(file: Blob): Promise<string> {
  const result = await lend(file, (id) => offscreen('pdfText', id));
  if ('unreadable' in result) throw new Failure(reasons[result.unreadable]);
  return result.text;
}

/** Runs in the page, since only its own origin can load a blob: address. */
async function ownDataUrl(maxBytes: number): Promise<string> {
  const blob = await (await fetch(location.href)).blob();
  if (blob.size > maxBytes) return '';
  const reader = new FileReader();
  await new Promise((onloadend) => Object.assign(reader, { onloadend }).readAsDataURL(blob));
  return reader.result as string;
}

/** Chrome's viewer does not share the file, so it is loaded again, from the cache if it is there. */
async function fileOf(frame: Frame): Promise<Blob> {
  const { signal } = frame.tab;
  const url = frame.url.startsWith('blob:') ? await frame.evaluate('ISOLATED', ownDataUrl, maxBlobBytes) : frame.url;
  if (url === '') throw new Failure(`The PDF is larger than ${maxBlobBytes >> 20} MB. Look at it with capture_page.`);
  const init = { credentials: 'include', cache: 'force-cache', redirect: 'error', signal } as const;
  const response = url ? await fetch(url, init).catch(() => undefined) : undefined;
  if (!response?.ok) throw new Failure('The PDF could not be loaded again to read it. Look at it with capture_page.');
  return bodyOf(response, maxMegabytes, 'Look at it with capture_page.');
}

/** The text of the PDF that a frame shows, or undefined if it shows none. */
export async function pdfIn(frame: Frame): Promise<string | undefined> {
  const { documentId } = frame;
  if (latest?.documentId === documentId) return latest.text;
  if ((await frame.evaluate('ISOLATED', () => document.contentType)) !== 'application/pdf') return undefined;
  const text = await pdfText(await fileOf(frame));
  latest = { documentId, text };
  return text;
}
