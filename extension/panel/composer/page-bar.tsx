import { TextQuote } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { onSingleClick } from '../../ui/controls.tsx';
import { t } from '../../ui/i18n.ts';
import { summarise, summariseLabel } from '../state/actions.ts';
import type { Chat } from '../state/chat.ts';
import { currentTab, isWebPage } from '../state/current-tab.ts';
import { PageChip } from './page-chip.tsx';
import { SummaryLengthMenu } from './summary-length.tsx';
import { TakeOverButton } from './take-over.tsx';

function PageAction({ chat }: { chat: Chat }): ComponentChildren {
  if (chat.active.value) return chat.status.value !== 'paused' && <TakeOverButton chat={chat} />;
  return (
    <div class="page-actions">
      {!chat.empty.value && (
        <button
          type="button"
          class="button quiet"
          aria-label={t(summariseLabel)}
          onClick={onSingleClick(() => summarise(chat))}
        >
          <TextQuote />
          {t({ en: 'Summarise', zh: '总结' })}
        </button>
      )}
      <SummaryLengthMenu chat={chat} />
    </div>
  );
}

/** The page that a message will be about. A run can be taken over with no page here, as it may open its own. */
export function PageBar({ chat }: { chat: Chat }): ComponentChildren {
  const tab = currentTab.value;
  const url = isWebPage(tab) ? tab?.url : undefined;
  if (!url && !chat.active.value) return null;
  return (
    <div class="page-bar">
      {url ? (
        <PageChip key={chat.id} chat={chat} url={url} title={tab?.title || url} />
      ) : (
        <span class="page-chip">{t({ en: 'No web page in view', zh: '当前不是网页' })}</span>
      )}
      <PageAction chat={chat} />
    </div>
  );
}
