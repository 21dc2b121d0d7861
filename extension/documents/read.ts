// What a model can be given of a file, or a preview shows of it. Each reader is large, and loads when it is first needed.
import { scaledJpeg } from './picture.ts';
import type { Reading, TextReading, Unread } from './reading.ts';
import type { GridOptions, GridsReading, SheetsJob } from './sheets.ts';
import type { ShownTables, ShownTablesJob } from './shown-table.ts';
import type { TableJob, TableReply } from './table-worker.ts';
import { disguisedText, readText, type TextOptions } from './text.ts';

export { readText };

export interface ReadOptions extends TextOptions {
  signal: AbortSignal;
  /** Marks a PDF's larger lines as Markdown headings. */
  headings?: boolean;
}

const maxCharacters = 60_000_000;
const parseMillis = 180_000;

export const isWord = (name: string): boolean => /\.do[ct][xm]$/i.test(name);
export const isWorkbook = (name: string): boolean => /\.(xl[st][xm]?|xlsb|ods)$/i.test(name);

/** Parsing a large file takes seconds, so it gets a thread, which ends if the file is removed. */
function parseIn<Read>(worker: Worker, job: object, signal: AbortSignal): Promise<Read | Unread> {
  return new Promise<Read | Unread>((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = reject;
    AbortSignal.any([signal, AbortSignal.timeout(parseMillis)]).onabort = () => resolve({ unreadable: 'long' });
    worker.postMessage(job);
  }).finally(() => worker.terminate());
}

function parseSheets<Read>(job: SheetsJob, signal: AbortSignal): Promise<Read | Unread> {
  return parseIn(new Worker(new URL('./sheets-worker.ts', import.meta.url), { type: 'module' }), job, signal);
}

/** Reads a file's rows, or writes a file. */
export async function convertTable(job: TableJob): Promise<TableReply> {
  const worker = new Worker(new URL('./table-worker.ts', import.meta.url), { type: 'module' });
  const reply = await parseIn<TableReply>(worker, job, new AbortController().signal);
  return 'unreadable' in reply ? { refused: 'It takes too long. Split it up.' } : reply;
}

export function readTables(job: ShownTablesJob, signal: AbortSignal): Promise<ShownTables> {
  return parseIn(new Worker(new URL('./shown-table-worker.ts', import.meta.url), { type: 'module' }), job, signal);
}

export function readWordHtml(file: Blob, signal: AbortSignal): Promise<TextReading> {
  return parseIn(new Worker(new URL('./word-worker.ts', import.meta.url), { type: 'module' }), file, signal);
}

async function readWord(file: Blob, signal: AbortSignal): Promise<TextReading> {
  const html = await readWordHtml(file, signal);
  return 'text' in html ? { text: (await import('./word.ts')).wordMarkdown(html.text) } : html;
}

async function readWorkbook(file: Blob, options: ReadOptions): Promise<TextReading> {
  const plain = await disguisedText(file, options);
  if (plain && 'unreadable' in plain) return plain;
  if (plain && !/^\s*</.test(plain.text)) return plain;
  return parseSheets({ content: plain?.text.trim() ?? file, as: 'text' }, options.signal);
}

export async function readGrids(file: Blob, options: ReadOptions, grid: GridOptions = {}): Promise<GridsReading> {
  const plain = await disguisedText(file, options);
  if (plain && 'unreadable' in plain) return plain;
  return parseSheets({ content: plain?.text.replace(/^\s+</, '<') ?? file, as: 'grids', ...grid }, options.signal);
}

// The name decides, as Windows gives a CSV file the type of a workbook. But PDF and Word files are often misnamed.
async function readByKind(file: File, options: ReadOptions): Promise<Reading> {
  const { name, type } = file;
  const start = await file.slice(0, 16).text();
  const [namedPdf, namedDoc] = [/\.pdf$/i.test(name) || type === 'application/pdf', /\.doc$/i.test(name)];
  if ((namedPdf || namedDoc) && start.startsWith('PK')) return readWord(file, options.signal);
  if (namedPdf || start.startsWith('%PDF-')) {
    return (await import('./pdf.ts')).pdfText(file, options.onProgress, options.headings);
  }
  if (isWord(name)) return readWord(file, options.signal);
  // Sites export web pages under this name, and those are text.
  if (namedDoc && !/^\s*</.test(start)) return { unreadable: 'old' };
  if (isWorkbook(name)) return readWorkbook(file, options);
  if (/^image\/(png|jpeg|gif|webp|bmp|avif)$/.test(type)) return { picture: await scaledJpeg(file) };
  return readText(file, options);
}

export async function readDocument(file: File, options: ReadOptions): Promise<Reading> {
  if (file.size === 0) return { unreadable: 'empty' };
  const reading = await readByKind(file, options).catch((): Reading => ({ unreadable: 'damaged' }));
  if (!('text' in reading)) return reading;
  if (reading.text.length > maxCharacters) return { unreadable: 'long' };
  return reading.text.trim() ? reading : { unreadable: 'empty' };
}
