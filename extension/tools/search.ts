import type { Span } from '../page/content/text-index.ts';
import { Failure } from './engine/failure.ts';
import type { Tools } from './engine/tool.ts';
import { counted, sentences } from './engine/wording.ts';
import { askEach, inspect, type Region, regionOf, withFrames } from './support/frames.ts';
import { offscreen } from './support/offscreen.ts';
import { paged } from './support/paging.ts';
import { pdfIn } from './support/pdf.ts';

interface Query {
  query: string;
  mode?: 'plain' | 'regex';
  caseSensitive?: boolean;
}

interface Found extends Region {
  text: string;
  spans: Span[];
  isPdf: boolean;
}

const maxQuery = 1000;
const maxMatches = 10_000;
const matchMs = 2000;
const shownMatches = 20;
const maxShownLength = 500;

function patternOf({ query, mode, caseSensitive }: Query): RegExp {
  if (!query.trim() || query.length > maxQuery) throw new Failure(`Give from 1 to ${maxQuery} characters to find.`);
  const literal = query
    .trim()
    .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
    .replace(/\s+/g, '\\s+');
  const flags = `gm${caseSensitive ? '' : 'i'}${mode === 'regex' && /\\p\{/i.test(query) ? 'u' : ''}`;
  try {
    return new RegExp(mode === 'regex' ? query : literal, flags);
  } catch (error) {
    throw new Failure(`${(error as Error).message}. Correct it, or use mode=plain.`);
  }
}

async function find(region: Region, query: Query): Promise<Found[]> {
  const { source, flags } = patternOf(query);
  const pdf = await pdfIn(region.frame);
  const regions = pdf ? [region] : await withFrames(region);
  const texts = pdf ? [pdf] : await askEach(regions, '', ({ frame, within }) => inspect(frame).visibleText(within));
  const spans = await offscreen('match', { source, flags, texts, limit: maxMatches }, matchMs);
  if (!spans)
    throw new Failure(
      `The search was stopped after ${matchMs / 1000} s. Use a simpler pattern, with no nested repeats.`,
    );
  return regions.map((each, index) => ({
    ...each,
    text: texts[index] ?? '',
    spans: spans[index] ?? [],
    isPdf: Boolean(pdf),
  }));
}

/** Returns a note if some matches cannot be highlighted. */
async function highlight(found: Found[], name: string, color: string): Promise<string> {
  let missed = 0;
  const matched = found.filter(({ spans }) => spans.length);
  for (const [index, { frame, within, text, spans }] of matched.entries()) {
    await chrome.scripting.insertCSS({
      target: { tabId: frame.tab.id, documentIds: [frame.documentId] },
      css: `::highlight(outrigger-${name}) { background-color: ${color}; color: black }`,
    });
    missed += spans.length - (await inspect(frame).mark(name, spans, text.length, index === 0, within));
  }
  return missed ? `Not highlighted, being in a code editor: ${missed}.` : '';
}

function excerpt({ text, isPdf }: Found, [start, end]: Span, around: number): string {
  const match = end - start > maxShownLength ? `${text.slice(start, start + maxShownLength)}…` : text.slice(start, end);
  const line = `${text.slice(Math.max(start - around, 0), start)}«${match}»${text.slice(end, end + around)}`;
  const page = isPdf ? `p. ${Number.parseInt(text.slice(text.lastIndexOf('[Page ', start) + 6), 10)}: ` : '';
  return page + line.replace(/\s+/g, ' ');
}

function total(found: Found[]): string {
  const count = found.reduce((sum, { spans }) => sum + spans.length, 0);
  return sentences(
    found.some(({ spans }) => spans.length === maxMatches) && 'At least',
    counted(count, 'match', 'matches'),
  );
}

const noPdfHighlight = 'Text in a PDF cannot be highlighted.';

export const searchTools: Tools<'search_in_page' | 'highlight_text'> = {
  search_in_page: {
    check: patternOf,
    async run({ cursor = 0, maxResults = 0, contextLength, ...args }, { tab, call }) {
      const found = await find(await regionOf(tab, args), args);
      const isPdf = found[0]?.isPdf;
      let missed = '';
      if (args.highlight && !isPdf) {
        await askEach(found, undefined, ({ frame }) => inspect(frame).clearMarks('found'));
        missed = await highlight(found, 'found', 'yellow');
      }
      const matches = found.flatMap((each) => each.spans.map((span) => ({ each, span })));
      if (cursor < 0 || (cursor && cursor >= matches.length)) throw new Failure('The cursor is past the last match.');
      const around = Math.min(Math.max(contextLength || 60, 0), maxShownLength);
      if (call.forScript) {
        const listed = matches
          .slice(cursor, maxResults > 0 ? cursor + maxResults : undefined)
          .map(({ each, span }) => ({
            text: each.text.slice(...span),
            context: excerpt(each, span, around),
          }));
        return { text: '', value: { count: matches.length, matches: listed } };
      }
      const wanted = matches.slice(cursor, cursor + (maxResults > 0 ? maxResults : shownMatches));
      const { data } = paged(wanted.map(({ each, span }) => excerpt(each, span, around)).join('\n'), {}, call);
      const end = cursor + (data ? data.split('\n').length : 0);
      return {
        text: sentences(
          `${total(found)}.`,
          args.highlight && data && (isPdf ? noPdfHighlight : missed || 'Highlighted.'),
        ),
        data,
        hint: end < matches.length ? `For more, pass cursor=${end}.` : undefined,
        partial: end - cursor < matches.length,
      };
    },
  },
  highlight_text: {
    async check({ color }, { tab }) {
      if (!color) return;
      const isColor = /^(#?[a-z\d]+|(rgb|hsl)a?\([\d\s.,%/]+\))$/i.test(color);
      if (!isColor || !(await (await tab.top()).evaluate('ISOLATED', (value) => CSS.supports('color', value), color))) {
        throw new Failure('The color must be a CSS name, #hex or rgb().');
      }
    },
    async run({ text, color, ...locator }, { tab }) {
      const region = await regionOf(tab, locator);
      if (!text) {
        await askEach(await withFrames(region), undefined, ({ frame }) => inspect(frame).clearMarks());
        return { text: 'Cleared the highlights.' };
      }
      const shade = color || 'yellow';
      const found = await find(region, { query: text });
      if (found[0]?.isPdf) throw new Failure(noPdfHighlight);
      if (!found.some(({ spans }) => spans.length)) throw new Failure('That text is not visible on the page.');
      const missed = await highlight(found, `in-${shade.replace(/\W/g, '-')}`, shade);
      return { text: missed ? `${total(found)}. ${missed}` : `${total(found)} highlighted.` };
    },
  },
};
