// Turns a file into its preview. Nothing of a file enters the page but text, pixels and sanitised HTML.
import type { ComponentChildren } from 'preact';
import { type ReadOptions, readGrids, readText, readWordHtml } from '../../../documents/read.ts';
import type { Unread, Unreadable } from '../../../documents/reading.ts';
import type { Grid } from '../../../documents/sheets/read.ts';
import type { Phrase } from '../../../generated/wire.gen.ts';
import { formatBytes } from '../../../ui/format.ts';
import { t } from '../../../ui/i18n.ts';
import { Markdown } from '../../../ui/markdown.tsx';
import type { Entry, Files } from '../../files/files.ts';
import { EncodingSelect } from '../../parts/encoding-select.tsx';
import { Lines } from '../../rich/code.tsx';
import { type Kind, kindOf, maxBytes } from './kinds.ts';
import { drawingOf, PdfPages, Picture } from './picture.tsx';
import { Workbook } from './workbook.tsx';

interface Source {
  signal: AbortSignal;
  encoding?: string;
  chooseEncoding(encoding: string): void;
}

const damaged = { en: 'This file is damaged, or not what its name says.', zh: '文件已损坏，或与扩展名不符。' };
const reasons: Partial<Record<Unreadable, Phrase>> = {
  locked: { en: 'This file has a password. Download it to open it.', zh: '文件有密码。请下载后打开。' },
  long: { en: 'This file takes too long to read. Download it to open it.', zh: '读取此文件耗时过长。请下载后打开。' },
  empty: { en: 'This file is empty.', zh: '文件是空的。' },
  encoding: { en: 'This file is not UTF-8. Choose how it was saved.', zh: '此文件不是 UTF-8 编码。请选择文件的编码。' },
  old: { en: 'This is an old format of Word. Download it to open it.', zh: '这是旧版 Word 格式。请下载后打开。' },
  kind: { en: 'This kind of file has no preview. Download it to open it.', zh: '此类文件无法预览。请下载后打开。' },
};

const notice = (text: Phrase): ComponentChildren => <p class="workspace-vacancy hint">{t(text)}</p>;
const refusal = (why: Unreadable): ComponentChildren => notice(reasons[why] ?? damaged);

/** Shows what may be text, under a choice of encodings if that is not UTF-8. */
async function decoded<Read extends object>(
  file: File,
  { signal, encoding, chooseEncoding }: Source,
  read: (file: File, options: ReadOptions) => Promise<Read | Unread>,
  show: (reading: Read) => ComponentChildren,
): Promise<ComponentChildren> {
  const reading = await read(file, { signal, encoding });
  const why = 'unreadable' in reading && reading.unreadable;
  return (
    <>
      {(encoding || why === 'encoding') && (
        <div class="preview-tools">
          <EncodingSelect name={file.name} value={encoding} onChange={chooseEncoding} />
        </div>
      )}
      {why ? refusal(why) : show(reading as Read)}
    </>
  );
}

const previews: Record<Kind, (file: File, source: Source) => Promise<ComponentChildren>> = {
  text(file, source) {
    const language = file.name.slice(file.name.lastIndexOf('.') + 1).toLowerCase();
    return decoded<{ text: string }>(file, source, readText, ({ text }) => (
      <Lines language={language} source={text.replace(/\n$/, '')} />
    ));
  },
  image: async (file, { signal }) => <Picture drawing={await drawingOf(file, signal)} alt={file.name} />,
  async pdf(file, { signal }) {
    const pdf = await (await import('../../../documents/pdf.ts')).pdfPages(file, signal);
    return 'unreadable' in pdf ? refusal(pdf.unreadable) : <PdfPages pdf={pdf} />;
  },
  async word(file, { signal }) {
    const html = await readWordHtml(file, signal);
    if ('unreadable' in html) return refusal(html.unreadable);
    return (
      <>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard scrolls only what has focus */}
        <div class="preview-document" tabIndex={0}>
          <Markdown html={html.text} />
        </div>
        {html.gaps?.some(({ kind }) => kind === 'pictures') && (
          <p class="workspace-note">{t({ en: 'The preview leaves out pictures.', zh: '预览不显示图片。' })}</p>
        )}
      </>
    );
  },
  sheets: (file, source) =>
    decoded<{ grids: Grid[] }>(
      file,
      source,
      (book, options) => readGrids(book, options, { spelled: true }),
      ({ grids }) => <Workbook grids={grids} />,
    ),
};

export async function contentOf(
  files: Pick<Files, 'read'>,
  { path, name, size }: Pick<Entry, 'path' | 'name' | 'size'>,
  source: Source,
): Promise<ComponentChildren> {
  const kind = kindOf(name);
  if (size === 0) return refusal('empty');
  if (size > maxBytes[kind]) {
    const limit = formatBytes(maxBytes[kind]);
    return notice({
      en: `This file is larger than the ${limit} that a preview shows. Download it to open it.`,
      zh: `文件超过了 ${limit} 的预览上限。请下载后打开。`,
    });
  }
  const file = new File([await files.read(path, source.signal)], name);
  return previews[kind](file, source).catch(() => notice(damaged));
}
