// A PDF's pages as text. This is the order in which the files of this folder work on a page:
// ink (with paths) and annotations say what is there; runs, ticks, phrases and spelling make words of it;
// grids, columns, tables and records put those in order.
import type { PDFDocumentProxy, PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { overlayOf } from './annotations.ts';
import { withHeadings } from './headings.ts';
import { inkOf } from './ink.ts';
import { pageLines } from './page.ts';
import { isScan, unreadPictures } from './scans.ts';
import type { Line } from './shapes.ts';
import type { Earlier } from './tables.ts';

/** No picture is decoded: ink.ts finds them by the room that they leave. */
export const textOnly = { maxImageSize: 0, verbosity: 0 };

export interface PageText {
  lines: Line[];
  isScan: boolean;
  pictures: number;
  attached: string[];
}

/** PDF.js's thread parses this many pages ahead, while this one lays out. */
const pagesAhead = 4;

/** Recognition takes 1955 for I955 and 0.5 for 0-5, and the model cannot compare it with the picture. */
const recognisedMark: Line = { text: '[Text recognised from a picture; it may have errors]', size: 0 };

async function parsed(page: PDFPageProxy): Promise<(earlier: Earlier) => PageText> {
  const [ink, annotations] = await Promise.all([inkOf(page), page.getAnnotations()]);
  page.cleanup();
  return (earlier) => {
    const overlay = overlayOf(annotations, page.getViewport({ scale: 1 }).transform);
    const scan = isScan(ink) && !(overlay.entries.length > 0 && ink.pictures.length === 0);
    const pictures = scan ? [] : unreadPictures(ink);
    for (const box of pictures) overlay.entries.push({ box: { ...box, y1: box.y0 }, text: '[Picture]' });
    const isRecognised = !scan && 2 * ink.recognised > ink.writing.reduce((sum, { length }) => sum + length, 0);
    return {
      lines: [...(isRecognised ? [recognisedMark] : []), ...pageLines(ink, overlay, earlier)],
      isScan: scan,
      pictures: pictures.length + overlay.stamps,
      attached: overlay.attached,
    };
  };
}

export async function* pagesOf(pdf: PDFDocumentProxy, first = 1, last = pdf.numPages): AsyncGenerator<PageText> {
  const earlier: Earlier = { columns: [] };
  const ahead: Array<ReturnType<typeof parsed>> = [];
  for (let next = first; next <= last || ahead.length > 0; ) {
    while (next <= last && ahead.length < pagesAhead) {
      const page = pdf.getPage(next++).then(parsed);
      // Its turn to fail comes later, if at all.
      page.catch(() => undefined);
      ahead.push(page);
    }
    const layOut = await ahead.shift();
    if (layOut) yield layOut(earlier);
  }
}

export function textOf(lines: Line[]): string {
  return lines
    .map(({ text }) => text)
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}

/** The text of each page, under its number. `scanMark` says that a page was not read. */
export function documentText(pages: PageText[], headings: boolean, scanMark: (page: number) => string): string {
  const lines = pages.map((page) => page.lines);
  return (headings ? withHeadings(lines) : lines)
    .map((own, at) => {
      const text = [pages[at]?.isScan && scanMark(at + 1), textOf(own)].filter(Boolean).join('\n');
      return `[Page ${at + 1} of ${pages.length}]\n${text || '(no text)'}`;
    })
    .join('\n\n');
}
