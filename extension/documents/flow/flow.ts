// What the readers of running text make of a file: paragraphs and tables, ready to be written as Markdown or HTML.
import type { Unreadable } from '../reading.ts';

export type Missing = 'pictures' | 'charts' | 'objects' | 'numbers';

export interface Look {
  bold?: boolean;
  italic?: boolean;
  struck?: boolean;
  script?: 'raised' | 'lowered';
  link?: string;
}

export interface Span extends Look {
  text: string;
  /** The text only stands in for something of this kind. */
  missing?: Missing;
}

export interface Paragraph {
  spans: Span[];
  /** From 1. */
  heading?: number;
  /** A list item's number as it is shown, or `bullet`. */
  label?: string;
  /** A list item's level, from 0. */
  depth?: number;
  code?: boolean;
}

export interface Cell {
  blocks: Block[];
  across?: number;
  /** It is the lower part of the merged cell above it. */
  continues?: boolean;
}

export interface Table {
  rows: Cell[][];
}

export type Block = Paragraph | Table;

export const bullet = '-';
/** Of XML elements or RTF groups. It is far above real files: a table in a table adds 3 levels, and a text box about 10. */
export const maxNesting = 256;
const maxColumns = 256;

/** Thrown for a file that is not read, for a reason that the user is told. */
export class Refusal extends Error {
  readonly why: Unreadable;

  constructor(why: Unreadable) {
    super(why);
    this.why = why;
  }
}

export const plain = (text: string): Paragraph => ({ spans: [{ text }] });

export const widthOf = ({ across }: Cell): number => Math.min(Math.max(Math.trunc(across || 1), 1), maxColumns);

export const isBlank = (block: Block): boolean =>
  'rows' in block
    ? block.rows.every((row) => row.every(({ blocks }) => blocks.every(isBlank)))
    : (block.label ?? bullet) === bullet && block.spans.every(({ text }) => !text.trim());

/** Marks the place of something that is not read, with the description that its author gave it. */
export function standIn(missing: Missing, name: string, description = ''): Span {
  const words = description.replace(/\s+/g, ' ').trim();
  return { text: `[${name}: ${words ? `${words}; ` : ''}not read]`, missing };
}

/** Puts a mark such as "[Header]" before some blocks, on the same line where it can. */
export function marked(mark: string, blocks: Block[]): Block[] {
  const [first, ...rest] = blocks.filter((block) => !isBlank(block));
  if (!first) return [];
  if ('rows' in first || first.label || first.code) return [plain(mark), first, ...rest];
  return [{ spans: [{ text: `${mark} ` }, ...first.spans] }, ...rest];
}

/** Leaves out the passages that repeat an earlier one, as each section's header may. */
export const distinct = (passages: Block[][]): Block[] =>
  [...new Map(passages.map((blocks) => [JSON.stringify(blocks), blocks])).values()].flat();

/** Programs cut text into runs anywhere. This joins those that look the same. */
export function joined(spans: Span[]): Span[] {
  const all: Span[] = [];
  for (const span of spans.filter(({ text }) => text)) {
    const last = all.at(-1);
    const isAlike = (['bold', 'italic', 'struck', 'script', 'link'] as const).every(
      (key) => (last?.[key] || false) === (span[key] || false),
    );
    if (last && isAlike) last.text += span.text;
    else all.push({ ...span });
  }
  return all;
}
