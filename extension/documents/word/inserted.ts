// Sites export a web page as a Word file that only holds it, in an `altChunk`, for Word to convert on opening.

import PostalMime from 'postal-mime';
import { Chapter } from '../epub/chapter.ts';
import { StyleSheet } from '../epub/styles.ts';
import type { Block } from '../flow/flow.ts';
import { descendants, parseXml, type Tag, textIn } from '../flow/xml.ts';
import type { Part } from '../office/package.ts';

/** The blocks of each `altChunk` that is a web page, plain or in MIME. */
export async function insertedPages(main: Part): Promise<Map<Tag, Block[]>> {
  const pages = new Map<Tag, Block[]>();
  for (const chunk of descendants(main.root, 'altChunk')) {
    const source = main.relatedText(chunk.attributes['r:id']);
    const html = !source || /^\s*</.test(source) ? source : (await PostalMime.parse(source)).html;
    if (!html) continue;
    const page = parseXml(html, 'xhtml');
    const sheet = new StyleSheet(descendants(page, 'style').map(textIn).join('\n'));
    pages.set(chunk, new Chapter(sheet, () => undefined).read(page));
  }
  return pages;
}
