import type { ComponentChildren, RefObject } from 'preact';
import { useCallback, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { Fold } from '../../ui/fold.tsx';
import { t } from '../../ui/i18n.ts';
import { settings } from '../../ui/settings.ts';
import { GrowingText } from './growing-text.ts';
import { longText, Piece, PlainText, piecesOf } from './pieces.tsx';
import { replyNodes, type Written } from './reply-nodes.ts';
import { enrich, rich } from './rich.tsx';

const long = { characters: 1500, headings: 3 };
const headingTags = 'h1, h2, h3, h4';

function Contents({ headings, body }: { headings: Element[]; body: RefObject<HTMLElement | null> }): ComponentChildren {
  const levels = headings.map(({ localName }) => Number(localName[1]));
  const top = levels.reduce((a, b) => Math.min(a, b));
  const jump = (index: number): void => {
    const heading = body.current?.querySelectorAll<HTMLElement>(headingTags)[index] as HTMLElement;
    heading.tabIndex = -1;
    heading.focus({ preventScroll: true });
    heading.scrollIntoView();
  };
  return (
    <Fold class="contents" summary={t({ en: 'Contents', zh: '目录' })}>
      <ol>
        {[...headings.entries()].map(([index, { textContent }]) => (
          <li key={index} style={{ marginLeft: `${(levels[index] ?? top) - top}em` }}>
            <button type="button" onClick={() => jump(index)}>
              {textContent}
            </button>
          </li>
        ))}
      </ol>
    </Fold>
  );
}

function Typed({ reply, from, onEnd }: { reply: Written; from: number; onEnd(): void }): ComponentChildren {
  const parent = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const text = new GrowingText(() => settings.peek().typingDelayMillis, onEnd);
    const blocks = [...replyNodes(reply).children].map((element) => {
      const block = new DocumentFragment();
      block.append(element, '\n');
      return block;
    });
    text.shown = from;
    text.update(0, blocks);
    parent.current?.replaceChildren(text.element);
    return () => text.update(0, []);
  }, [reply, from, onEnd]);
  return (
    <div aria-live="off">
      <div ref={parent} />
      <button type="button" class="button quiet" onClick={onEnd}>
        {t({ en: 'Show all', zh: '显示全部' })}
      </button>
    </div>
  );
}

function inPieces(nodes: DocumentFragment): ComponentChildren {
  return [...piecesOf(nodes).entries()].map(([index, { blocks, length }]) => (
    <Piece key={index} length={length}>
      {blocks.map((block) => enrich(block))}
    </Piece>
  ));
}

function Whole({ reply }: { reply: Written }): ComponentChildren {
  const body = useRef<HTMLDivElement>(null);
  return useMemo(() => {
    if (reply.verbatim) {
      return (
        <div class="markdown">
          <PlainText text={reply.text} />
        </div>
      );
    }
    const nodes = replyNodes(reply);
    const headings = [...nodes.querySelectorAll(headingTags)];
    const { length } = nodes.textContent;
    const isLong = headings.length >= long.headings && length >= long.characters;
    return (
      <>
        {isLong && <Contents headings={headings} body={body} />}
        <div class="markdown" ref={body}>
          {length > longText && nodes.childElementCount > 1 ? inPieces(nodes) : rich(nodes)}
        </div>
      </>
    );
  }, [reply]);
}

interface Props {
  reply: Written;
  /** Types it out, starting at this character. */
  typeFrom?: number;
  /** Follows the answer once it is all there. */
  children: ComponentChildren;
}

export function Answer({ reply: { text, html, verbatim }, typeFrom, children }: Props): ComponentChildren {
  // The core sends a reply again when only its sources or marks have changed.
  const reply = useMemo(() => ({ text, html, verbatim }), [text, html, verbatim]);
  const [from, setFrom] = useState(typeFrom);
  const finish = useCallback(() => setFrom(undefined), []);
  if (from !== undefined) return <Typed reply={reply} from={from} onEnd={finish} />;
  return (
    <>
      <Whole reply={reply} />
      {children}
    </>
  );
}
