import { type Block, plain, type Span, standIn } from '../flow/flow.ts';
import { children, descendants, isTrue, type Tag } from '../flow/xml.ts';
import { chartBlocks } from '../office/charts.ts';
import type { Part } from '../office/package.ts';
import { smartArtBlocks } from '../office/smart-art.ts';

/** `spans` stand in the line, and `blocks` go after its paragraph. */
export interface Drawn {
  spans: Span[];
  blocks: Block[];
}

/** Reads a `drawing`, or the older `pict` and `object`. */
export function readDrawing(drawing: Tag, part: Part, readBox: (box: Tag) => Block[]): Drawn {
  const drawn: Drawn = { spans: [], blocks: [] };
  const [embedded] = descendants(drawing, 'OLEObject', 'objectEmbed', 'control', 'txbxContent');
  if (embedded && embedded.name !== 'txbxContent') {
    const { ProgID, progId = ProgID, name } = embedded.attributes;
    return { ...drawn, spans: [standIn('objects', 'Object', progId ?? name)] };
  }

  function visit(tag: Tag, outerDescription?: string): void {
    const { name, attributes } = tag;
    const about = children(tag, 'docPr')[0]?.attributes ?? {};
    if (isTrue(about.hidden) || /visibility:\s*hidden/.test(attributes.style ?? '')) return;
    const description = about.descr || about.title || attributes.alt || outerDescription;
    if (name === 'txbxContent') drawn.blocks.push(...readBox(tag));
    else if (name === 'chart') drawn.blocks.push(...chartBlocks(part.related(attributes['r:id'])?.root));
    else if (name === 'relIds') drawn.blocks.push(...smartArtBlocks(part.related(attributes.dm)?.root));
    else if (name === 'textpath') drawn.blocks.push(plain(attributes.string ?? ''));
    else if (name === 'blip' || name === 'imagedata') drawn.spans.push(standIn('pictures', 'Picture', description));
    else if (name === 'contentPart') drawn.spans.push(standIn('objects', 'Ink'));
    else for (const each of children(tag)) visit(each, description);
  }
  visit(drawing);
  return drawn;
}
