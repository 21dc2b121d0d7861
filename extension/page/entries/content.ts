// A page as text. It is an entry of its own because its libraries are large.
import { article, toMarkdown, toText } from '../content/markdown.ts';
import { regionOf, shownFrames } from '../content/region.ts';
import { plainText, resultLinks, type Survey, signsOf } from '../content/survey.ts';
import { visibleCopy } from '../content/visible-copy.ts';
import { expose } from '../protocol.ts';

export type Format = 'markdown' | 'text' | 'html';

function convert(format: Format, within?: number): { content: string; isArticle?: boolean } {
  const copy = visibleCopy(regionOf(within));
  if (format === 'html') return { content: copy.body.innerHTML };
  if (format === 'text') return { content: toText(copy.body) };
  const main = within ? undefined : article(copy);
  return { content: toMarkdown(main ?? copy.body), isArticle: Boolean(main) };
}

/** Reads one element, or else the page: as Markdown its article if it has one, otherwise all that it shows. */
function read(format: Format, within?: number): { content: string; isArticle?: boolean; frames: number } {
  return { ...convert(format, within), frames: shownFrames(within).length };
}

/** The page as a source for research, or as a search's results. */
function survey(asResults: boolean): Survey {
  const copy = visibleCopy(regionOf());
  return {
    ...signsOf(document),
    ...(asResults ? { text: toText(copy.body), links: resultLinks() } : { text: plainText(copy) }),
  };
}

const content = { read, survey };

export type Content = typeof content;

expose('content', content);
