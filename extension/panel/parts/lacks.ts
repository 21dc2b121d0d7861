// How what a model gets of a file falls short of it, in the user's words.
import type { Gap as ReadGap, Unreadable } from '../../documents/reading.ts';
import type { Gap, Lack, Phrase, Sight } from '../../generated/wire.gen.ts';
import { formatNumber } from '../../ui/format.ts';
import { t } from '../../ui/i18n.ts';

const reasons: Record<Unreadable, Phrase> = {
  locked: { en: 'it has a password. Attach an unlocked copy.', zh: '文件有密码。请添加未加密的副本。' },
  scan: {
    en: 'it is a scan with no text. Attach its pages as images.',
    zh: '这是没有文字的扫描件。请以图片形式添加。',
  },
  damaged: { en: 'it is damaged, or not what its name says.', zh: '文件已损坏，或与扩展名不符。' },
  long: { en: 'it is too long. Split it into parts.', zh: '内容过长。请拆分后添加。' },
  empty: { en: 'it is empty.', zh: '文件是空的。' },
  encoding: { en: 'it is not UTF-8. Choose how it was saved.', zh: '它不是 UTF-8 编码。请选择文件的编码。' },
  drm: { en: 'it is locked with DRM. Use a copy that has none.', zh: '文件受 DRM 保护。请使用没有 DRM 的副本。' },
  old: {
    en: 'it is in an old format of Office. Save it as .docx or .pptx.',
    zh: '这是旧版 Office 格式。请另存为 .docx 或 .pptx。',
  },
  kind: { en: 'this kind of file can only be uploaded to a page.', zh: '此类文件只能上传到网页。' },
};

const maxListed = 5;

function listed(items: string[]): string {
  const more = items.length > maxListed ? ` (+${formatNumber(items.length - maxListed)})` : '';
  return items.slice(0, maxListed).join(', ') + more;
}

/** 1, 2, 3 and 7 as "1–3, 7". */
function ranges(pages: number[]): string {
  const starts = pages.filter((page, at) => pages[at - 1] !== page - 1);
  const ends = pages.filter((page, at) => pages[at + 1] !== page + 1);
  return listed(starts.map((start, at) => (start === ends[at] ? `${start}` : `${start}–${ends[at]}`)));
}

function counted(one: string, many: string, zh: string): (gap: Gap) => Phrase {
  return ({ count = 0 }) => ({
    en: `${formatNumber(count)} ${count === 1 ? one : many}`,
    zh: `${formatNumber(count)} ${zh}`,
  });
}

const gapWords: Record<ReadGap['kind'], (gap: Gap) => Phrase> = {
  scans: ({ pages = [] }) => ({
    en: `scanned ${pages.length === 1 ? 'page' : 'pages'} ${ranges(pages)}`,
    zh: `扫描页（第 ${ranges(pages)} 页）`,
  }),
  pictures: counted('picture', 'pictures', '张图片'),
  charts: counted('chart', 'charts', '个图表'),
  objects: counted('embedded object', 'embedded objects', '个嵌入对象'),
  numbers: counted('number of a list or note', 'numbers of lists or notes', '个列表或注释的编号'),
  uncalculated: counted('formula with no saved result', 'formulas with no saved result', '个未保存结果的公式'),
  attachments: ({ names = [] }) => ({ en: `the attached ${listed(names)}`, zh: `附件 ${listed(names)}` }),
  damaged: ({ names = [] }) => ({ en: `the damaged ${listed(names)}`, zh: `已损坏的 ${listed(names)}` }),
};

const sights: Record<Sight, Phrase> = {
  described: {
    en: 'This model cannot see, so it gets the vision model’s description.',
    zh: '此模型无法看图，只会收到视觉模型的描述。',
  },
  unseen: {
    en: 'The model does not see the picture. It takes a model that can see, or a vision model in settings.',
    zh: '模型看不到图片。需要使用能看图的模型，或在设置中指定视觉模型。',
  },
};

export const whyUnread = (code = ''): string => t(reasons[code as Unreadable] ?? reasons.kind);

export function gapsNote(gaps: Gap[] = []): string {
  const words = gaps.map((gap) => t(gapWords[gap.kind as ReadGap['kind']]?.(gap) ?? { en: gap.kind, zh: gap.kind }));
  return words.length ? t({ en: `Not read: ${words.join('; ')}.`, zh: `未读取：${words.join('；')}。` }) : '';
}

/** Scanned pages that the model is shown are no cause for a warning. */
export const fallsShort = ({ part, gaps, sight }: Lack = {}): boolean => Boolean(part || gaps || sight);

function scansNote(pages: number[]): Phrase {
  const which = ranges(pages);
  if (pages.length === 1) {
    return { en: `Scanned page ${which} goes as a picture.`, zh: `扫描页（第 ${which} 页）以图片形式发送。` };
  }
  return {
    en: `Scanned pages ${which} go as pictures: one with the message, and the others when the model asks.`,
    zh: `扫描页（第 ${which} 页）以图片形式发送：一页随消息发送，其余在模型需要时发送。`,
  };
}

/** A sentence for each shortfall, or nothing if the model gets the whole file as text. */
export function lackNote({ part, gaps, sight, scans }: Lack = {}): string {
  const start = {
    en: 'It is long: only its start goes with the message, and the model can read on.',
    zh: '内容较长：只有开头随消息发送，模型可以继续读取。',
  };
  return [part && t(start), gapsNote(gaps), scans && t(scansNote(scans)), sight && t(sights[sight])]
    .filter(Boolean)
    .join(' ');
}
