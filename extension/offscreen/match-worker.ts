import type { Span } from '../page/content/text-index.ts';

export interface Search {
  source: string;
  flags: string;
  texts: string[];
  /** The most matches to find in each text. */
  limit: number;
}

function spansIn(text: string, { source, flags, limit }: Search): Span[] {
  const spans: Span[] = [];
  for (const { 0: found, index } of text.matchAll(new RegExp(source, flags))) {
    if (found && spans.push([index, index + found.length]) === limit) break;
  }
  return spans;
}

addEventListener('message', ({ data }: MessageEvent<Search>) => {
  postMessage('started');
  postMessage(data.texts.map((text) => spansIn(text, data)));
});
