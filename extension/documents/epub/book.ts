// Reads an .epub file in the order of its spine.
import { type Archive, openArchive, resolved } from '../flow/archive.ts';
import { type Block, plain, Refusal, standIn } from '../flow/flow.ts';
import { child, children, descendants, parseXml, type Tag, textIn } from '../flow/xml.ts';
import { Chapter } from './chapter.ts';
import { StyleSheet } from './styles.ts';

const media = /\.(png|jpe?g|gif|webp|avif|bmp|otf|ttf|woff2?|mp[34]|m4[av]|ogg|webm|js)$/i;

/** Fonts are scrambled in many books that are not locked. */
function isLocked(archive: Archive, chapters: string[]): boolean {
  const encrypted = descendants(parseXml(archive('META-INF/encryption.xml') ?? ''), 'CipherReference');
  return encrypted.some(({ attributes }) => chapters.includes(resolved(attributes.URI ?? '')));
}

const allTags = (tag: Tag): Tag[] => children(tag).flatMap((each) => [each, ...allTags(each)]);

/** Gives the same mark to a note and to each reference to it, in whichever files they are. */
function noteMarks(pages: Map<string, Tag>): Map<Tag, string> {
  const tags = [...pages].flatMap(([path, page]) => allTags(page).map((tag) => ({ path, tag })));
  const byAddress = new Map(
    tags.filter(({ tag }) => tag.attributes.id).map(({ path, tag }) => [`${path}#${tag.attributes.id}`, tag]),
  );
  const marks = new Map<Tag, string>();
  for (const { path, tag } of tags) {
    const { type, role, class: classes, href = '' } = tag.attributes;
    if (tag.name !== 'a' || !/note-?ref|fnanchor/.test(`${type} ${role} ${classes}`) || href.includes(':')) continue;
    const mark = `[note ${textIn(tag).replace(/[[\]]/g, '').trim() || marks.size + 1}]`;
    const note = byAddress.get(`${resolved(href, path)}#${href.split('#')[1]}`);
    marks.set(tag, mark);
    if (note && /^(aside|li|div|p|section|a)$/.test(note.name)) marks.set(note, mark);
  }
  return marks;
}

export async function readBook(file: Blob): Promise<Block[]> {
  const archive = await openArchive(file, (name) => !media.test(name));
  const [rootFile] = descendants(parseXml(archive('META-INF/container.xml') ?? ''), 'rootfile');
  const contentsPath = resolved(rootFile?.attributes['full-path'] ?? '');
  const contents = parseXml(archive(contentsPath) ?? '');
  const items = new Map(
    children(child(contents, 'manifest')).map(({ attributes }) => [attributes.id, attributes.href]),
  );
  const paths = children(child(contents, 'spine'), 'itemref').map(({ attributes }) =>
    resolved(items.get(attributes.idref) ?? 'missing', contentsPath),
  );
  if (!paths.length) throw new Refusal('damaged');
  if (isLocked(archive, paths)) throw new Refusal('drm');

  const pages = new Map(paths.map((path) => [path, parseXml(archive(path) ?? '', 'xhtml')]));
  const marks = noteMarks(pages);
  const sheets = new Map<string, StyleSheet>();
  const chapters = [...pages].flatMap(([path, page]): Block[] => {
    if (media.test(path)) return [{ spans: [standIn('pictures', 'Picture')] }];
    if (archive(path) === undefined) return [{ spans: [standIn('objects', 'Chapter', 'missing from the file')] }];
    const css = descendants(page, 'link', 'style')
      .map((tag) => {
        const { rel, href = '' } = tag.attributes;
        return rel === 'stylesheet' && !href.includes(':') ? archive(resolved(href, path)) : textIn(tag);
      })
      .join('\n');
    const sheet = sheets.get(css) ?? new StyleSheet(css);
    sheets.set(css, sheet);
    return new Chapter(sheet, (tag) => marks.get(tag)).read(page);
  });
  const about = (name: string): string => descendants(child(contents, 'metadata'), name).map(textIn).join(', ').trim();
  const title = [about('title'), about('creator')].filter(Boolean).join(', by ');
  return [plain(title && `[Book: ${title}]`), ...chapters];
}
