import type { BrowserCall, BrowserResult } from '../../generated/wire.gen.ts';
import { Failure } from '../engine/failure.ts';
import { estimateTokens, pageOf, replyOverhead } from '../engine/tokens.ts';

interface Paging {
  cursor?: number;
  maxLength?: number;
  /** Goes before the first page. */
  title?: string;
}

type Page = Pick<BrowserResult, 'hint' | 'partial'> & { data: string; next?: number };

/** The part of `content` from the cursor that fits in a reply, and how to get the rest. */
export function paged(content: string, { cursor = 0, maxLength = 0, title }: Paging, call: BrowserCall): Page {
  if (cursor < 0 || (cursor && cursor >= content.length)) {
    throw new Failure('The cursor is past the end. Start again without one.');
  }
  const head = title && !cursor ? `${title}\n\n` : '';
  const wanted = maxLength > 0 ? content.slice(0, cursor + maxLength) : content;
  const { page } = pageOf(wanted, cursor, call.maxTokens - replyOverhead - estimateTokens(head));
  const end = cursor + page.length;
  const next = end < content.length ? end : undefined;
  return {
    data: (head + page).trimEnd().toWellFormed(),
    hint: next ? `Read to ${Math.floor((100 * end) / content.length)}%. For more, pass cursor=${end}.` : undefined,
    partial: page.length < content.length,
    next,
  };
}
