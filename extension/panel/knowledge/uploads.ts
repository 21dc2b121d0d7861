// Files on their way into a collection. They outlast the screen, so the user can chat meanwhile.
import { signal } from '@preact/signals';
import { readDocument } from '../../documents/read.ts';
import type { ReadText, Unreadable } from '../../documents/reading.ts';
import { type Clash, maxDocumentBytes, type Phrase, type Problem } from '../../generated/wire.gen.ts';
import { call } from '../../ui/core.ts';
import { formatBytes } from '../../ui/format.ts';
import { asProblem, badInput } from '../../ui/problem.ts';
import { handOver } from '../../ui/transfer.tsx';
import type { ClashAnswer } from './clash.tsx';

export const acceptedFiles =
  '.pdf,.docx,.rtf,.pptx,.epub,.md,.markdown,.txt,.csv,.tsv,.xlsx,.xlsm,.xls,.xlsb,.ods,.eml,.msg,.html,.htm,text/*';
const maxFileBytes = 200 << 20;

const reasons: Record<Unreadable, Phrase> = {
  locked: { en: 'It has a password. Add an unlocked copy.', zh: '文件有密码。请添加未加密的副本。' },
  scan: {
    en: 'It is a scan with no text. Run it through text recognition first.',
    zh: '这是没有文字的扫描件。请先做文字识别。',
  },
  damaged: {
    en: 'It is damaged, or not what its name says. Save it again.',
    zh: '文件已损坏，或与扩展名不符。请重新保存。',
  },
  long: {
    en: `It is over ${formatBytes(maxFileBytes)}, ${formatBytes(maxDocumentBytes)} of text or 5,000 pages. Split it into parts.`,
    zh: `文件超过 ${formatBytes(maxFileBytes)}、${formatBytes(maxDocumentBytes)} 文字或 5000 页。请拆分后添加。`,
  },
  empty: { en: 'There is no text in it.', zh: '文件中没有文字。' },
  encoding: { en: 'It is not UTF-8. Choose how it was saved.', zh: '它不是 UTF-8 编码。请选择文件的编码。' },
  drm: { en: 'It is locked with DRM. Use a copy that has none.', zh: '文件受 DRM 保护。请使用没有 DRM 的副本。' },
  old: {
    en: 'It is in an old format of Office. Save it as .docx or .pptx.',
    zh: '这是旧版 Office 格式。请另存为 .docx 或 .pptx。',
  },
  kind: {
    en: 'This kind of file cannot be read. Save it as PDF, docx, pptx, xlsx, HTML or text.',
    zh: '无法读取此类文件。请另存为 PDF、docx、pptx、xlsx、HTML 或文本。',
  },
};

export const uploads = signal<Upload[]>([]);

/** Files are read one at a time, which bounds the memory that a large choice takes. */
let queue = Promise.resolve();

export class Upload {
  /** From 0 to 1, where the reader can tell. */
  readonly progress = signal<number>();
  readonly problem = signal<Problem>();
  readonly needsEncoding = signal(false);
  readonly clash = signal<Clash>();
  private readonly removal = new AbortController();
  private encoding?: string;

  constructor(
    readonly collection: string,
    readonly file: File,
    private readonly replaces?: string,
  ) {}

  start(encoding = this.encoding, answer?: ClashAnswer): void {
    this.encoding = encoding;
    this.clash.value = undefined;
    this.problem.value = undefined;
    this.needsEncoding.value = false;
    if (!uploads.value.includes(this)) uploads.value = [...uploads.value, this];
    queue = queue
      .then(() => this.add(encoding, answer))
      .then(
        (clash) => {
          this.clash.value = clash;
          if (!clash) this.dismiss();
        },
        (error: unknown) => {
          this.problem.value = asProblem(error);
        },
      );
  }

  dismiss(): void {
    this.removal.abort();
    uploads.value = uploads.value.filter((other) => other !== this);
  }

  private async add(encoding?: string, answer?: ClashAnswer): Promise<Clash | undefined> {
    const { collection, replaces, file, removal } = this;
    removal.signal.throwIfAborted();
    const reading = await this.read(encoding);
    const text = new File([reading.text], file.name);
    removal.signal.throwIfAborted();
    if (text.size > maxDocumentBytes) throw badInput(reasons.long);
    const { clash } = await handOver(text, (stored) =>
      call('addDocument', { collection, replaces, ...answer, text: { ...stored, gaps: reading.gaps } }),
    );
    return clash;
  }

  private async read(encoding?: string): Promise<ReadText> {
    const { file, progress, removal } = this;
    if (file.size > maxFileBytes) throw badInput(reasons.long);
    // These look like text, and are mostly markup.
    if (/\.(mht|mhtml|rtf)$/i.test(file.name)) throw badInput(reasons.kind);
    const onProgress = (done: number): void => {
      progress.value = done;
    };
    const reading = await readDocument(file, { signal: removal.signal, encoding, onProgress, headings: true });
    if (!('text' in reading)) {
      const why = 'unreadable' in reading ? reading.unreadable : 'kind';
      this.needsEncoding.value = why === 'encoding';
      throw badInput(reasons[why]);
    }
    const isPage = /\.x?html?$/i.test(file.name) || (/\.doc$/i.test(file.name) && /^\s*</.test(reading.text));
    if (!isPage) return reading;
    return { text: (await import('../../documents/saved-page.ts')).savedPageMarkdown(reading.text) };
  }
}
