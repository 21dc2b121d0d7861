import { TriangleAlert } from 'lucide-preact';
import { type ComponentChildren, createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Citation, ReplyItem, SavedSource } from '../../generated/wire.gen.ts';
import { unverified } from '../../ui/cited-text.ts';
import { showDialog } from '../../ui/dialog.tsx';
import { t } from '../../ui/i18n.ts';
import { SourceView } from './source-view.tsx';
import { originOf } from './words.ts';
import './citations.css';

/** The reply whose citations are being drawn. One that is still streaming in has none, as nothing is checked yet. */
export const Citing = createContext<{ chat: string; reply: ReplyItem } | undefined>(undefined);

const open = (chat: string, source: number, citation?: Citation): void =>
  showDialog(<SourceView chat={chat} source={source} citation={citation} />);

const places = new WeakMap<Element, number>();

/** Which of its answer's `cite` elements this is. They are all numbered at once, as a long answer has thousands. */
function placeOf(element: Element): number {
  if (!places.has(element)) {
    for (const [place, cite] of (element.getRootNode() as ParentNode).querySelectorAll('cite').entries()) {
      places.set(cite, place);
    }
  }
  return places.get(element) ?? -1;
}

/** Draws a `cite` element of the core's HTML, which has one for each of the reply's citations, in their order. */
export function CitationMark({ element }: { element: Element }): ComponentChildren {
  const citing = useContext(Citing);
  const citation = citing?.reply.citations?.[placeOf(element)];
  if (!citing || !citation) return <cite>{element.textContent}</cite>;
  const { source, quote, verified } = citation;
  const name = t({ en: `Source ${source}`, zh: `来源 ${source}` });
  return (
    <button
      type="button"
      class={verified ? 'citation' : 'citation unverified'}
      aria-label={verified ? name : `${name} ${t(unverified)}`}
      title={quote}
      onClick={() => open(citing.chat, source, citation)}
    >
      {!verified && <TriangleAlert />}
      {verified ? source : `${source} ${t(unverified)}`}
    </button>
  );
}

export function SourceList({ chat, sources }: { chat: string; sources: SavedSource[] }): ComponentChildren {
  return (
    <ol class="cited" aria-label={t({ en: 'Sources', zh: '来源' })}>
      {sources.map((source) => (
        <li key={source.number} value={source.number}>
          <button type="button" onClick={() => open(chat, source.number ?? 0)}>
            {source.title}
          </button>{' '}
          <span class="hint">{originOf(source)}</span>
        </li>
      ))}
    </ol>
  );
}
