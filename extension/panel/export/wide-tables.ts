// Fits tables to a page without breaking a figure: by smaller type, then a page on its side, then several tables.

/** The width of a page's text, in points. */
export interface Room {
  upright: number;
  sideways: number;
}

/** A table's type size and its columns' widths, in points. */
export interface Fit {
  size: number;
  widths: number[];
}

export interface Layout {
  sideways: boolean;
  fits: Map<Element, Fit>;
}

/** In ems: what a column needs for its longest figure or word, and to have each cell on one line. */
interface Need {
  least: number;
  most: number;
}

const sizes = { usual: 10, leastUpright: 8, least: 7 };
/** On each side of a cell, in ems. paper.css has the same. */
export const cellPadding = 0.45;
/** In ems. A longer word, such as an address, may break. */
const longestWord = 14;

const sign = String.raw`(?:[-+−–(]{0,2}(?:[A-Z]{0,2}\p{Sc} ?)?[-−(]?)`;
const digits = String.raw`\d(?:[\d.,'’:/-]{0,38}\d|)(?:\s\d{3}(?!\d)){0,5}(?:[.,]\d{1,9})?`;
const figure = new RegExp(String.raw`${sign}${digits}(?: ?[%‰\p{Sc}]|[万亿]?元|[万亿])?\)?`, 'gu');
const unbroken = new RegExp(String.raw`(?:${figure.source}|[^\s\p{sc=Han}\u3000-\u30ff\uff00-\uffef])+|\S`, 'gu');

/** Generous, as the reader's program may set a wider font than ours, and in bold. */
function emsOf(text: string): number {
  let ems = 0;
  for (const character of text) {
    if (/[\s.,:;'’/()iljtfr-]/.test(character)) ems += 0.42;
    else ems += /[\da-ln-vx-z$€£¥]/.test(character) ? 0.7 : /[A-LN-VX-Z+−]/.test(character) ? 0.8 : 1.05;
  }
  return ems;
}

function linesOf(node: Node): string {
  if (node.nodeName === 'BR') return '\n';
  return node instanceof Element ? [...node.childNodes].map(linesOf).join('') : (node.textContent ?? '');
}

function needsOf({ rows }: HTMLTableElement): Need[] {
  const needs: Need[] = [];
  for (const { cells } of rows) {
    for (const [column, cell] of [...cells].entries()) {
      const text = linesOf(cell);
      const need = needs[column] ?? { least: 2, most: 2 };
      for (const word of text.match(unbroken) ?? [])
        need.least = Math.max(need.least, Math.min(emsOf(word), longestWord));
      for (const whole of text.match(figure) ?? []) need.least = Math.max(need.least, emsOf(whole));
      for (const line of text.split('\n')) need.most = Math.max(need.most, need.least, emsOf(line));
      needs[column] = need;
    }
  }
  return needs.map(({ least, most }) => ({ least: least + 2 * cellPadding, most: most + 2 * cellPadding }));
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const leastOf = (needs: Need[]): number => sum(needs.map(({ least }) => least));

/** Replaces a table by as many as its columns need. Each starts with the first column, which names the rows. */
function split(table: HTMLTableElement, ems: number): void {
  const [first, ...others] = needsOf(table);
  if (!first || leastOf([first, ...others]) <= ems) return;
  const share = leastOf(others) / Math.ceil(leastOf(others) / Math.max(ems - first.least, 1));
  const bands: number[][] = [];
  let used = Infinity;
  for (const [index, { least }] of others.entries()) {
    if (used >= share || first.least + used + least > ems) {
      bands.push([0]);
      used = 0;
    }
    bands.at(-1)?.push(index + 1);
    used += least;
  }
  const parts = bands.map((columns) => {
    const part = document.createElement('table');
    const [head, body] = [part.createTHead(), part.createTBody()];
    for (const { cells, rowIndex } of table.rows) {
      (rowIndex ? body : head).insertRow().append(...columns.flatMap((at) => cells[at]?.cloneNode(true) ?? []));
    }
    return part;
  });
  if (parts.length > 1) table.replaceWith(...parts);
}

function fitOf(table: HTMLTableElement, width: number): Fit {
  const needs = needsOf(table);
  const size = Math.min(sizes.usual, Math.floor((2 * width) / leastOf(needs)) / 2);
  const wanted = sum(needs.map(({ least, most }) => most - least));
  const granted = Math.min(1, (width / size - leastOf(needs)) / (wanted || 1));
  return { size, widths: needs.map(({ least, most }) => (least + (most - least) * granted) * size) };
}

/** Wraps each match in the text of an element in a span of that class. */
function mark(element: Element, pattern: RegExp, className: string): void {
  for (const node of [...element.childNodes]) {
    if (node instanceof Element) mark(node, pattern, className);
    if (!(node instanceof Text)) continue;
    for (const { index, 0: textContent } of [...node.data.matchAll(pattern)].reverse()) {
      node.splitText(index + textContent.length);
      node.splitText(index).replaceWith(Object.assign(document.createElement('span'), { className, textContent }));
    }
  }
}

/** Marks what must stay on one line in a table as `figure`, and what may break anywhere as `long`. */
export function markFigures(nodes: ParentNode): void {
  for (const cell of nodes.querySelectorAll('th, td')) {
    mark(cell, /[!-~]{20,}/g, 'long');
    mark(cell, figure, 'figure');
  }
}

/** Chooses the page's way up and each table's fit. It splits the tables that are too wide even so. */
export function layOutTables(nodes: ParentNode, room: Room): Layout {
  const tables = (): HTMLTableElement[] => [...nodes.querySelectorAll('table')];
  const sideways = tables().some((table) => leastOf(needsOf(table)) * sizes.leastUpright > room.upright);
  const width = sideways ? room.sideways : room.upright;
  for (const table of tables()) split(table, width / sizes.least);
  return { sideways, fits: new Map(tables().map((table) => [table, fitOf(table, width)])) };
}
