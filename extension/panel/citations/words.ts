import type { SavedSource } from '../../generated/wire.gen.ts';
import { t } from '../../ui/i18n.ts';

/** Where a source is from: its site, and its place in the document. */
export function originOf({ url = '', place, cut }: SavedSource): string {
  return [URL.canParse(url) && new URL(url).host, place, cut && t({ en: 'first part only', zh: '仅开头部分' })]
    .filter(Boolean)
    .join(' · ');
}
