import { FileSpreadsheet } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useContext } from 'preact/hooks';
import { Alert } from '../../ui/alert.tsx';
import { IconButton } from '../../ui/controls.tsx';
import { CopyButton } from '../../ui/copy-button.tsx';
import { download } from '../../ui/download.ts';
import { rowsWithoutPasswords } from '../../ui/passwords.ts';
import { useTask } from '../../ui/task.ts';
import { OwnerChat } from './owner.ts';
import { formulaOf, formulaSource } from './parts.ts';

const marks: Record<string, string> = { strong: '**', em: '*', del: '~~' };
const rules: Record<string, string> = { left: ':--', center: ':-:', right: '--:' };

function markdownOf(node: Node): string {
  if (!(node instanceof Element)) return (node.textContent ?? '').replace(/[\\`*~[\]]|\b_|_\b/g, '\\$&');
  const formula = formulaOf(node);
  // In TeX, an escaped pipe is a double bar.
  if (formula) {
    const tex = formula.tex.replace(/\\?\|/g, (bar) => (bar === '|' ? '\\vert ' : '\\Vert ')).replace(/ $/, '{}');
    return formulaSource({ ...formula, tex });
  }
  if (node.localName === 'br') return '<br>';
  if (node.localName === 'code') {
    return node.textContent.includes('`') ? `\`\` ${node.textContent} \`\`` : `\`${node.textContent}\``;
  }
  const inner = [...node.childNodes].map(markdownOf).join('');
  const mark = marks[node.localName] ?? '';
  return node.localName === 'a' ? `[${inner}](<${node.getAttribute('href')}>)` : mark + inner + mark;
}

function tableAsMarkdown({ rows }: HTMLTableElement): string {
  const lines = [...rows].map(({ cells }) => [...cells].map((cell) => markdownOf(cell).replaceAll('|', '\\|')));
  const rule = [...(rows[0]?.cells ?? [])].map((cell) => rules[cell.getAttribute('align') ?? ''] ?? '---');
  return lines
    .toSpliced(1, 0, rule)
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}

function textOf(node: Node): string {
  if (node.nodeName === 'BR') return '\n';
  // A citation beside an amount would make it text.
  if (node.nodeName === 'CITE') return '';
  return node instanceof Element ? [...node.childNodes].map(textOf).join('') : (node.textContent ?? '');
}

/** `source` is the table as the core wrote it, and `children` how it is shown. */
export function Table(props: { source: HTMLTableElement; children: ComponentChildren }): ComponentChildren {
  const [exporting, chat] = [useTask(), useContext(OwnerChat)];
  const exportSheet = async (): Promise<void> => {
    const { workbook } = await import('../../documents/xlsx.ts');
    const rows = [...props.source.rows].map(({ cells }) => [...cells].map(textOf));
    download(workbook(await rowsWithoutPasswords(chat, rows)), 'table.xlsx');
  };
  return (
    <div class="table-block">
      {props.children}
      <div class="block-bar">
        <CopyButton
          label={{ en: 'Copy the table as Markdown', zh: '复制表格为 Markdown' }}
          text={() => tableAsMarkdown(props.source)}
        />
        <IconButton
          class="small"
          icon={FileSpreadsheet}
          label={{ en: 'Export the table to Excel', zh: '导出表格为 Excel' }}
          onClick={() => exporting.run(exportSheet)}
        />
        <Alert problem={exporting.problem.value} />
      </div>
    </div>
  );
}
