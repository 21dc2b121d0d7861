import type { ComponentChildren } from 'preact';
import type { CardEntry, SavedSource } from '../generated/wire.gen.ts';
import { unverified } from '../ui/cited-text.ts';
import { t } from './look.ts';

const linkTo = (url = ''): { href: string; target: string; rel: string } | undefined =>
  /^https?:\/\//i.test(url) ? { href: url, target: '_blank', rel: 'noreferrer' } : undefined;

/** Makes each citation a link to its source, and says of those that failed the check that they did. */
export function withCitations(nodes: DocumentFragment, entry?: CardEntry): DocumentFragment {
  for (const [index, mark] of nodes.querySelectorAll('cite').entries()) {
    const citation = entry?.citations?.[index];
    if (!citation) continue;
    const { source, quote, verified } = citation;
    const link = linkTo(entry?.sources?.find(({ number }) => number === source)?.url);
    const textContent = verified ? `[${source}]` : `[${source} ${t(unverified)}]`;
    mark.replaceChildren(Object.assign(document.createElement('a'), link, { textContent, title: quote }));
  }
  return nodes;
}

export function Sources({ sources }: { sources: SavedSource[] }): ComponentChildren {
  return (
    <ol class="sources" aria-label={t({ en: 'Sources', zh: '来源' })}>
      {sources.map(({ number, title, url = '' }) => (
        <li key={number} value={number}>
          <a {...linkTo(url)} title={url}>
            {title}
          </a>{' '}
          <span class="hint">{URL.canParse(url) && new URL(url).host}</span>
        </li>
      ))}
    </ol>
  );
}
