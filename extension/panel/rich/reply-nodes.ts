import type { ReplyItem } from '../../generated/wire.gen.ts';
import { sanitise } from '../../ui/markdown.tsx';

export type Written = Pick<ReplyItem, 'text' | 'html' | 'verbatim'>;

/** A reply in the form of the core's HTML, in which a `pre` with no code is text that was not parsed. */
export function replyNodes({ text, html, verbatim }: Written): DocumentFragment {
  if (!verbatim) return sanitise(html);
  const nodes = new DocumentFragment();
  nodes.appendChild(document.createElement('pre')).append(text);
  return nodes;
}
