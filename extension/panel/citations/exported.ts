import type { ReplyItem } from '../../generated/wire.gen.ts';
import { citedText, sourceLine, unverified } from '../../ui/cited-text.ts';
import { t } from '../../ui/i18n.ts';

export const textWithSources = (reply: ReplyItem): string => citedText(reply, t(unverified));

/** Puts what the citations' controls show into plain words, for a reply that leaves the panel. */
export function nodesWithSources(nodes: DocumentFragment, { sources, citations }: ReplyItem): DocumentFragment {
  for (const [index, mark] of nodes.querySelectorAll('cite').entries()) {
    const citation = citations?.[index];
    if (citation) mark.replaceWith(`[${citation.source}${citation.verified ? '' : ` ${t(unverified)}`}]`);
  }
  if (sources) {
    const items = sources.map((source) =>
      Object.assign(document.createElement('li'), { textContent: sourceLine(source) }),
    );
    nodes.appendChild(document.createElement('ul')).append(...items);
  }
  return nodes;
}
