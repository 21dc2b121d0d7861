// One XHTML file of a book.
import {
  type Block,
  bullet,
  type Cell,
  isBlank,
  type Look,
  marked,
  type Paragraph,
  standIn,
  type Table,
} from '../flow/flow.ts';
import { numeral } from '../flow/numerals.ts';
import { checkbox } from '../flow/symbols.ts';
import { children, descendants, numberOf, type Tag, textIn } from '../flow/xml.ts';
import { mathmlLatex } from './mathml.ts';
import type { Declarations, StyleSheet } from './styles.ts';

const names = (list: string): Set<string> => new Set(list.split(/\s+/));
const unseen = names('head script style template rp');
const blockTags =
  names(`p div h1 h2 h3 h4 h5 h6 ul ol li dl dt dd pre blockquote section article aside header footer nav
  figure figcaption address details summary hr caption`);
const embedded = names('audio video object embed iframe canvas');
const listFormats = new Map(
  Object.entries({
    a: 'lowerLetter',
    'lower-alpha': 'lowerLetter',
    'lower-latin': 'lowerLetter',
    A: 'upperLetter',
    'upper-alpha': 'upperLetter',
    'upper-latin': 'upperLetter',
    i: 'lowerRoman',
    'lower-roman': 'lowerRoman',
    I: 'upperRoman',
    'upper-roman': 'upperRoman',
    'decimal-leading-zero': 'decimalZero',
    'cjk-ideographic': 'chineseCountingThousand',
    'simp-chinese-informal': 'chineseCountingThousand',
    'lower-greek': 'greekAlphabet',
    ...Object.fromEntries([...names('none disc circle square')].map((name) => [name, 'none'])),
    ...Object.fromEntries([...names('1 inherit initial unset revert')].map((name) => [name, 'decimal'])),
  }),
);

const hasRole = ({ attributes }: Tag, role: RegExp): boolean => role.test(`${attributes.type} ${attributes.role}`);

/** Text is raised by its tag, by its alignment, or by being moved. */
function scriptOf(name: string, style: Declarations): Look['script'] {
  if (!/^(sup|sub|span|a|small|i|b|em|strong)$/.test(name)) return undefined;
  const { 'vertical-align': align = '', position, top = '', bottom = '' } = style;
  const size = (length: string): number => Number.parseFloat(length) || 0;
  const rise = size(align) + (position === 'relative' ? size(bottom) - size(top) : 0);
  if (name === 'sup' || /super|top/.test(align) || rise > 0) return 'raised';
  return name === 'sub' || align === 'sub' || rise < 0 ? 'lowered' : undefined;
}

function lookOf({ name, attributes }: Tag, style: Declarations, outer: Look): Look {
  return {
    bold: outer.bold || name === 'b' || name === 'strong',
    italic: outer.italic || name === 'i' || name === 'em',
    struck:
      outer.struck ||
      /^(s|del|strike)$/.test(name) ||
      /line-through/.test(`${style['text-decoration']} ${style['text-decoration-line']}`),
    script: scriptOf(name, style) ?? outer.script,
    link: name === 'a' && /^(https?|mailto):/i.test(attributes.href ?? '') ? attributes.href : outer.link,
  };
}

export class Chapter {
  private blocks: Block[] = [];
  private open: Paragraph = { spans: [] };
  private readonly labels = new Map<Tag, string>();
  private depth = -1;
  private readonly sheet: StyleSheet;
  private readonly markOf: (note: Tag) => string | undefined;

  /** `markOf` gives the mark of a note, or of a reference to one. */
  constructor(sheet: StyleSheet, markOf: (note: Tag) => string | undefined) {
    this.sheet = sheet;
    this.markOf = markOf;
  }

  /** The blocks within a tag, apart from what is around it. */
  read(tag: Tag, look: Look = {}): Block[] {
    const outer = { blocks: this.blocks, open: this.open };
    [this.blocks, this.open] = [[], { spans: [] }];
    this.readContent(tag, look);
    const inner = [...this.blocks, this.open];
    Object.assign(this, outer);
    return inner;
  }

  /** An item's label waits for its first words, which may be in a paragraph of their own. */
  private endParagraph(): void {
    if (isBlank({ spans: this.open.spans })) return;
    this.blocks.push(this.open);
    this.open = { spans: [], code: this.open.code };
  }

  private add(blocks: Block[]): void {
    this.endParagraph();
    for (const block of [this.open, ...blocks]) this.blocks.push(block);
    this.open = { spans: [] };
  }

  private readContent(tag: Tag, look: Look): void {
    for (const node of tag.content) {
      if (typeof node !== 'string') this.readTag(node, look);
      else
        this.open.spans.push({
          ...look,
          text: this.open.code ? node : node.replace(/[ \t\r\n]+/g, ' ').replaceAll('\xad', ''),
        });
    }
  }

  private readTag(tag: Tag, outer: Look): void {
    const { name, attributes } = tag;
    const style = this.sheet.of(tag);
    const look = lookOf(tag, style, outer);
    const mark = this.markOf(tag);
    const write = (text: string): void => void this.open.spans.push({ text });
    const isHidden = 'hidden' in attributes || style.display === 'none' || style.visibility === 'hidden';

    // A note is often hidden until its reference is tapped. A printed page's number would run into the text.
    if (mark && name !== 'a') this.add(marked(mark, this.read(tag, look)));
    else if (
      isHidden ||
      unseen.has(name) ||
      hasRole(tag, /backlink/) ||
      (hasRole(tag, /pagebreak/) && textIn(tag).trim().length < 12)
    )
      return;
    else if (mark) write(mark);
    else if (name === 'br') write('\n');
    else if (name === 'math') write(`$${mathmlLatex(tag)}$`);
    else if (name === 'rt') write(`(${textIn(tag)})`);
    else if (name === 'input')
      write(
        /checkbox|radio/.test(attributes.type ?? '') ? checkbox('checked' in attributes) : (attributes.value ?? ''),
      );
    else if (name === 'img') this.open.spans.push(standIn('pictures', 'Picture', attributes.alt));
    else if (name === 'svg')
      this.open.spans.push(standIn('pictures', 'Picture', descendants(tag, 'title', 'text').map(textIn).join(' ')));
    else if (embedded.has(name)) this.open.spans.push(standIn('objects', 'Object', attributes.title ?? name));
    else if (name === 'table')
      this.add([...children(tag, 'caption').flatMap((each) => this.read(each, look)), this.tableOf(tag, look)]);
    else if (blockTags.has(name) || style.display === 'block') this.readBlock(tag, style, look);
    else this.readContent(tag, look);
  }

  private readBlock(tag: Tag, style: Declarations, look: Look): void {
    const { name } = tag;
    const isList = name === 'ol' || name === 'ul';
    const own: Partial<Paragraph> = {
      ...(/^h[1-6]$/.test(name) && { heading: Number(name[1]) }),
      ...(name === 'pre' && { code: true }),
      ...(name === 'li' && { label: this.labels.get(tag) ?? bullet, depth: this.depth }),
    };
    if (name === 'li' && this.open.label) this.add([]);
    this.endParagraph();
    Object.assign(this.open, own);
    if (name === 'ol') this.number(tag, style);
    this.depth += Number(isList);
    this.readContent(tag, look);
    this.depth -= Number(isList);
    this.endParagraph();
    if (Object.keys(own).length) this.add([]);
  }

  private number(list: Tag, style: Declarations): void {
    const { start, type = '' } = list.attributes;
    const items = children(list, 'li');
    const step = 'reversed' in list.attributes ? -1 : 1;
    const styled = style['list-style-type'] ?? style['list-style']?.split(' ').find((word) => listFormats.has(word));
    let count = numberOf(start) ?? (step < 0 ? items.length : 1);
    for (const item of items) {
      count = numberOf(item.attributes.value) ?? count;
      const format = this.sheet.of(item)['list-style-type'] || styled || type || '1';
      const shown = numeral(count, listFormats.get(format) ?? format);
      if (shown) this.labels.set(item, `${shown}.`);
      count += step;
    }
  }

  private tableOf(table: Tag, look: Look): Table {
    // By column, the merged cell that reaches down into later rows.
    const reaching: Array<{ across: number; until: number } | undefined> = [];
    const shown = descendants(table, 'tr').filter(
      (row) => !('hidden' in row.attributes) && this.sheet.of(row).display !== 'none',
    );
    const rows = shown.map((row, top) => {
      const cells: Cell[] = [];
      let column = 0;
      const fillMerged = (): void => {
        for (let merged = reaching[column]; merged && merged.until > top; merged = reaching[column]) {
          cells.push({ blocks: [], across: merged.across, continues: true });
          column += merged.across;
        }
      };
      for (const cell of descendants(row, 'td', 'th')) {
        fillMerged();
        const across = Math.max(numberOf(cell.attributes.colspan) ?? 1, 1);
        reaching[column] = { across, until: top + (numberOf(cell.attributes.rowspan) ?? 1) };
        cells.push({ blocks: this.read(cell, lookOf(cell, this.sheet.of(cell), look)), across });
        column += across;
      }
      fillMerged();
      return cells;
    });
    return { rows };
  }
}
