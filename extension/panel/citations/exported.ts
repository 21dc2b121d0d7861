import type { ReplyItem } from '../../generated/wire.gen.ts';
import { citedText, sourceLine, unverified } from '../../ui/cited-text.ts';
import { t } from '../../ui/i18n.ts';

export function textWithSources({ text, cutShort, ...reply }: ReplyItem): string {
  return citedText({ ...reply, text: cutShort ? `${text}\n\n[${t(cutShort)}]` : text }, t(unverified));
}

/** Puts what the citations' controls show into plain words, for a reply that leaves the panel. */
export function nodesWithSources(
  nodes: DocumentFragment,
  { sources, citations, cutShort }: ReplyItem,
): DocumentFragment {
  for (const [index, mark] of nodes.querySelectorAll('cite').entries()) {
    const citation = citations?.[index];
    if (citation) mark.replaceWith(`[${citation.source}${citation.verified ? '' : ` ${t(unverified)}`}]`);
  }
  if (cutShort) nodes.appendChild(document.createElement('p')).append(`[${t(cutShort)}]`);
  if (sources) {
    const items = sources.map((source) =>
      Object.assign(document.createElement('li'), { textContent: sourceLine(source) }),
    );
    nodes.appendChild(document.createElement('ul')).append(...items);
  }
  return nodes;
}
