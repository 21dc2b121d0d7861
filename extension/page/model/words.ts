// The text that an element draws, with the way back from a place in it to the page.
import { holdsPhrase } from './text.ts';
import { childrenOf } from './tree.ts';
import { drawsChildren, legibility, sightOf } from './visibility.ts';

export type Span = [start: number, end: number];

interface DrawnText {
  /** A line break stands between blocks. */
  text: string;
  rangeOf(span: Span): Range;
}

export function drawnText(root: Element): DrawnText {
  const legible = legibility();
  const pieces: Array<{ node: Text; start: number }> = [];
  let text = '';
  let breaks = false;
  const visit = (element: Element): void => {
    const style = getComputedStyle(element);
    if ((element !== root && sightOf(element, style) !== 'shown') || !drawsChildren(element, style)) return;
    const isBlock = !/^(inline|contents)$/.test(style.display) || element.localName === 'br';
    breaks ||= isBlock;
    for (const node of childrenOf(element)) {
      if (node instanceof Element) visit(node);
      if (!(node instanceof Text) || (node.data.trim() ? !legible(element, style, node.data) : breaks)) continue;
      if (breaks && text) text += '\n';
      breaks = false;
      pieces.push({ node, start: text.length });
      // Each character keeps its place, so that a span leads back to the node.
      text += /^(normal|nowrap)$/.test(style.whiteSpace) ? node.data.replace(/\s/g, ' ') : node.data;
    }
    breaks ||= isBlock;
  };
  visit(root);
  const rangeOf = ([start, end]: Span): Range => {
    const range = new Range();
    // A span starts in the node that it covers, and a bare caret stays with the text before it.
    const last = pieces.findLast((piece) => piece.start < end) ?? pieces[0];
    const first = start === end ? last : pieces.findLast((piece) => piece.start <= start);
    if (!first || !last) range.selectNodeContents(root);
    else {
      const next = text[end - 1] === '\n' ? pieces.find((piece) => piece.start === end) : undefined;
      const from = start === end ? (next ?? first) : first;
      range.setStart(from.node, Math.min(start - from.start, from.node.length));
      range.setEnd((next ?? last).node, next ? 0 : Math.min(end - last.start, last.node.length));
    }
    return range;
  };
  return { text, rangeOf };
}

/** The places of a passage, whatever white space lies between its words. */
export function spansOf(text: string, passage: string, flags = ''): Span[] {
  const words = passage.trim().split(/\s+/);
  const pattern = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')).join('\\s+');
  return pattern
    ? [...text.matchAll(new RegExp(pattern, `g${flags}`))].map(({ 0: found, index }) => [index, index + found.length])
    : [];
}

/** Where an element draws some words, whole and in any case. */
export function rangesOfWords(element: Element, words: string): Range[] {
  const { text, rangeOf } = drawnText(element);
  const isWhole = ([start, end]: Span): boolean =>
    holdsPhrase(text.slice(Math.max(start - 1, 0), end + 1).toLowerCase(), text.slice(start, end).toLowerCase());
  const spans = spansOf(text, words, 'i');
  // The words of neighbouring elements can run together.
  const fillsNodes = (range: Range): boolean =>
    range.startOffset === 0 && range.endOffset === (range.endContainer as Text).length;
  const all = spans.map((span) => ({ span, range: rangeOf(span) }));
  const filling = all.filter(({ range }) => fillsNodes(range));
  return (filling.length ? filling : all.filter(({ span }) => isWhole(span))).map(({ range }) => range);
}

/** The smallest element that holds a range. */
export function holderOf({ commonAncestorContainer: node }: Range): Element | null {
  return node instanceof Element ? node : node.parentElement;
}
