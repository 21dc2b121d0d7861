import { ListChecks, type LucideIcon, Table, TextQuote } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { Phrase } from '../../generated/wire.gen.ts';
import { Logo } from '../../ui/controls.tsx';
import { t } from '../../ui/i18n.ts';
import { pageStarters } from '../knowledge/starters.ts';
import { focusComposer } from '../parts/focus.ts';
import { start, summarise, summariseLabel } from '../state/actions.ts';
import type { Chat } from '../state/chat.ts';

/** Each puts the start of a request in the composer, for the user to finish. */
const starters: Array<{ icon: LucideIcon; label: Phrase; opening: Phrase }> = [
  {
    icon: Table,
    label: { en: 'Collect data into a table', zh: '把数据整理成表格' },
    opening: { en: 'From this page, make a table of ', zh: '把此页面的以下内容整理成表格：' },
  },
  {
    icon: ListChecks,
    label: { en: 'Fill in a form', zh: '填写表单' },
    opening: { en: 'Fill in the form on this page with ', zh: '用以下信息填写此页面的表单：' },
  },
];

export function Welcome({ chat }: { chat: Chat }): ComponentChildren {
  const suggestion = (Icon: LucideIcon, label: Phrase, act: () => void): ComponentChildren => (
    <button
      key={label.en}
      type="button"
      class="button"
      onClick={() => {
        act();
        focusComposer();
      }}
    >
      <Icon />
      {t(label)}
    </button>
  );
  return (
    <div class="welcome">
      <div class="intro">
        <Logo size={44} />
        <h2>{t({ en: 'What shall we do?', zh: '今天想做点什么？' })}</h2>
        <p>
          {t({
            en: 'Ask about the page, or hand over a task and watch each step.',
            zh: '就当前页面提问，或交代一项任务，每一步都看得见。',
          })}
        </p>
      </div>
      {suggestion(TextQuote, summariseLabel, () => summarise(chat))}
      {pageStarters.map(({ icon, label, starter }) => suggestion(icon, label, () => start(chat, starter, label)))}
      {starters.map(({ icon, label, opening }) =>
        suggestion(icon, label, () => {
          chat.text.value = t(opening) + chat.text.value;
        }),
      )}
    </div>
  );
}
