import type { ComponentChildren } from 'preact';
import { Logo } from '../../ui/controls.tsx';
import { t } from '../../ui/i18n.ts';
import { focusComposer } from '../parts/focus.ts';
import type { Chat } from '../state/chat.ts';
import { offersFor } from './offers.ts';
import { usePageTraits } from './page-traits.ts';

export function Welcome({ chat }: { chat: Chat }): ComponentChildren {
  const offers = offersFor(usePageTraits());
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
      <div class="offers">
        {offers.map(({ icon: Icon, label, take }) => (
          <button
            key={label.en}
            type="button"
            class="button"
            onClick={() => {
              take(chat);
              focusComposer();
            }}
          >
            <Icon />
            {t(label)}
          </button>
        ))}
      </div>
    </div>
  );
}
