import {
  type BrowserCall,
  type BrowserResult,
  scanMark,
  scansOnDemand,
  scansUnseen,
} from '../../generated/wire.gen.ts';
import { Failure } from '../engine/failure.ts';
import type { Frame } from '../engine/frame.ts';
import { sentences } from '../engine/wording.ts';
import { bodyOf } from './http.ts';
import { lend, offscreen } from './offscreen.ts';

const maxMegabytes = 100;
/** As base64 it has to fit in one of Chrome's 64 MB messages. */
const maxBlobBytes = 32 << 20;

const reasons = {
  locked: 'The PDF is locked with a password, so its text cannot be read. Ask the user for an unlocked copy.',
  scan: 'The PDF has no text: it is a scan or a picture, which only a model that can see can read.',
  damaged: 'The file is damaged, or is not a PDF.',
  long: 'The PDF has more than 5,000 pages, or takes more than 3 minutes to read.',
};

export interface Pdf {
  file: Blob;
  text: string;
  isAllScans: boolean;
}

/** The latest PDF tab's, so that each page of a reply does not parse it again. */
let latest: { documentId: string; pdf: Pdf } | undefined;

const markedPages = new RegExp(`(?<=^\\[Page )\\d+(?= ${scanMark}]$)`, 'gm');

export async function readPdf(file: Blob): Promise<Pdf> {
  const result = await lend(file, (id) => offscreen('pdfText', id));
  if ('unreadable' in result) throw new Failure(reasons[result.unreadable]);
  return { file, text: result.text, isAllScans: result.isAllScans };
}

/** A file of scans is of use only to a caller that shows them. */
export function textIn({ text, isAllScans }: Pdf, showsScans = false): string {
  if (isAllScans && !showsScans) throw new Failure(reasons.scan);
  return text;
}

export const pdfText = async (file: Blob): Promise<string> => textIn(await readPdf(file));

/** Answers a call for one page as a picture. wasm/filespace/scans.go does the same for files. */
export async function pagePicture({ file }: Pdf, page: number, call: BrowserCall): Promise<BrowserResult> {
  if (!call.showsImages) throw new Failure(scansUnseen);
  const drawn = await lend(file, (id) => offscreen('drawPage', id, page));
  if ('refused' in drawn) throw new Failure(drawn.refused);
  return { text: `The picture is page ${page}.`, image: drawn.picture };
}

/** Adds to a part of a PDF's text the first scanned page that it names, and the way to see the others. */
export async function withScan(reply: BrowserResult, pdf: Pdf | undefined, call: BrowserCall): Promise<BrowserResult> {
  const [first, next] = reply.data?.match(markedPages) ?? [];
  if (!pdf || !first) return reply;
  if (!call.showsImages) return { ...reply, hint: sentences(scansUnseen, reply.hint) };
  const shown = await pagePicture(pdf, Number(first), call).catch(() => undefined);
  return { ...reply, image: shown?.image, hint: sentences(shown?.text, (next || !shown) && scansOnDemand, reply.hint) };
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

/** The PDF that a frame shows, if it shows one. */
export async function pdfOf(frame: Frame): Promise<Pdf | undefined> {
  const { documentId } = frame;
  if (latest?.documentId === documentId) return latest.pdf;
  if ((await frame.evaluate('ISOLATED', () => document.contentType)) !== 'application/pdf') return undefined;
  const pdf = await readPdf(await fileOf(frame));
  latest = { documentId, pdf };
  return pdf;
}

/** The text of the PDF that a frame shows, or undefined if it shows none. */
export async function pdfIn(frame: Frame): Promise<string | undefined> {
  const pdf = await pdfOf(frame);
  return pdf && textIn(pdf);
}
