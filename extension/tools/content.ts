import type { Content, Format } from '../page/entries/content.ts';
import { type Locator, NoSuchPart } from './engine/locate.ts';
import { heading } from './engine/report.ts';
import type { Tab } from './engine/tab.ts';
import type { Tools } from './engine/tool.ts';
import { askEach, framesIn, inspect, type Region, regionOf, withFrames } from './support/frames.ts';
import { counted, paged, sentences } from './support/paging.ts';
import { pdfIn } from './support/pdf.ts';

async function read({ frame, within }: Region, format: Format): Promise<ReturnType<Content['read']>> {
  const pdf = await pdfIn(frame);
  return pdf === undefined ? frame.entry<Content>('content').read(format, within) : { content: pdf, frames: 0 };
}

/** A model that guessed a selector goes on guessing when it gets an error, so it gets the page. */
async function partOrPage(tab: Tab, locator: Locator): Promise<{ region: Region; notice?: string }> {
  try {
    return { region: await regionOf(tab, locator) };
  } catch (error) {
    if (!(error instanceof NoSuchPart)) throw error;
    return { region: await regionOf(tab, {}), notice: `${error.reason}, so this is the whole page.` };
  }
}

export const contentTools: Tools<'page_content' | 'iframe_content' | 'get_page_context'> = {
  page_content: {
    async run({ format = 'markdown', cursor, maxLength, ...locator }, { tab, call }) {
      const { region, notice } = await partOrPage(tab, locator);
      const { content, isArticle, frames } = await read(region, format);
      const title = region.within ? '' : await heading(tab);
      const page = paged(content, { cursor, maxLength, title }, call);
      const hint = sentences(
        page.hint,
        !cursor && isArticle && 'This is the main article; format=text has the whole page.',
        !cursor && frames && `${counted(frames, 'embedded frame')}: iframe_content.`,
      );
      return { ...page, hint, text: sentences(notice, !content && 'There is no visible text.') };
    },
  },
  get_page_context: {
    async run(_, { tab, call }) {
      const region = await regionOf(tab, {});
      const { content } = await read(region, 'markdown');
      const fields = (await askEach(await withFrames(region), [], ({ frame }) => inspect(frame).fieldSummary())).flat();
      const form = paged(fields.join('\n'), {}, { ...call, maxTokens: call.maxTokens / 2 });
      const title = [await heading(tab), form.data && `Form fields:\n${form.data}`, 'Main text:']
        .filter(Boolean)
        .join('\n\n');
      const page = paged(content, { title }, call);
      const hint = sentences(
        form.next && 'For the other fields, use query_elements.',
        page.next && `For the rest of the text, call page_content with cursor=${page.next}.`,
      );
      return { ...page, hint, text: `${counted(fields.length, 'form field')}, less passwords and hidden ones.` };
    },
  },
  iframe_content: {
    async run({ cursor, maxLength, includeNested = true, ...locator }, { tab, call }) {
      const region = await regionOf(tab, locator);
      const inner = includeNested ? (await withFrames(region)).slice(1) : await framesIn(region);
      // An element within a frame stands for that frame.
      const frames = inner.length || !region.frame.parent ? inner : [{ frame: region.frame }];
      if (!frames.length) return { text: 'There is no visible frame. Use page_content.' };
      const parts = frames.map(async (each, index) => {
        const text = await each.frame.optional(read(each, 'markdown'));
        const content = text ? text.content || '(no visible text)' : '(it does not answer)';
        return `[Frame ${index + 1}: ${each.frame.url.replace(/[?#].*/s, '').slice(0, 200)}]\n${content}`;
      });
      return { text: '', ...paged((await Promise.all(parts)).join('\n\n'), { cursor, maxLength }, call) };
    },
  },
};
