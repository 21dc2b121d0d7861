import { TextQuote } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { t } from '../../ui/i18n.ts';
import { summarise, summariseLabel } from '../actions.ts';
import type { Chat } from '../chat.ts';
import { currentTab, isWebPage } from '../current-tab.ts';

/** The page that a message will be about. */
export function PageBar({ chat }: { chat: Chat }): ComponentChildren {
  const tab = currentTab.value;
  if (!tab?.url || !isWebPage(tab)) return null;
  return (
    <div class="page-bar">
      <img
        src={`/_favicon/?size=32&pageUrl=${encodeURIComponent(tab.url)}`}
        alt={t({ en: 'Current page', zh: '当前页面' })}
        width={14}
        height={14}
      />
      <span class="truncate" title={tab.url}>
        {tab.title || tab.url}
      </span>
      {chat.items.value.length > 0 && (
        <button
          type="button"
          class="button quiet"
          aria-label={t(summariseLabel)}
          disabled={chat.active.value}
          onClick={() => summarise(chat)}
        >
          <TextQuote />
          {t({ en: 'Summarise', zh: '总结' })}
        </button>
      )}
    </div>
  );
}
