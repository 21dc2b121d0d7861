import type { Specimen } from './specimen.ts';
import { libreOffice } from './writers.ts';

export const sheets: Specimen[] = [
  {
    file: 'sheets/plain.xlsx',
    make: () => libreOffice('plain.csv', 'Item,Price\nTeapot,-12.5\n', 'xlsx'),
    holds: ['Item,Price\nTeapot,-12.5'],
  },
];
