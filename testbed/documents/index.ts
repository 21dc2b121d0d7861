import { sheets } from './sheets.ts';
import type { Specimen } from './specimen.ts';

/** By family, each of which has a folder in testdata/documents. */
export const specimens: Record<string, Specimen[]> = {
  sheets,
};
