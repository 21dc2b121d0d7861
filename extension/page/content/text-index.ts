// The visible text as one string, with a way back from a place in it to the page.
import { editorOf } from '../model/editors.ts';
import { regionOf, visitShown } from '../model/region.ts';
import { isSecret } from '../model/roles.ts';
import { withoutInvisibles } from '../model/text.ts';
import { focusedElement } from '../model/tree.ts';
import type { Span } from '../model/words.ts';
import { Refusal } from '../protocol.ts';

export type { Span };

interface Word {
  /** None for a code editor's text, of which only a part is drawn. */
  node?: Text;
  /** Where it begins in its node, and in the string. */
  offset: number;
  start: number;
}

const markPrefix = 'outrigger-';

function index(root: Element, only?: Range): { text: string; words: Word[] } {
  const words: Word[] = [];
  let text = '';
  let gap = '';
  let lastBlock: Element | undefined;
  visitShown(root, {
    element({ localName }) {
      if (localName === 'br') gap = '\n';
    },
    enter(element) {
      const editor = only ? undefined : editorOf(element);
      if (!editor) return true;
      text += text && '\n';
      words.push({ offset: 0, start: text.length });
      text += withoutInvisibles(editor.text);
      gap = '\n';
      return false;
    },
    text(node, block) {
      if (only && !only.intersectsNode(node)) return;
      if (block !== lastBlock) gap = '\n';
      lastBlock = block;
      const from = only?.startContainer === node ? only.startOffset : 0;
      const data = node.data.slice(from, only?.endContainer === node ? only.endOffset : undefined);
      for (const { 0: piece, 1: word, index } of data.matchAll(/\s+|([^\s\u{e0000}-\u{e007f}]+)/gu)) {
        if (word) {
          text += text && gap;
          words.push({ node, offset: from + index, start: text.length });
          text += piece;
          gap = '';
        } else gap ||= ' ';
      }
    },
  });
  return { text, words };
}

export function visibleText(within?: number): string {
  return index(regionOf(within)).text;
}

export function selectedText(): string {
  const field = focusedElement();
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) {
    return isSecret(field) ? '' : field.value.slice(field.selectionStart ?? 0, field.selectionEnd ?? 0);
  }
  const selection = getSelection();
  return selection?.rangeCount ? index(regionOf(), selection.getRangeAt(0)).text : '';
}

/**
 * Highlights ascending spans of the text that `visibleText` gave, which had this length. The DOM stays as it is.
 * Returns how many it could highlight.
 */
export function mark(name: string, spans: Span[], length: number, scroll: boolean, within?: number): number {
  const { text, words } = index(regionOf(within));
  if (text.length !== length) throw new Refusal('The page changed during the search. Try again.');
  let at = 0;
  const place = (position: number): [Text, number] | undefined => {
    while ((words[at + 1]?.start ?? Infinity) <= position) at++;
    const { node, offset, start } = words[at] as Word;
    return node && [node, Math.min(offset + position - start, node.length)];
  };
  const ranges = spans.flatMap(([start, end]) => {
    const [first, final] = [place(start), place(end - 1)];
    if (!first || !final) return [];
    const range = new Range();
    range.setStart(...first);
    const [node, last] = final;
    range.setEnd(node, Math.min(last + 1, node.length));
    return range;
  });
  const highlight = CSS.highlights.get(markPrefix + name) ?? new Highlight();
  for (const range of ranges) highlight.add(range);
  CSS.highlights.set(markPrefix + name, highlight);
  if (scroll) ranges[0]?.startContainer.parentElement?.scrollIntoView({ block: 'center', behavior: 'instant' });
  return ranges.length;
}

/** Removes our highlights whose names begin with `name`. */
export function clearMarks(name = ''): void {
  CSS.highlights.forEach((_, key) => void (key.startsWith(markPrefix + name) && CSS.highlights.delete(key)));
}
