import common from 'highlight.js/lib/common';
import type { Listing } from './parts.ts';

const maxLength = 100_000;

/** The listing as HTML, or nothing if it is too long or in no known language. */
export async function highlight({ language, source }: Listing): Promise<string | undefined> {
  if (source.length > maxLength) return undefined;
  const highlighter = common.getLanguage(language) ? common : (await import('highlight.js')).default;
  return highlighter.getLanguage(language) && highlighter.highlight(source, { language, ignoreIllegals: true }).value;
}
