import type { ReplyItem, SavedSource } from '../generated/wire.gen.ts';

export const unverified = { en: 'unverified', zh: '未核实' };

export const sourceLine = ({ number, title, place, url }: SavedSource): string =>
  `[${number}] ${[title, place, url].filter(Boolean).join(' · ')}`;

/** A reply's Markdown, followed by its sources and by the citations that failed the check, each marked with `doubt`. */
export function citedText(
  { text, sources = [], citations = [] }: Pick<ReplyItem, 'text' | 'sources' | 'citations'>,
  doubt: string,
): string {
  const doubts = citations
    .filter(({ verified }) => !verified)
    .map(({ source, quote }) => `[${source}] ${doubt}${quote && `: “${quote}”`}`);
  const lines = [...sources.map(sourceLine), ...doubts].map((line) => `- ${line}`);
  return lines.length > 0 ? `${text}\n\n${lines.join('\n')}` : text;
}
