// A flow of paragraphs and tables: the body, a header, a note or the text boxes. Each counts its own lists.
import { type Block, type Cell, isBlank, type Paragraph, type Span, standIn, type Table } from '../flow/flow.ts';
import { ListCounter } from '../flow/lists.ts';
import { child, numberOf, switchAt, type Tag, valueAt } from '../flow/xml.ts';
import { equationText } from '../office/equations.ts';
import { contentOf, Line, type Setting } from './line.ts';
import type { Numbering } from './numbering.ts';

export type Surroundings = Omit<Setting, 'readBox'> & { numbering: Numbering; inserted: Map<Tag, Block[]> };

export class Story {
  private readonly counter = new ListCounter();
  private readonly setting: Setting & Surroundings;
  private boxes?: Story;

  constructor(surroundings: Surroundings) {
    const readBox = (box: Tag): Block[] => {
      this.boxes ??= new Story(surroundings);
      return this.boxes.read(box);
    };
    this.setting = { ...surroundings, readBox };
  }

  read(parent: Tag | undefined): Block[] {
    const blocks: Block[] = [];
    // The text of paragraphs whose ends were deleted, which runs on into the next.
    const carried: Span[] = [];
    const endCarried = (): void => void blocks.push({ spans: carried.splice(0) });
    for (const tag of contentOf(parent)) {
      if (tag.name === 'p') {
        const styles = this.setting.styles.ofParagraph(tag);
        const line = new Line(this.setting, styles).read(tag);
        const end = child(tag, 'pPr', 'rPr');
        for (const span of line.spans) carried.push(span);
        if (!child(end, 'del') && !child(end, 'moveFrom'))
          blocks.push(this.paragraphOf(tag, styles, carried.splice(0)));
        blocks.push(...line.after);
      } else if (tag.name === 'tbl') {
        endCarried();
        blocks.push(this.tableOf(tag));
      } else if (tag.name === 'oMath' || tag.name === 'oMathPara')
        blocks.push({ spans: [{ text: equationText(tag) }] });
      else if (tag.name === 'altChunk') {
        const unread = { spans: [standIn('objects', 'Inserted document')] };
        for (const block of this.setting.inserted.get(tag) ?? [unread]) blocks.push(block);
      }
    }
    endCarried();
    return blocks;
  }

  private paragraphOf(tag: Tag, ownStyles: Tag[], spans: Span[]): Paragraph {
    const { styles, numbering } = this.setting;
    const isEmpty = isBlank({ spans });
    // A section's break has no number, while a hidden item uses one up.
    const place = isEmpty && child(tag, 'pPr', 'sectPr') ? undefined : numbering.placeOf(tag, ownStyles);
    const label = place && this.counter.next(place.list, place.depth);
    if (isEmpty && styles.lookOf(child(tag, 'pPr', 'rPr'), ownStyles).hidden) return { spans };
    return { spans, heading: styles.headingOf(tag), label: label || undefined, depth: place?.depth };
  }

  private tableOf(table: Tag): Table {
    const rows = contentOf(table).filter((row) => row.name === 'tr' && !child(row, 'trPr', 'del'));
    return {
      rows: rows.flatMap((row) => {
        const cells = contentOf(row)
          .filter((cell) => cell.name === 'tc' && !child(cell, 'tcPr', 'cellDel'))
          .map(
            (cell): Cell => ({
              blocks: this.read(cell),
              across: numberOf(valueAt(cell, 'tcPr', 'gridSpan')),
              continues: child(cell, 'tcPr', 'vMerge') && valueAt(cell, 'tcPr', 'vMerge') !== 'restart',
            }),
          );
        if (switchAt(row, 'trPr', 'hidden') && isBlank({ rows: [cells] })) return [];
        const skipped = numberOf(valueAt(row, 'trPr', 'gridBefore'));
        return [skipped ? [{ blocks: [], across: skipped }, ...cells] : cells];
      }),
    };
  }
}
