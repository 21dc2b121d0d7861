import { isWord, isWorkbook } from '../../../documents/read.ts';

export type Kind = 'text' | 'image' | 'pdf' | 'word' | 'sheets';

const megabyte = 1024 ** 2;

export const maxBytes: Record<Kind, number> = {
  text: megabyte,
  word: 20 * megabyte,
  sheets: 20 * megabyte,
  image: 50 * megabyte,
  pdf: 50 * megabyte,
};

/** A web page counts as text, and so shows as its source. */
export function kindOf(name: string): Kind {
  if (/\.(png|jpe?g|gif|webp|bmp|avif|ico|svg)$/i.test(name)) return 'image';
  if (/\.pdf$/i.test(name)) return 'pdf';
  if (isWord(name)) return 'word';
  return isWorkbook(name) ? 'sheets' : 'text';
}
