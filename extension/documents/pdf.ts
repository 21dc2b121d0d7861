// A PDF as text. It needs a document, and is large, so import it when it is first needed.
// The default build of PDF.js needs a newer Chrome than ours.
import { GlobalWorkerOptions, getDocument, type PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import workerUrl from 'pdfjs-dist/legacy/build/pdf.worker.min.mjs?url';

GlobalWorkerOptions.workerSrc = workerUrl;

const maxPages = 5000;

export type PdfText = { text: string } | { unreadable: 'locked' | 'scan' | 'damaged' | 'long' };

async function textOf(page: PDFPageProxy): Promise<string> {
  const { items } = await page.getTextContent();
  page.cleanup();
  return items
    .map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : ''))
    .join('')
    .trim();
}

/** The text of each page, under its number. */
export async function pdfText(file: Blob, onProgress?: (fraction: number) => void): Promise<PdfText> {
  const task = getDocument({
    data: await file.arrayBuffer(),
    cMapUrl: chrome.runtime.getURL('cmaps/'),
    isEvalSupported: false,
    disableFontFace: true,
  });
  try {
    const pdf = await task.promise;
    if (pdf.numPages > maxPages) return { unreadable: 'long' };
    const pages: string[] = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      pages.push(await textOf(await pdf.getPage(number)));
      onProgress?.(number / pdf.numPages);
    }
    if (!pages.some(Boolean)) return { unreadable: 'scan' };
    const headed = pages.map((text, index) => `[Page ${index + 1} of ${pages.length}]\n${text || '(no text)'}`);
    return { text: headed.join('\n\n') };
  } catch (error) {
    return { unreadable: (error as Error).name === 'PasswordException' ? 'locked' : 'damaged' };
  } finally {
    await task.destroy();
  }
}
