import type { ReplyItem, SavedSource } from '../../generated/wire.gen.ts';
import { t } from '../../ui/i18n.ts';
import { unverified } from './words.ts';

const lineOf = ({ number, title, place, url }: SavedSource): string =>
  `[${number}] ${[title, place, url].filter(Boolean).join(' · ')}`;

/** A reply's Markdown, followed by its sources and by the citations that failed the check. */
export function textWithSources({ text, sources = [], citations = [] }: ReplyItem): string {
  const doubts = citations
    .filter(({ verified }) => !verified)
    .map(({ source, quote }) => `[${source}] ${t(unverified)}${quote && `: “${quote}”`}`);
  const lines = [...sources.map(lineOf), ...doubts].map((line) => `- ${line}`);
  return lines.length > 0 ? `${text}\n\n${lines.join('\n')}` : text;
}

/** Puts what the citations' controls show into plain words, for a reply that leaves the panel. */
export function nodesWithSources(nodes: DocumentFragment, { sources, citations }: ReplyItem): DocumentFragment {
  for (const [index, mark] of nodes.querySelectorAll('cite').entries()) {
    const citation = citations?.[index];
    if (citation) mark.replaceWith(`[${citation.source}${citation.verified ? '' : ` ${t(unverified)}`}]`);
  }
  if (sources) {
    const items = sources.map((source) => Object.assign(document.createElement('li'), { textContent: lineOf(source) }));
    nodes.appendChild(document.createElement('ul')).append(...items);
  }
  return nodes;
}
