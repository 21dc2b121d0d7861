import {
  Clapperboard,
  FileSpreadsheet,
  Globe,
  ListChecks,
  type LucideIcon,
  MousePointerClick,
  Table,
  TextQuote,
} from 'lucide-preact';
import type { Phrase } from '../../generated/wire.gen.ts';
import type { PageTraits } from '../../page/traits.ts';
import { t } from '../../ui/i18n.ts';
import { digestStarter } from '../knowledge/starters.ts';
import { askOfPage, start, summarise, summariseLabel } from '../state/actions.ts';
import type { Chat } from '../state/chat.ts';

export interface Offer {
  icon: LucideIcon;
  label: Phrase;
  take(chat: Chat): void;
}

/** It puts the start of a request in the composer, for the user to finish. */
function opening(icon: LucideIcon, label: Phrase, words: Phrase): Offer {
  return {
    icon,
    label,
    take(chat) {
      chat.text.value = t(words) + chat.text.value;
    },
  };
}

const exportTable: Offer = {
  icon: FileSpreadsheet,
  label: { en: 'Export this table', zh: '导出此表格' },
  take: (chat) =>
    askOfPage(chat, {
      en: 'Export the table on this page to an Excel file, with all its rows.',
      zh: '把此页面的表格导出为 Excel 文件，包含所有行。',
    }),
};
const collect = opening(
  Table,
  { en: 'Collect data into a table', zh: '把数据整理成表格' },
  { en: 'From this page, make a table of ', zh: '把此页面的以下内容整理成表格：' },
);
const fillForm = opening(
  ListChecks,
  { en: 'Fill in this form', zh: '填写此表单' },
  { en: 'Fill in the form on this page with ', zh: '用以下信息填写此页面的表单：' },
);
const withoutPage = [
  opening(Globe, { en: 'Look something up', zh: '上网查资料' }, { en: 'Search the web for ', zh: '上网搜索：' }),
  opening(MousePointerClick, { en: 'Do a task on a site', zh: '去网站上办件事' }, { en: 'Go to ', zh: '打开网站 ' }),
];

function summaryOf({ video, article, long }: PageTraits): Offer {
  const summary = (icon: LucideIcon, label: Phrase): Offer => ({ icon, label, take: (chat) => summarise(chat, label) });
  // An article may have a clip in it, but the page of a video has little prose.
  if (long) return { ...digestStarter, take: (chat) => start(chat, digestStarter.starter, digestStarter.label) };
  if (article) return summary(TextQuote, { en: 'Summarise this article', zh: '总结这篇文章' });
  if (video) return summary(Clapperboard, { en: 'Summarise this video', zh: '总结此视频' });
  return summary(TextQuote, summariseLabel);
}

/** Each kind of offer keeps its place, so that nothing else moves under the pointer when the traits arrive. */
export function offersFor(traits: PageTraits | undefined): Offer[] {
  if (!traits) return withoutPage;
  return [summaryOf(traits), traits.table ? exportTable : collect, ...(traits.form ? [fillForm] : [])];
}
