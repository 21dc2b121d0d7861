import {
  Document,
  ExternalHyperlink,
  ImageRun,
  type IParagraphOptions,
  type IRunOptions,
  type ISectionOptions,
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

type Block = ISectionOptions['children'][number];

const textWidth = { pixels: 600, twips: 9000 };
const pageHeightPixels = 880;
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
    return [new TextRun({ ...inherited, text: printable(node.textContent ?? '').replaceAll('\n', ' ') })];
  }
  if (node.localName === 'br') return [new TextRun({ break: 1 })];
  const look = { ...inherited, ...(formulaOf(node) ? { font: 'Cambria Math' } : looks[node.localName]) };
  const children = [...node.childNodes].flatMap((child) => runs(child, look));
  return node instanceof HTMLAnchorElement ? [new ExternalHyperlink({ link: node.href, children })] : children;
}

function table({ rows }: HTMLTableElement): Table {
  const columns = rows[0]?.cells.length ?? 1;
  const cell = (element: Element): TableCell => {
    const alignment = (element.getAttribute('align') ?? 'left') as 'left' | 'center' | 'right';
    const children = [new Paragraph({ children: runs(element), alignment, spacing: { before: 40, after: 40 } })];
    return new TableCell({ children, shading: element.localName === 'th' ? shading : undefined });
  };
  return new Table({
    columnWidths: Array(columns).fill(Math.floor(textWidth.twips / columns)),
    width: { size: textWidth.twips, type: 'dxa' },
    margins: { left: 100, right: 100 },
    rows: [...rows].map(
      ({ cells }, index) => new TableRow({ tableHeader: index === 0 || undefined, children: [...cells].map(cell) }),
    ),
  });
}

async function listing(pre: Element, look: IParagraphOptions): Promise<Paragraph> {
  const drawing = await drawingOf(pre);
  if (!drawing) {
    const lines = printable(listingOf(pre).source).split('\n');
    const children = lines.map((text, index) => new TextRun({ ...looks.code, text, break: index ? 1 : undefined }));
    return new Paragraph({ ...look, children, shading });
  }
  const data = await (await (await import('../rich/draw.ts')).toPng(drawing)).arrayBuffer();
  const scale = Math.min(1, textWidth.pixels / drawing.width, pageHeightPixels / drawing.height);
  const transformation = { width: drawing.width * scale, height: drawing.height * scale };
  return new Paragraph({ ...look, children: [new ImageRun({ type: 'png', data, transformation })] });
}

/** Writes blocks, and notes where each numbered list starts, as Word numbers lists by their definitions. */
class Writer {
  readonly listStarts: number[] = [];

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
    if (element instanceof HTMLTableElement) return [table(element), new Paragraph({})];
    if (tag === 'pre') return [await listing(element, look)];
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
  const writer = new Writer();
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
  return Packer.toBlob(
    new Document({ title, creator: 'Outrigger', styles, numbering: { config }, sections: [{ children }] }),
  );
}
