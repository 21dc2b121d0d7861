import {
  Document,
  ExternalHyperlink,
  ImageRun,
  type IParagraphOptions,
  type IRunOptions,
  type ISectionOptions,
  NoBreakHyphen,
  Packer,
  Paragraph,
  type ParagraphChild,
  Table,
  TableCell,
  TableRow,
  TextRun,
} from 'docx';
import { formulaOf, listingOf } from '../rich/parts.ts';
import type { Message } from './message.ts';
import { drawingOf } from './paper.ts';
import { cellPadding, type Fit, type Layout, layOutTables, markFigures } from './wide-tables.ts';

type Block = ISectionOptions['children'][number];

const room = { upright: 450, sideways: 695 };
const twipsInPoint = 20;
const textWidthPixels = 600;
const pageHeightPixels = { upright: 880, sideways: 580 };
const indentTwips = 420;
const deepestLevel = 8;
const shading = { fill: 'F0F3F4' };
const looks: Record<string, IRunOptions> = {
  strong: { bold: true },
  th: { bold: true },
  em: { italics: true },
  del: { strike: true },
  code: { font: 'Consolas', size: 20 },
  a: { style: 'Hyperlink' },
};
const blockTags = 'p, h1, h2, h3, h4, h5, h6, ul, ol, pre, table, blockquote, hr';

/** XML cannot hold most control characters. */
const printable = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, '');

function runs(node: Node, inherited: IRunOptions = {}): ParagraphChild[] {
  if (!(node instanceof Element)) {
    const text = printable(node.textContent ?? '');
    const afterBreak = node.previousSibling?.nodeName === 'BR';
    return text
      ? [new TextRun({ ...inherited, text: (afterBreak ? text.trimStart() : text).replaceAll('\n', ' ') })]
      : [];
  }
  // Alone in its cell, a figure has the room that it needs, and keeps its ordinary characters.
  if (node.className === 'figure' && node.textContent !== node.closest('th, td')?.textContent) {
    const parts = node.textContent.replaceAll(' ', '\u00a0').split(/(-)/).filter(Boolean);
    return [new TextRun({ ...inherited, children: parts.map((part) => (part === '-' ? new NoBreakHyphen() : part)) })];
  }
  if (node.localName === 'br') return [new TextRun({ break: 1 })];
  const look = {
    ...inherited,
    ...(formulaOf(node) ? { font: 'Cambria Math' } : looks[node.localName]),
    ...(inherited.size && { size: inherited.size }),
  };
  const children = [...node.childNodes].flatMap((child) => runs(child, look));
  return node instanceof HTMLAnchorElement ? [new ExternalHyperlink({ link: node.href, children })] : children;
}

function table({ rows }: HTMLTableElement, { size, widths }: Fit): Table {
  const columnWidths = widths.map((points) => Math.ceil(points * twipsInPoint));
  const padding = Math.floor(cellPadding * size * twipsInPoint);
  const cell = (element: Element, column: number): TableCell => {
    const alignment = (element.getAttribute('align') ?? 'left') as 'left' | 'center' | 'right';
    const children = [
      new Paragraph({ children: runs(element, { size: 2 * size }), alignment, spacing: { before: 40, after: 40 } }),
    ];
    return new TableCell({
      children,
      width: { size: columnWidths[column] ?? 0, type: 'dxa' },
      shading: element.localName === 'th' ? shading : undefined,
    });
  };
  return new Table({
    columnWidths,
    layout: 'fixed',
    width: { size: columnWidths.reduce((sum, width) => sum + width, 0), type: 'dxa' },
    margins: { left: padding, right: padding },
    rows: [...rows].map(
      ({ cells }, index) => new TableRow({ tableHeader: index === 0 || undefined, children: [...cells].map(cell) }),
    ),
  });
}

async function listing(pre: Element, look: IParagraphOptions, sideways: boolean): Promise<Paragraph> {
  const drawing = await drawingOf(pre);
  if (!drawing) {
    const lines = printable(listingOf(pre).source).split('\n');
    const children = lines.map((text, index) => new TextRun({ ...looks.code, text, break: index ? 1 : undefined }));
    return new Paragraph({ ...look, children, shading });
  }
  const data = await (await (await import('../rich/draw.ts')).toPng(drawing)).arrayBuffer();
  const scale = Math.min(
    1,
    textWidthPixels / drawing.width,
    pageHeightPixels[sideways ? 'sideways' : 'upright'] / drawing.height,
  );
  const transformation = { width: drawing.width * scale, height: drawing.height * scale };
  return new Paragraph({ ...look, children: [new ImageRun({ type: 'png', data, transformation })] });
}

/** Writes blocks, and notes where each numbered list starts, as Word numbers lists by their definitions. */
class Writer {
  readonly listStarts: number[] = [];

  constructor(private readonly layout: Layout) {}

  /** `marker` is the bullet or number, which only the first paragraph gets. */
  async blocks(parent: ParentNode, depth: number, marker?: IParagraphOptions): Promise<Block[]> {
    const written: Block[] = [];
    const look = (): IParagraphOptions => (written.length === 0 && marker) || { indent: { left: depth * indentTwips } };
    let inline: Node[] = [];
    const endLine = (): void => {
      if (inline.some(({ textContent }) => textContent?.trim())) {
        written.push(new Paragraph({ ...look(), children: inline.flatMap((node) => runs(node)) }));
      }
      inline = [];
    };
    for (const node of parent.childNodes) {
      if (node instanceof Element && node.matches(blockTags)) {
        endLine();
        written.push(...(await this.block(node, depth, look())));
      } else inline.push(node);
    }
    endLine();
    return written;
  }

  private async block(element: Element, depth: number, look: IParagraphOptions): Promise<Block[]> {
    const tag = element.localName;
    const fit = this.layout.fits.get(element);
    if (fit) return [table(element as HTMLTableElement, fit), new Paragraph({})];
    if (tag === 'pre') return [await listing(element, look, this.layout.sideways)];
    if (tag === 'hr') return [new Paragraph({ thematicBreak: true })];
    if (tag === 'blockquote') return this.blocks(element, depth + 1);
    if (tag === 'ul' || tag === 'ol') return this.list(element, depth);
    const heading = tag === 'p' ? undefined : (`Heading${tag[1]}` as IParagraphOptions['heading']);
    return [new Paragraph({ ...look, heading, children: runs(element) })];
  }

  private async list(list: Element, depth: number): Promise<Block[]> {
    const level = Math.min(depth, deepestLevel);
    const marker =
      list instanceof HTMLOListElement
        ? { numbering: { reference: `list${this.listStarts.push(list.start) - 1}`, level } }
        : { bullet: { level } };
    const written: Block[] = [];
    for (const item of list.children) written.push(...(await this.blocks(item, depth + 1, marker)));
    return written;
  }
}

export async function toDocx({ title, nodes }: Message): Promise<Blob> {
  const layout = layOutTables(nodes, room);
  markFigures(nodes);
  const writer = new Writer(layout);
  const children = await writer.blocks(nodes, 0);
  const config = writer.listStarts.map((start, index) => ({
    reference: `list${index}`,
    levels: Array.from({ length: deepestLevel + 1 }, (_, level) => ({
      level,
      start,
      format: 'decimal' as const,
      text: `%${level + 1}.`,
      style: { paragraph: { indent: { left: (level + 1) * indentTwips, hanging: indentTwips } } },
    })),
  }));
  const body = { run: { font: 'Calibri', size: 22 }, paragraph: { spacing: { after: 120 } } };
  const styles = { default: { document: body } };
  const properties = { page: { size: { orientation: layout.sideways ? 'landscape' : 'portrait' } } } as const;
  return Packer.toBlob(
    new Document({ title, creator: 'Outrigger', styles, numbering: { config }, sections: [{ properties, children }] }),
  );
}
