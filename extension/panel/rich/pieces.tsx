// A long text is drawn in pieces, which the browser lays out only near the screen. All of it can still be found and selected.
import type { ComponentChildren } from 'preact';

/** In characters. A shorter text is drawn at once. */
export const longText = 50_000;
export const pieceLength = 8000;

const nearings = new WeakMap<Element, Promise<void>>();

/** Resolves once the piece that holds an element has come near the screen, or at once if none does. */
export async function nearScreen(element: Element | null): Promise<void> {
  const piece = element?.closest('.piece');
  if (!piece) return;
  if (!nearings.has(piece)) {
    const { promise, resolve } = Promise.withResolvers<void>();
    const hear: IntersectionObserverCallback = (entries, observer) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      observer.disconnect();
      resolve();
    };
    new IntersectionObserver(hear, { scrollMargin: '100%' }).observe(piece);
    nearings.set(piece, promise);
  }
  return nearings.get(piece);
}

export function Piece({ length, children }: { length: number; children: ComponentChildren }): ComponentChildren {
  return (
    <div class="piece" style={{ '--characters': length }}>
      {children}
    </div>
  );
}

/** Groups a fragment's blocks into pieces. */
export function piecesOf(fragment: DocumentFragment): Array<{ blocks: Node[]; length: number }> {
  const pieces = [{ blocks: [] as Node[], length: 0 }];
  for (const node of fragment.childNodes) {
    let last = pieces.at(-1) as (typeof pieces)[number];
    if (last.length > pieceLength && node instanceof Element) {
      last = { blocks: [], length: 0 };
      pieces.push(last);
    }
    last.blocks.push(node);
    last.length += node.textContent?.length ?? 0;
  }
  return pieces;
}

/** Cuts after a line where it can, and never in a character. */
function cutUp(text: string): string[] {
  const pieces: string[] = [];
  for (let at = 0; at < text.length; ) {
    let piece = text.slice(at, at + pieceLength);
    if (at + pieceLength < text.length) {
      piece = piece.slice(0, piece.lastIndexOf('\n') + 1 || (/[\ud800-\udbff]$/.test(piece) ? -1 : undefined));
    }
    pieces.push(piece);
    at += piece.length;
  }
  return pieces;
}

/** Text that the core did not take for Markdown, as it was too costly to parse. */
export function PlainText({ text }: { text: string }): ComponentChildren {
  return (
    <div class="plain-text">
      {[...cutUp(text).entries()].map(([index, piece]) => (
        <Piece key={index} length={piece.length}>
          {piece}
        </Piece>
      ))}
    </div>
  );
}
