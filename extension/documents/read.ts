// What a model can be given of a file, or a preview shows of it. Each reader is large, and loads when it is first needed.
import type { FlowJob } from './flow/thread.ts';
import type { Mail } from './mail/parse.ts';
import { scaledJpeg } from './picture.ts';
import type { Reading, TextReading, Unread } from './reading.ts';
import type { GridOptions, GridsReading, SheetsJob } from './sheets/read.ts';
import type { ShownTables, ShownTablesJob } from './shown-table.ts';
import type { TableJob, TableReply } from './table-worker.ts';
import { disguisedText, readText, type TextOptions } from './text.ts';

export { readText };

export interface ReadOptions extends TextOptions {
  signal: AbortSignal;
  /** For an index: marks a PDF's larger lines as Markdown headings, and refuses one that has only scans. */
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
  return parseIn(new Worker(new URL('./sheets/worker.ts', import.meta.url), { type: 'module' }), job, signal);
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

/** The readers of running text, each in a thread of its own. */
const flowThreads = {
  word: () => new Worker(new URL('./word/worker.ts', import.meta.url), { type: 'module' }),
  slides: () => new Worker(new URL('./slides/worker.ts', import.meta.url), { type: 'module' }),
  epub: () => new Worker(new URL('./epub/worker.ts', import.meta.url), { type: 'module' }),
  rtf: () => new Worker(new URL('./rtf/worker.ts', import.meta.url), { type: 'module' }),
};

/** Sites and old programs save Word files and RTF under each other's names. */
function flowKind(name: string, start: string): keyof typeof flowThreads | undefined {
  if (start.startsWith('{\\rtf')) return 'rtf';
  if (isWord(name) || (/\.(doc|rtf)$/i.test(name) && start.startsWith('PK'))) return 'word';
  if (/\.(pp[ts][xm]?|pot[xm])$/i.test(name)) return 'slides';
  return /\.epub$/i.test(name) ? 'epub' : undefined;
}

function readFlow(kind: keyof typeof flowThreads, job: FlowJob, signal: AbortSignal): Promise<TextReading> {
  return parseIn(flowThreads[kind](), job, signal);
}

export async function readWordHtml(file: File, signal: AbortSignal): Promise<TextReading> {
  return readFlow(flowKind(file.name, await file.slice(0, 16).text()) ?? 'word', { file, as: 'html' }, signal);
}

async function readPdf(file: Blob, options: ReadOptions): Promise<TextReading> {
  const reading = await (await import('./pdf.ts')).pdfText(file, options);
  if ('unreadable' in reading) return reading;
  const { text, gaps, isAllScans } = reading;
  if (!isAllScans || (gaps && !options.headings)) return { text, gaps };
  return { unreadable: gaps ? 'scan' : 'empty' };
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

async function readMail(file: Blob, options: ReadOptions): Promise<TextReading> {
  const worker = new Worker(new URL('./mail/worker.ts', import.meta.url), { type: 'module' });
  const mail = await parseIn<Mail>(worker, file, options.signal);
  // Programs keep their own messages in text files of this name too.
  if ('unreadable' in mail) return mail.unreadable === 'kind' ? readText(file, options) : mail;
  return (await import('./mail/text.ts')).mailReading(mail, async (rtf) => {
    const body = await readByKind(new File([rtf], 'body.rtf'), options);
    return 'text' in body ? body.text : '[The body was not read]';
  });
}

// The name decides, as Windows gives a CSV file the type of a workbook. But PDF and Word files are often misnamed.
async function readByKind(file: File, options: ReadOptions): Promise<Reading> {
  const { name, type } = file;
  const start = await file.slice(0, 16).text();
  const [namedPdf, namedDoc] = [/\.pdf$/i.test(name) || type === 'application/pdf', /\.doc$/i.test(name)];
  const flow = namedPdf && start.startsWith('PK') ? 'word' : flowKind(name, start);
  if (flow && !start.startsWith('%PDF-')) return readFlow(flow, { file, as: 'markdown' }, options.signal);
  if (namedPdf || start.startsWith('%PDF-')) return readPdf(file, options);
  // Sites export web pages under this name, and those are text.
  if (namedDoc && !/^\s*</.test(start)) return { unreadable: 'old' };
  if (isWorkbook(name)) return readWorkbook(file, options);
  if (/\.(eml|msg)$/i.test(name) || type === 'message/rfc822') return readMail(file, options);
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
