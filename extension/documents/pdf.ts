// A PDF as text or as pictures. It needs a document, and is large, so import it when it is first needed.
// The default build of PDF.js needs a newer Chrome than ours.
import {
  GlobalWorkerOptions,
  getDocument,
  type PDFDocumentProxy,
  type PDFPageProxy,
  PDFWorker,
} from 'pdfjs-dist/legacy/build/pdf.mjs';
import workerUrl from 'pdfjs-dist/legacy/build/pdf.worker.min.mjs?url';
import { scanMark } from '../generated/wire.gen.ts';
import { TooMuchText } from './pdf/ink.ts';
import { documentText, type PageText, pagesOf, textOf, textOnly } from './pdf/read.ts';
import type { Gap, ReadText } from './reading.ts';

GlobalWorkerOptions.workerSrc = workerUrl;

const maxPages = 5000;
const maxMillis = 180_000;
const closingMillis = 2000;

export type PdfText = (ReadText & { isAllScans: boolean }) | { unreadable: 'locked' | 'damaged' | 'long' };

interface PdfOptions {
  signal?: AbortSignal;
  onProgress?(fraction: number): void;
  headings?: boolean;
}

function whyUnread(error: unknown): { unreadable: 'locked' | 'damaged' } {
  return { unreadable: (error as Error).name === 'PasswordException' ? 'locked' : 'damaged' };
}

const loading = { cMapUrl: chrome.runtime.getURL('cmaps/'), isEvalSupported: false };
const drawing = { ...loading, wasmUrl: chrome.runtime.getURL('pdf-decoders/') };

function gapsOf(pages: PageText[], attached: string[]): Gap[] | undefined {
  const scans = pages.flatMap(({ isScan }, at) => (isScan ? [at + 1] : []));
  const pictures = pages.reduce((sum, page) => sum + page.pictures, 0);
  const gaps: Gap[] = [];
  if (scans.length > 0) gaps.push({ kind: 'scans', pages: scans });
  if (pictures > 0) gaps.push({ kind: 'pictures', count: pictures });
  if (attached.length > 0) gaps.push({ kind: 'attachments', names: attached });
  return gaps.length > 0 ? gaps : undefined;
}

async function wholeText(pdf: PDFDocumentProxy, { onProgress, headings = false }: PdfOptions): Promise<PdfText> {
  if (pdf.numPages > maxPages) return { unreadable: 'long' };
  const pages: PageText[] = [];
  for await (const page of pagesOf(pdf)) {
    pages.push(page);
    onProgress?.(pages.length / pdf.numPages);
  }
  const embedded = Object.values<{ filename: string }>((await pdf.getAttachments().catch(() => null)) ?? {});
  const attached = [
    ...new Set([...embedded.map(({ filename }) => filename), ...pages.flatMap((page) => page.attached)]),
  ];
  const text = [
    documentText(pages, headings, (page) => `[Page ${page} ${scanMark}]`),
    ...attached.map((name) => `[Attached to the PDF, and not read: ${name}]`),
  ].join('\n');
  const isAllScans = pages.every(({ isScan, lines }) => isScan || !textOf(lines));
  return { text, gaps: gapsOf(pages, attached), isAllScans };
}

/** The text of each page, under its number. */
export async function pdfText(file: Blob, options: PdfOptions = {}): Promise<PdfText> {
  const data = await file.arrayBuffer();
  const port = new Worker(new URL('./pdf/thread.ts', import.meta.url), { type: 'module' });
  const task = getDocument({ ...loading, ...textOnly, data, worker: PDFWorker.create({ port, verbosity: 0 }) });
  const stop = AbortSignal.any([AbortSignal.timeout(maxMillis), ...(options.signal ? [options.signal] : [])]);
  const stopped = new Promise<PdfText>((resolve) => {
    stop.onabort = () => resolve({ unreadable: 'long' });
  });
  try {
    return await Promise.race([task.promise.then((pdf) => wholeText(pdf, options)), stopped]);
  } catch (error) {
    return error instanceof TooMuchText ? { unreadable: 'long' } : whyUnread(error);
  } finally {
    stop.onabort = null;
    // Closing takes the file's fonts out of this page. A thread that is stuck in a page never answers.
    const grace = new Promise((resolve) => setTimeout(resolve, closingMillis));
    void Promise.race([task.destroy(), grace]).finally(() => port.terminate());
  }
}

/** `pixels` is along the longer side. Drawing as for print does not wait for a frame, which a hidden page never gets. */
async function drawn(page: PDFPageProxy, pixels: number, intent: 'display' | 'print', type: string): Promise<Blob> {
  const { width, height } = page.getViewport({ scale: 1 });
  const viewport = page.getViewport({ scale: pixels / Math.max(width, height) });
  const size = { width: Math.ceil(viewport.width), height: Math.ceil(viewport.height) };
  const canvas = Object.assign(document.createElement('canvas'), size);
  await page.render({ canvas, viewport, intent }).promise;
  return (await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, type, 0.85))) as Blob;
}

/** Small print stays legible, and a page costs no more than the budget counts for a picture. */
const modelPixels = 1280;

/** One page as a model gets it, or why it does not. */
export async function pdfPicture(file: Blob, number: number): Promise<Blob | string> {
  const task = getDocument({ ...drawing, data: await file.arrayBuffer() });
  try {
    const pdf = await task.promise;
    if (number < 1 || number > pdf.numPages) return `pdfPage must be from 1 to ${pdf.numPages}.`;
    return await drawn(await pdf.getPage(number), modelPixels, 'print', 'image/jpeg');
  } catch {
    return 'The page cannot be drawn: the file is locked, damaged or no PDF. Read it without pdfPage.';
  } finally {
    await task.destroy();
  }
}

export interface PdfPages {
  count: number;
  /** The size is that of the paper, in CSS pixels. */
  draw(number: number): Promise<{ url: string; width: number; height: number; text: string }>;
}

/** Along the longer side, which stays sharp at twice the width of a wide panel. */
const drawnPixels = 2400;
const pixelsPerPoint = 96 / 72;

/** Keeps the file open, and its pictures' addresses valid, until the signal. */
export async function pdfPages(
  file: Blob,
  signal: AbortSignal,
): Promise<PdfPages | { unreadable: 'locked' | 'damaged' }> {
  const data = await file.arrayBuffer();
  signal.throwIfAborted();
  const task = getDocument({ ...drawing, data });
  signal.addEventListener('abort', () => void task.destroy());
  const draw: PdfPages['draw'] = async (number) => {
    const pdf = await task.promise;
    const page = await pdf.getPage(number);
    const { width, height } = page.getViewport({ scale: pixelsPerPoint });
    const url = URL.createObjectURL(await drawn(page, drawnPixels, 'display', 'image/png'));
    signal.addEventListener('abort', () => URL.revokeObjectURL(url));
    const { value } = await pagesOf(pdf, number, number).next();
    return { url, width, height, text: textOf(value.lines) };
  };
  return task.promise.then(({ numPages }) => ({ count: numPages, draw }), whyUnread);
}
