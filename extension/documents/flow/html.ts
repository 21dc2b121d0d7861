// For the workspace's preview, which sanitises it.
import type { ReadText } from '../reading.ts';
import { type Block, bullet, type Cell, isBlank, joined, type Span, type Table, widthOf } from './flow.ts';
import { gapsIn } from './markdown.ts';

const escaped = (text: string): string => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

function spanHtml({ text, bold, italic, struck, script, link }: Span): string {
  const tags = { strong: bold, em: italic, s: struck, sup: script === 'raised', sub: script === 'lowered' };
  let html = escaped(text).replaceAll('\n', '<br>');
  for (const [tag, applies] of Object.entries(tags)) if (applies) html = `<${tag}>${html}</${tag}>`;
  return link ? `<a href="${escaped(link)}">${html}</a>` : html;
}

function tableHtml({ rows }: Table): string {
  const above: Array<Cell & { down: number }> = [];
  const merged = rows.map((row) => {
    let column = 0;
    return row.flatMap((cell) => {
      const [at, upper] = [column, above[column]];
      column += widthOf(cell);
      if (cell.continues && upper) {
        upper.down++;
        upper.blocks.push(...cell.blocks);
        return [];
      }
      above[at] = { ...cell, blocks: [...cell.blocks], down: 1 };
      return above[at];
    });
  });
  const cellHtml = (cell: Cell & { down: number }): string =>
    `<td colspan="${widthOf(cell)}" rowspan="${cell.down}">${htmlOf(cell.blocks)}</td>`;
  return `<table>${merged.map((row) => `<tr>${row.map(cellHtml).join('')}</tr>`).join('')}</table>`;
}

function blockHtml(block: Block): string {
  if ('rows' in block) return tableHtml(block);
  const { spans, heading, label, depth = 0 } = block;
  const content = joined(spans).map(spanHtml).join('');
  if (label === bullet && !heading) return content;
  // An <ol> cannot show a number such as "4.2(b)".
  const lead = label ? `${'&emsp;'.repeat(heading ? 0 : depth)}${escaped(label)} ` : '';
  const tag = heading ? `h${Math.min(heading, 6)}` : 'p';
  return `<${tag}>${lead}${content}</${tag}>`;
}

function htmlOf(blocks: Block[]): string {
  let [html, open] = ['', 0];
  for (const block of blocks.filter((each) => !isBlank(each))) {
    const isBulleted = 'spans' in block && block.label === bullet && !block.heading;
    const lists = isBulleted ? Math.min((block.depth ?? 0) + 1, open + 1) : 0;
    html += lists > open ? '<ul>' : '</li></ul>'.repeat(open - lists);
    html += (isBulleted ? '<li>' : '') + blockHtml(block);
    open = lists;
  }
  return html + '</li></ul>'.repeat(open);
}

export const asHtml = (blocks: Block[]): ReadText => ({ text: htmlOf(blocks), gaps: gapsIn(blocks) });
