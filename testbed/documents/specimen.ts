// A file that a real program wrote, with what a reader must and must not say of it.
import { join } from 'node:path';

export interface Specimen {
  /** Its path under testdata/documents. */
  file: string;
  /** Has a real program write it. `npm run specimens` keeps the result, so tests need no such program. */
  make(): Promise<Uint8Array>;
  /** Taken from what was written into the file, never from a reader's output. */
  holds: Array<string | RegExp>;
  lacks?: Array<string | RegExp>;
  /** The kinds of what a reader must own that it left out. With none given, it must own none. */
  gaps?: string[];
}

export const pathOf = ({ file }: Specimen): string => join(import.meta.dirname, '../../testdata/documents', file);

/** What a reading has wrong. */
export function faultsIn(read: { text?: string; gaps?: Array<{ kind: string }> }, specimen: Specimen): string[] {
  const { holds, lacks = [], gaps = [] } = specimen;
  const has = (part: string | RegExp): boolean =>
    typeof part === 'string' ? (read.text ?? '').includes(part) : part.test(read.text ?? '');
  const [owned, due] = [String((read.gaps ?? []).map(({ kind }) => kind).sort()), String(gaps.toSorted())];
  return [
    ...holds.filter((part) => !has(part)).map((part) => `lacks ${part}`),
    ...lacks.filter(has).map((part) => `holds ${part}`),
    ...(owned === due ? [] : [`owns the gaps [${owned}], not [${due}]`]),
  ];
}
