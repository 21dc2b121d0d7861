// RTF has no table, only paragraphs that say how deep in one they are, and marks that end a cell or a row.
import { type Block, type Cell, isBlank } from '../flow/flow.ts';
import type { Word } from './groups.ts';

interface Column {
  /** Its right edge, in twentieths of a point. */
  edge: number;
  continues?: boolean;
}

interface Row {
  left: number;
  cells: Array<Column & { blocks: Block[] }>;
}

interface OpenTable {
  rows: Row[];
  cells: Block[][];
  blocks: Block[];
}

const maxDepth = 16;
/** Edges that are nearer than this are one line of the grid. */
const slack = 30;

/** A cell that is merged across is usually just wider, so the grid comes from the edges of all rows. */
function gridOf(rows: Row[]): Cell[][] {
  const edges = [...new Set(rows.flatMap(({ cells }) => cells.map(({ edge }) => edge)))].sort((a, b) => a - b);
  const lines = edges.filter((edge, at) => edge - (edges[at - 1] ?? -Infinity) > slack);
  const linesUpTo = (edge: number): number => lines.findLastIndex((line) => line <= edge) + 1;
  return rows.map(({ left, cells }) => {
    let column = linesUpTo(left + slack);
    const row: Cell[] = column ? [{ blocks: [], across: column }] : [];
    for (const { edge, continues, blocks } of cells) {
      const across = Math.max(linesUpTo(edge) - column, 1);
      row.push({ blocks, across, continues });
      column += across;
    }
    return row;
  });
}

/** Sorts blocks into the tables that they are in. */
export class Tables {
  /** The first is not a table, but the text around them all. */
  private readonly open: OpenTable[] = [];
  /** A nested row's columns are defined apart from those of the outermost. */
  private readonly layouts = [false, true].map(() => ({ left: 0, columns: [] as Column[], isDown: false }));

  private at(wanted: number): OpenTable {
    const depth = Math.min(Math.max(wanted, 0), maxDepth);
    while (this.open.length > depth + 1) this.close();
    for (let at = this.open.length; at <= depth; at++) this.open.push({ rows: [], cells: [], blocks: [] });
    return this.open[depth] as OpenTable;
  }

  private close(): void {
    const depth = this.open.length - 1;
    if (this.at(depth).cells.length) this.endRow(depth);
    const { rows, blocks } = this.open.pop() as OpenTable;
    this.at(depth - 1).blocks.push({ rows: gridOf(rows) }, ...blocks.filter((block) => !isBlank(block)));
  }

  add(block: Block, depth: number): void {
    this.at(depth).blocks.push(block);
  }

  /** Takes note of a word, if it is about a row's columns. */
  define({ word, value = 0 }: Word, isNested: boolean): void {
    const layout = this.layouts[Number(isNested)];
    if (!layout) return;
    if (word === 'trowd') Object.assign(layout, { left: 0, columns: [], isDown: false });
    else if (word === 'trleft') layout.left = value;
    else if (word === 'clvmrg') layout.isDown = true;
    else if (word === 'cellx') {
      layout.columns.push({ edge: value, continues: layout.isDown });
      layout.isDown = false;
    }
  }

  endCell(depth: number): void {
    const table = this.at(depth);
    table.cells.push(table.blocks.splice(0));
  }

  endRow(depth: number): void {
    const table = this.at(depth);
    const { left = 0, columns = [] } = this.layouts[Number(depth > 1)] ?? {};
    const cells = table.cells
      .splice(0)
      .map((blocks, at) => ({ edge: columns.at(-1)?.edge ?? 0, ...columns[at], blocks }));
    if (cells.length) table.rows.push({ left: columns.length ? left : -Infinity, cells });
  }

  finish(): Block[] {
    return this.at(0).blocks;
  }
}
