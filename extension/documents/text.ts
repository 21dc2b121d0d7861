import { decode } from './decode.ts';
import type { TextReading } from './reading.ts';

export interface TextOptions {
  onProgress?(fraction: number): void;
  /** The encoding that the user chose for a text file. */
  encoding?: string;
}

const sniffedBytes = 512;

const isGarbled = (text: string): boolean => text.includes('\ufffd');

/** A database export may hold a stray NUL. Only a file that is not text has them in a row, or among garbage. */
const isBinary = (text: string): boolean => text.includes(isGarbled(text) ? '\0' : '\0\0') || /\0.\0.\0/s.test(text);

/** No encoding is guessed: the user is asked for that of a file which is not Unicode. */
export async function readText(file: Blob, { encoding, onProgress }: TextOptions = {}): Promise<TextReading> {
  const text = await decode(file, encoding, onProgress);
  if (isBinary(text)) return { unreadable: 'kind' };
  if (!encoding && isGarbled(text)) return { unreadable: 'encoding' };
  return { text: text.replace(/\r\n?/g, '\n') };
}

/** Many sites export plain text or a web page under a workbook's name, and that needs decoding as any text does. */
export async function disguisedText(file: Blob, options: TextOptions = {}): Promise<TextReading | undefined> {
  return isBinary(await decode(file.slice(0, sniffedBytes), options.encoding)) ? undefined : readText(file, options);
}
