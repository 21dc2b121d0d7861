import { books } from './books.ts';
import { mail } from './mail.ts';
import { pdfs } from './pdf.ts';
import { sheets } from './sheets.ts';
import { slides } from './slides.ts';
import type { Specimen } from './specimen.ts';
import { rtf, word } from './word.ts';

/** By family, each of which has a folder in testdata/documents. */
export const specimens: Record<string, Specimen[]> = {
  pdf: pdfs,
  sheets,
  word,
  rtf,
  slides,
  books,
  mail,
};
