// What is on a slide, in the order in which PowerPoint reads it aloud.
import { type Block, type Cell, marked, type Span, standIn, type Table } from '../flow/flow.ts';
import { child, children, descendants, isTrue, numberOf, type Tag } from '../flow/xml.ts';
import { chartBlocks } from '../office/charts.ts';
import type { Part } from '../office/package.ts';
import { smartArtBlocks } from '../office/smart-art.ts';
import { paragraphsOf } from './text.ts';

const line = (span: Span): Block[] => [{ spans: [span] }];

/** Each kind of shape has its own name for the element that describes it. */
const factsOf = (shape: Tag): Tag | undefined => children(shape).find(({ name }) => name.startsWith('nv'));
const placeholderOf = (shape: Tag): Tag['attributes'] | undefined => child(factsOf(shape), 'nvPr', 'ph')?.attributes;

/** "title", "body", "ftr" and so on, or undefined for a shape that is no placeholder. */
export function roleOf(shape: Tag): string | undefined {
  const placeholder = placeholderOf(shape);
  return placeholder && (placeholder.type ?? 'body').replace('ctrTitle', 'title').replace(/^(subTitle|obj)$/, 'body');
}

function shownIn(group: Tag | undefined): Tag[] {
  return children(group)
    .filter((shape) => !isTrue(child(factsOf(shape), 'cNvPr')?.attributes.hidden))
    .flatMap((shape) => (shape.name === 'grpSp' ? shownIn(shape) : shape));
}

export const shapesOn = (part: Part | undefined): Tag[] => shownIn(child(part?.root, 'cSld', 'spTree'));

/** A placeholder takes its bullets and numbers from its like on the layout, and then on the master. */
function inheritedStyles(shape: Tag, slide: Part): Array<Tag | undefined> {
  const [role, layout] = [roleOf(shape), slide.ofType('slideLayout')];
  if (!role) return [];
  const master = layout?.ofType('slideMaster');
  const index = placeholderOf(shape)?.idx;
  const withRole = (part?: Part): Tag | undefined => shapesOn(part).find((each) => roleOf(each) === role);
  const onLayout = shapesOn(layout).find((each) => index && placeholderOf(each)?.idx === index) ?? withRole(layout);
  const lists = [onLayout, withRole(master)].map((each) => child(each, 'txBody', 'lstStyle'));
  return role === 'body' ? [...lists, child(master?.root, 'txStyles', 'bodyStyle')] : lists;
}

function tableOf(table: Tag, part: Part): Table {
  const cellOf = (cell: Tag): Cell => {
    const { vMerge, gridSpan } = cell.attributes;
    const blocks = isTrue(vMerge) ? [] : paragraphsOf(child(cell, 'txBody'), part);
    return { blocks, across: numberOf(gridSpan), continues: isTrue(vMerge) };
  };
  return {
    rows: children(table, 'tr').map((row) => {
      // The cells that a merged one covers are stored too, and may keep old text.
      let covered = 0;
      return children(row, 'tc').flatMap((cell) => {
        if (covered-- > 0) return [];
        covered = (numberOf(cell.attributes.gridSpan) ?? 1) - 1;
        return isTrue(cell.attributes.hMerge) ? { blocks: [] } : cellOf(cell);
      });
    }),
  };
}

function framedBlocks(frame: Tag, part: Part, description?: string): Block[] {
  const [content] = children(child(frame, 'graphic', 'graphicData'));
  if (content?.name === 'tbl') return [tableOf(content, part)];
  if (content?.name === 'chart') return chartBlocks(part.related(content.attributes['r:id'])?.root);
  if (content?.name === 'relIds') return smartArtBlocks(part.related(content.attributes.dm)?.root);
  return line(standIn('objects', 'Object', description || content?.attributes.progId));
}

export function shapeBlocks(shape: Tag, part: Part): Block[] {
  const about = child(factsOf(shape), 'cNvPr');
  const description = about?.attributes.descr || about?.attributes.title;
  if (shape.name === 'graphicFrame') return framedBlocks(shape, part, description);
  if (shape.name === 'contentPart') return line(standIn('objects', 'Ink'));
  if (shape.name === 'pic') {
    const isMedia = descendants(factsOf(shape), 'videoFile', 'audioFile').length > 0;
    return line(
      isMedia ? standIn('objects', 'Video or sound', description) : standIn('pictures', 'Picture', description),
    );
  }
  const role = roleOf(shape);
  if (shape.name !== 'sp' || role === 'sldNum') return [];
  const link = part.address(child(about, 'hlinkClick')?.attributes['r:id']);
  const paragraphs = paragraphsOf(child(shape, 'txBody'), part, inheritedStyles(shape, part));
  for (const span of paragraphs.flatMap(({ spans }) => spans)) span.link ??= link;
  if (role === 'title') return [{ spans: paragraphs.flatMap(({ spans }) => [...spans, { text: ' ' }]), heading: 1 }];
  if (role === 'ftr' || role === 'dt') return marked('[Footer]', paragraphs);
  return child(shape, 'spPr', 'blipFill')
    ? [...line(standIn('pictures', 'Picture', description)), ...paragraphs]
    : paragraphs;
}
