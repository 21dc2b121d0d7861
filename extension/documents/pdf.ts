// A PDF as text or as pictures. It needs a document, and is large, so import it when it is first needed.
// The default build of PDF.js needs a newer Chrome than ours.
import { GlobalWorkerOptions, getDocument, type PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import workerUrl from 'pdfjs-dist/legacy/build/pdf.worker.min.mjs?url';
import { type Line, withHeadings } from './pdf-headings.ts';

GlobalWorkerOptions.workerSrc = workerUrl;

const maxPages = 5000;

export type PdfText = { text: string } | { unreadable: 'locked' | 'scan' | 'damaged' | 'long' };

/** Unicode's normal forms turn the other radicals into their characters, but not these. */
const radicals = '⺠⻁⻄⻅⻆⻉⻋⻑⻒⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻪⻫⻬⻭⻮⻯⻰⻲⻳';
const characters = '民虎西见角贝车長镸长门青韦页风飞食马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙亀龟';

/** A font often draws 文 and the radical ⽂ with one glyph, and a PDF that Chrome printed then names the radical. */
function withoutRadicals(text: string): string {
  return text.replace(/\p{Radical}/gu, (found) => characters[radicals.indexOf(found)] ?? found.normalize('NFKC'));
}

interface Annotation {
  subtype: string;
  hidden?: boolean;
  password?: boolean;
  fieldName?: string;
  /** The field's name for people, which its tooltip shows. */
  alternativeText?: string;
  fieldType?: string;
  fieldValue?: string | string[] | null;
  contentsObj?: { str: string };
}

/** What was filled in or typed onto a page is no part of its text. */
function entryOf(annotation: Annotation): string[] {
  const { subtype, hidden, password, fieldName, alternativeText, fieldType, fieldValue, contentsObj } = annotation;
  if (subtype === 'FreeText' && contentsObj?.str) return [`[Typed on the page] ${contentsObj.str}`];
  const value = [fieldValue ?? []].flat().join(', ');
  if (!value || hidden || password || (fieldType === 'Btn' && value === 'Off')) return [];
  return [`[Field ${alternativeText || fieldName}] ${value}`];
}

async function linesOf(page: PDFPageProxy): Promise<Line[]> {
  const [{ items }, annotations] = await Promise.all([page.getTextContent(), page.getAnnotations()]);
  page.cleanup();
  const lines: Line[] = [];
  let line: Line | undefined;
  for (const item of items) {
    if (!('str' in item)) continue;
    if (!line) {
      line = { text: '', size: Number.POSITIVE_INFINITY };
      lines.push(line);
    }
    line.text += withoutRadicals(item.str);
    if (item.str.trim()) line.size = Math.min(line.size, Math.round(item.height));
    if (item.hasEOL) line = undefined;
  }
  // Each button of a radio group has the group's value.
  for (const text of new Set(annotations.flatMap(entryOf))) lines.push({ text, size: 0 });
  return lines;
}

function textOf(lines: Line[]): string {
  return lines
    .map(({ text }) => text)
    .join('\n')
    .trim();
}

function whyUnread(error: unknown): { unreadable: 'locked' | 'damaged' } {
  return { unreadable: (error as Error).name === 'PasswordException' ? 'locked' : 'damaged' };
}

const loading = { cMapUrl: chrome.runtime.getURL('cmaps/'), isEvalSupported: false };

/** The text of each page, under its number. */
export async function pdfText(file: Blob, onProgress?: (fraction: number) => void, headings = false): Promise<PdfText> {
  const task = getDocument({ ...loading, data: await file.arrayBuffer(), disableFontFace: true });
  try {
    const pdf = await task.promise;
    if (pdf.numPages > maxPages) return { unreadable: 'long' };
    const read: Line[][] = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      read.push(await linesOf(await pdf.getPage(number)));
      onProgress?.(number / pdf.numPages);
    }
    const pages = (headings ? withHeadings(read) : read).map(textOf);
    if (!pages.some(Boolean)) return { unreadable: 'scan' };
    const headed = pages.map((text, index) => `[Page ${index + 1} of ${pages.length}]\n${text || '(no text)'}`);
    return { text: headed.join('\n\n') };
  } catch (error) {
    return whyUnread(error);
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
  const task = getDocument({ ...loading, data, wasmUrl: chrome.runtime.getURL('pdf-decoders/') });
  signal.addEventListener('abort', () => void task.destroy());
  const draw: PdfPages['draw'] = async (number) => {
    const page = await (await task.promise).getPage(number);
    const { width, height } = page.getViewport({ scale: pixelsPerPoint });
    const viewport = page.getViewport({ scale: (pixelsPerPoint * drawnPixels) / Math.max(width, height) });
    const canvas = Object.assign(document.createElement('canvas'), { width: viewport.width, height: viewport.height });
    await page.render({ canvas, viewport }).promise;
    const url = URL.createObjectURL((await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve))) as Blob);
    signal.addEventListener('abort', () => URL.revokeObjectURL(url));
    return { url, width, height, text: textOf(await linesOf(page)) };
  };
  return task.promise.then(({ numPages }) => ({ count: numPages, draw }), whyUnread);
}
