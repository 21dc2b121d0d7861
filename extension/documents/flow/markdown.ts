import type { ReadText } from '../reading.ts';
import { type Block, isBlank, joined, type Missing, type Paragraph, type Span, type Table, widthOf } from './flow.ts';
import { unreadNumber } from './numerals.ts';

/** A merged cell is repeated in each row that it spans, up to this length. */
const maxRepeated = 500;
const wordy = /[\p{Script=Latin}\d]/u;

/** Marks go inside the white space around a text, where Markdown needs them. */
function wrapped(text: string, wrap: (inner: string) => string): string {
  const inner = text.trim();
  return inner ? text.replace(inner, () => wrap(inner)) : text;
}

/** 10³ must not read as 103. But H₂O is known, and searched for, as H2O. */
function scripted(text: string, script: Span['script'], before: string, after: string): string {
  if (!script || /^[®™©]$/.test(text)) return text;
  if (script === 'lowered' && /^\d+$/.test(text) && /[A-Za-z)]/.test(before) && !/\d/.test(after)) return text;
  const isClear = /^(\d+|\p{L}+|\S|\[.*\]|\(.*\))$/u.test(text) && !wordy.test(after);
  return `${script === 'raised' ? '^' : '_'}${isClear ? text : `(${text})`}`;
}

function lineOf({ spans, heading }: Paragraph): string {
  const all = joined(spans);
  let [line, linked] = ['', ''];
  for (const [at, { text, script, bold, italic, struck, link }] of all.entries()) {
    const [before, after] = [all[at - 1]?.text.at(-1) ?? '', all[at + 1]?.text[0] ?? ''];
    const cutsWord = [before + text[0], text.at(-1) + after].some((pair) =>
      /^([A-Za-z]{2}|[\d.,-]\d|\d[.,])$/.test(pair),
    );
    const emphasis = heading || cutsWord || script ? '' : `${bold ? '**' : ''}${italic ? '*' : ''}`;
    const marks = (inner: string): string => {
      const shown = emphasis + scripted(inner, script, before, /\s$/.test(text) ? '' : after) + emphasis;
      return struck ? `~~${shown}~~` : shown;
    };
    linked += wrapped(text, marks);
    if (link && all[at + 1]?.link === link) continue;
    line += link ? wrapped(linked, (inner) => (inner === link ? link : `[${inner}](${link})`)) : linked;
    linked = '';
  }
  return line.replace(/ [ \t]+/g, ' ').trim();
}

function paragraphText(paragraph: Paragraph): string {
  const { heading, label, depth = 0, code, spans } = paragraph;
  if (code)
    return `\`\`\`\n${spans
      .map(({ text }) => text)
      .join('')
      .replace(/^\n/, '')
      .trimEnd()}\n\`\`\``;
  const line = [label, lineOf(paragraph)].filter(Boolean).join(' ');
  if (heading) return `${'#'.repeat(Math.min(heading, 6))} ${line.replaceAll('\n', ' ')}`;
  return label ? '  '.repeat(Math.min(Math.max(depth, 0), 8)) + line : line;
}

/** What stands in the lower rows of a merged cell. A number stands once, so that it is summed once. */
function repeated(text: string): string {
  if (/\d/.test(text) && !/\p{L}/u.test(text.replace(/<br>|\b[A-Z]{3}\b|[元円]/g, ''))) return '[merged with above]';
  return text.length > maxRepeated ? `${text.slice(0, maxRepeated)}…` : text;
}

/** A line for each row, in which no column shifts. */
function tableText({ rows }: Table): string {
  const above: string[] = [];
  const lines = rows.map((row) => {
    const texts: string[] = [];
    for (const cell of row) {
      const lines = textOf(cell.blocks).split('\n');
      const own = lines
        .map((line) => line.trim())
        .filter(Boolean)
        .join('<br>')
        .replace(/(?<!\\)\|/g, '\\|');
      const text = own || (cell.continues ? (above[texts.length] ?? '') : '');
      above[texts.length] = repeated(text);
      texts.push(text, ...Array<string>(widthOf(cell) - 1).fill(''));
    }
    return `| ${texts.join(' | ')} |`;
  });
  return lines.join('\n');
}

const isItem = (block?: Block): boolean => Boolean(block && 'spans' in block && block.label && !block.heading);

function textOf(blocks: Block[]): string {
  return blocks
    .filter((block) => !isBlank(block))
    .map((block, at, shown) => {
      const gap = isItem(block) && isItem(shown[at - 1]) ? '\n' : '\n\n';
      return (at ? gap : '') + ('rows' in block ? tableText(block) : paragraphText(block));
    })
    .join('');
}

const missingIn = (block: Block): Missing[] =>
  'rows' in block
    ? block.rows.flat().flatMap(({ blocks }) => blocks.flatMap(missingIn))
    : [
        ...(block.label?.includes(unreadNumber) ? ['numbers' as const] : []),
        ...block.spans.flatMap(({ missing }) => missing ?? []),
      ];

export const gapsIn = (blocks: Block[]): ReadText['gaps'] =>
  [...Map.groupBy(blocks.flatMap(missingIn), (kind) => kind)].map(([kind, all]) => ({ kind, count: all.length }));

export const asMarkdown = (blocks: Block[]): ReadText => ({ text: textOf(blocks), gaps: gapsIn(blocks) });
