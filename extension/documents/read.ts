// What a model can be given of a file. Each reader is large, and loads when it is first needed.
import { scaledJpeg } from './picture.ts';

export type Unreadable = 'locked' | 'scan' | 'damaged' | 'long' | 'empty' | 'encoding' | 'kind';
export type TextReading = { text: string } | { unreadable: Unreadable };
export type Reading = TextReading | { picture: Blob };

export interface ReadOptions {
  signal: AbortSignal;
  onProgress(fraction: number): void;
  /** The encoding that the user chose for a text file. */
  encoding?: string;
}

const maxCharacters = 60_000_000;
const parseMillis = 180_000;
const sniffedBytes = 512;

/** Parsing a large file takes seconds, so it gets a thread, which ends if the file is removed. */
function parseIn(worker: Worker, file: Blob | string, signal: AbortSignal): Promise<TextReading> {
  return new Promise<TextReading>((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = reject;
    AbortSignal.any([signal, AbortSignal.timeout(parseMillis)]).onabort = () => resolve({ unreadable: 'long' });
    worker.postMessage(file);
  }).finally(() => worker.terminate());
}

async function readWord(file: Blob, signal: AbortSignal): Promise<TextReading> {
  const html = await parseIn(
    new Worker(new URL('./word-worker.ts', import.meta.url), { type: 'module' }),
    file,
    signal,
  );
  return 'text' in html ? { text: (await import('./word.ts')).wordMarkdown(html.text) } : html;
}

async function readText(file: Blob, { encoding, onProgress }: ReadOptions): Promise<TextReading> {
  const reader = new FileReader();
  reader.onprogress = ({ loaded, total }) => onProgress(loaded / total);
  await new Promise((onload, onerror) =>
    Object.assign(reader, { onload, onerror }).readAsText(file, encoding ?? 'utf-8'),
  );
  const text = reader.result as string;
  const garbled = text.includes('\ufffd');
  // A database export may hold a stray NUL. Only a file that is not text has them in a row, or among garbage.
  if (text.includes(garbled ? '\0' : '\0\0') || /\0.\0.\0/s.test(text)) return { unreadable: 'kind' };
  if (!encoding && garbled) return { unreadable: 'encoding' };
  return { text: text.replace(/\r\n?/g, '\n') };
}

/** Many sites export plain text or a web page under a workbook's name, and that needs decoding as any text does. */
async function readWorkbook(file: Blob, options: ReadOptions): Promise<TextReading> {
  const parse = (content: Blob | string): Promise<TextReading> =>
    parseIn(new Worker(new URL('./sheets-worker.ts', import.meta.url), { type: 'module' }), content, options.signal);
  const start = await readText(file.slice(0, sniffedBytes), { ...options, onProgress() {} });
  if ('unreadable' in start && start.unreadable === 'kind') return parse(file);
  const whole = await readText(file, options);
  return 'text' in whole && /^\s*</.test(whole.text) ? parse(whole.text.trim()) : whole;
}

// The name decides, as Windows gives a CSV file the type of a workbook.
async function readByKind(file: File, options: ReadOptions): Promise<Reading> {
  const { name, type } = file;
  if (/\.pdf$/i.test(name) || type === 'application/pdf') {
    return (await import('./pdf.ts')).pdfText(file, options.onProgress);
  }
  if (/\.do[ct][xm]$/i.test(name)) return readWord(file, options.signal);
  if (/\.(xl[st][xm]?|xlsb|ods)$/i.test(name)) return readWorkbook(file, options);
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
