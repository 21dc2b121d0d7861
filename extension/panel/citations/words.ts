import type { SavedSource } from '../../generated/wire.gen.ts';

export const unverified = { en: 'unverified', zh: '未核实' };

/** Where a source is from: its site, and its place in the document. */
export function originOf({ url = '', place }: SavedSource): string {
  return [URL.canParse(url) && new URL(url).host, place].filter(Boolean).join(' · ');
}
