import { drawnPdfs } from './pdf-drawn.ts';
import { laidOutPdfs } from './pdf-laid-out.ts';
import type { Specimen } from './specimen.ts';

export const pdfs: Specimen[] = [...laidOutPdfs, ...drawnPdfs];
