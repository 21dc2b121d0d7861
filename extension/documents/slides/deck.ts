// Reads a .pptx file. officeparser 7.8 drops SmartArt's text and is 2.7 MB, so this builds on what reads Word files.
import { type Block, marked, plain, Refusal, standIn } from '../flow/flow.ts';
import { child, children, descendants, isTrue, type Tag, textIn } from '../flow/xml.ts';
import { openPackage, type Part } from '../office/package.ts';
import { roleOf, shapeBlocks, shapesOn } from './shapes.ts';
import { paragraphsOf } from './text.ts';

/** The words that a slide's layout and master put on it, such as "Confidential". They are read where they first show. */
function backdropOf(slide: Part, seen: Set<Part>): Block[] {
  const showsBackdrop = (part?: Part): boolean => isTrue(part?.root.attributes.showMasterSp ?? '1');
  const layout = showsBackdrop(slide) ? slide.ofType('slideLayout') : undefined;
  const blocks = [layout, showsBackdrop(layout) ? layout?.ofType('slideMaster') : undefined].flatMap((part) => {
    if (!part || seen.has(part)) return [];
    seen.add(part);
    return shapesOn(part).flatMap((shape) => (roleOf(shape) ? [] : paragraphsOf(child(shape, 'txBody'), part)));
  });
  return marked('[On the layout]', blocks);
}

function notesOf(slide: Part): Block[] {
  const page = slide.ofType('notesSlide');
  if (!page) return [];
  const shapes = shapesOn(page).filter((shape) => (roleOf(shape) ?? 'body') === 'body');
  return marked(
    '[Notes]',
    shapes.flatMap((shape) => paragraphsOf(child(shape, 'txBody'), page)),
  );
}

/** Comments are of two generations, and only the newer has replies. */
function commentsOf(slide: Part, authors: Tag[]): Block[] {
  const threads = children(slide.ofType('comments')?.root, 'cm');
  return threads
    .flatMap((thread) => [thread, ...descendants(thread, 'reply')])
    .flatMap((comment) => {
      const author = authors.find(({ attributes }) => attributes.id === comment.attributes.authorId)?.attributes.name;
      const text = [plain(textIn(child(comment, 'text'))), ...paragraphsOf(child(comment, 'txBody'), slide)];
      return marked(author ? `[Comment] ${author}:` : '[Comment]', text);
    });
}

export async function readSlides(file: Blob): Promise<Block[]> {
  const deck = await openPackage(file, 'presentation');
  const slides = children(child(deck.root, 'sldIdLst'), 'sldId').map(({ attributes }) =>
    deck.related(attributes['r:id']),
  );
  if (slides.length && !slides.some(Boolean)) throw new Refusal('damaged');
  const authors = ['commentAuthors', 'authors'].flatMap((type) => children(deck.ofType(type)?.root));
  const seen = new Set<Part>();
  return slides.flatMap((slide, at) => {
    const isHidden = !isTrue(slide?.root.attributes.show ?? '1');
    const mark = plain(`[Slide ${at + 1} of ${slides.length}${isHidden ? ', hidden' : ''}]`);
    if (!slide) return [mark, { spans: [standIn('objects', 'Slide', 'missing from the file')] }];
    const titlesFirst = shapesOn(slide).sort((a, b) => Number(roleOf(b) === 'title') - Number(roleOf(a) === 'title'));
    const content = titlesFirst.flatMap((shape) => shapeBlocks(shape, slide));
    // Programs that export slides as pictures put each in its background.
    if (child(slide.root, 'cSld', 'bg', 'bgPr', 'blipFill'))
      content.push({ spans: [standIn('pictures', 'Background picture')] });
    return [mark, ...content, ...backdropOf(slide, seen), ...notesOf(slide), ...commentsOf(slide, authors)];
  });
}
