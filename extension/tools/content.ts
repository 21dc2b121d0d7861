import { frameMark } from '../page/content/frame-mark.ts';
import type { Content, Format, Reading } from '../page/entries/content.ts';
import { type Locator, NoSuchPart } from './engine/locate.ts';
import { heading } from './engine/report.ts';
import type { Tab } from './engine/tab.ts';
import type { Tools } from './engine/tool.ts';
import { counted, sentences } from './engine/wording.ts';
import { captionsIn } from './support/captions.ts';
import { askEach, framesIn, inspect, type Region, regionOf, withFrames } from './support/frames.ts';
import { paged } from './support/paging.ts';
import { type Pdf, pagePicture, pdfOf, textIn, withScan } from './support/pdf.ts';

async function read({ frame, within }: Region, format: Format, showsScans = false): Promise<Reading & { pdf?: Pdf }> {
  const pdf = await pdfOf(frame);
  if (pdf) return { content: textIn(pdf, showsScans), frames: 0, pdf };
  const reading = await frame.entry<Content>('content').read(format, within);
  const children = reading.editorFrames?.length ? await frame.childrenByHost() : undefined;
  for (const host of reading.editorFrames ?? []) {
    const child = children?.get(host);
    const inner = await child?.optional(read({ frame: child }, format));
    const text = inner ? `[Editor]\n${inner.content}\n[End of editor]` : '[An editor that does not answer]';
    reading.content = reading.content.replace(frameMark(host), () => text);
  }
  return reading;
}

const joined = (...parts: string[]): string => parts.filter(Boolean).join('\n\n');

/** What a reading lacks, and the way to get it. */
function gapsIn({ hasFolds, hasModal, hasPartialEditor, hasCanvas, frames, listShare, tables = [] }: Reading): string {
  const partial = tables.filter(({ total, lacksColumns }) => total || lacksColumns);
  const shares = partial.slice(0, 3).map(({ drawn, total, isEstimate, lacksColumns }) => {
    const rows = total ? `${drawn} of ${isEstimate ? 'about ' : ''}${total} rows` : 'its rows';
    return `A table shows only ${rows}${lacksColumns ? ', in some of its columns' : ''}.`;
  });
  return sentences(
    hasModal && 'A dialog is open, and the rest of the page is behind it.',
    hasPartialEditor && 'A code editor gave only the lines that it draws; scroll it for the rest.',
    hasCanvas && 'A canvas is drawn as a picture, and is not in the text: capture_page.',
    hasFolds && 'Menus of links are left out; format=text has the whole page.',
    ...shares,
    shares.length && 'For the rest: extract_data.',
    listShare && `A list draws only about ${listShare}% of itself. For the rest: scroll_collect.`,
    frames && `${counted(frames, 'embedded frame')}: iframe_content.`,
  );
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

async function pageValue(tab: Tab, text: string): Promise<object> {
  const { url, title } = await tab.info();
  return { url, title, text };
}

export const contentTools: Tools<'page_content' | 'iframe_content' | 'get_page_context'> = {
  page_content: {
    async run({ format = 'markdown', cursor, maxLength, captions: language, pdfPage, ...locator }, { tab, call }) {
      const { region, notice } = await partOrPage(tab, locator);
      const reading = await read(region, format, call.showsImages);
      if (reading.pdf && pdfPage) return pagePicture(reading.pdf, pdfPage, call);
      const captions = reading.hasMedia ? await captionsIn(region, language) : '';
      const content = joined(reading.content, captions);
      if (call.forScript) return { text: sentences(notice, gapsIn(reading)), value: await pageValue(tab, content) };
      const title = region.within ? '' : await heading(tab);
      const page = paged(content, { cursor, maxLength, title }, call);
      const captionsAt = content.length - captions.length;
      const hint = sentences(
        page.hint,
        !cursor && gapsIn(reading),
        !cursor && captions && page.next && page.next <= captionsAt && `The captions begin at cursor=${captionsAt}.`,
        !cursor && /^## Captions \(.*also in/m.test(captions) && 'For another language, pass its code as captions.',
      );
      const text = sentences(notice, !content && 'There is no visible text.');
      return withScan({ ...page, hint, text }, reading.pdf, call);
    },
  },
  get_page_context: {
    async run(_, { tab, call }) {
      const region = await regionOf(tab, {});
      const reading = await read(region, 'markdown');
      const fields = (await askEach(await withFrames(region), [], ({ frame }) => inspect(frame).fieldSummary())).flat();
      if (call.forScript) return { text: '', value: { ...(await pageValue(tab, reading.content)), fields } };
      const form = paged(fields.join('\n'), {}, { ...call, maxTokens: call.maxTokens / 2 });
      const title = [await heading(tab), form.data && `Form fields:\n${form.data}`, 'Main text:']
        .filter(Boolean)
        .join('\n\n');
      const page = paged(reading.content, { title }, call);
      const hint = sentences(
        form.next && 'For the other fields, use query_elements.',
        page.next && `For the rest of the text, call page_content with cursor=${page.next}.`,
        gapsIn(reading),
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
      if (!frames.length && !call.forScript) return { text: 'There is no visible frame. Use page_content.' };
      const parts = frames.map(async (each) => {
        const text = await each.frame.optional(read(each, 'markdown'));
        const captions = text?.hasMedia ? await captionsIn(each) : '';
        const content = text ? joined(text.content, captions) || '(no visible text)' : '(it does not answer)';
        return { url: each.frame.url.replace(/[?#].*/s, '').slice(0, 200), text: content };
      });
      const texts = await Promise.all(parts);
      if (call.forScript) return { text: '', value: { frames: texts } };
      const whole = texts.map(({ url, text }, index) => `[Frame ${index + 1}: ${url}]\n${text}`).join('\n\n');
      return { text: '', ...paged(whole, { cursor, maxLength }, call) };
    },
  },
};
