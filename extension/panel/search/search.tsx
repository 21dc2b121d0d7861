import { useSignal } from '@preact/signals';
import { History } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import type { Phrase } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { type Choice, Choices } from '../../ui/controls.tsx';
import { formatNumber } from '../../ui/format.ts';
import { t } from '../../ui/i18n.ts';
import { Sheet } from '../parts/sheet.tsx';
import type { Chat } from '../state/chat.ts';
import { BookmarkHits, Hits } from './hits.tsx';
import { endSearch, hits, recent, remember, search, searching } from './searcher.ts';
import './search.css';

export const searchLabel: Phrase = { en: 'Search', zh: '搜索' };
export const bookmarksLabel: Phrase = { en: 'Bookmarks', zh: '书签' };

const scopes: Choice<'all' | 'own'>[] = [
  { value: 'all', label: { en: 'Every chat', zh: '所有对话' } },
  { value: 'own', label: { en: 'This chat', zh: '当前对话' } },
];

function tally(total: number, bookmarks: boolean): Phrase {
  const [all, shown] = [formatNumber(total), formatNumber(hits.value.length)];
  if (total > hits.value.length)
    return {
      en: `The first ${shown} of ${all}. Add a word with & to narrow it.`,
      zh: `共 ${all} 条，显示前 ${shown} 条。可用 & 加词缩小范围。`,
    };
  if (total > 0) return { en: `${all} found`, zh: `找到 ${all} 条` };
  return bookmarks
    ? { en: 'No bookmarks found. Add one from a message’s menu.', zh: '没有找到书签。可在消息的菜单中添加。' }
    : { en: 'Nothing found', zh: '没有找到' };
}

function Recent({ onPick }: { onPick(query: string): void }): ComponentChildren {
  return (
    <div class="hits">
      <p class="hint">
        {t({
          en: 'Join words with & for all of them, or | for any. Inside "quotes" both are ordinary text.',
          zh: '用 & 表示同时包含，用 | 表示包含任一。引号内的 & 和 | 是普通文字。',
        })}
      </p>
      {recent.value.map((query) => (
        <button key={query} type="button" onClick={() => onPick(query)}>
          <History />
          <span class="truncate">{query}</span>
        </button>
      ))}
    </div>
  );
}

export function SearchSheet({ chat, bookmarks }: { chat: Chat; bookmarks: boolean }): ComponentChildren {
  const query = useSignal('');
  const scope = useSignal<'all' | 'own'>('all');
  const input = useRef<HTMLInputElement>(null);
  const [text, onlyChat] = [query.value, scope.value === 'own'];
  const asked = bookmarks || text.trim() !== '';
  const Found = bookmarks ? BookmarkHits : Hits;
  const total = searching.result.value?.total;
  const setQuery = (value: string): void => {
    query.value = value;
    input.current?.focus();
  };
  useLayoutEffect(() => input.current?.focus(), []);
  useLayoutEffect(() => endSearch, []);
  useEffect(() => search({ query: text, chat: chat.id, onlyChat, bookmarks }), [text, onlyChat, bookmarks, chat]);
  return (
    <Sheet chat={chat} title={bookmarks ? bookmarksLabel : searchLabel}>
      <div class="sheet-tools column">
        <input
          ref={input}
          type="search"
          class="input"
          aria-label={t(searchLabel)}
          placeholder={t(searchLabel)}
          value={text}
          onInput={({ currentTarget }) => setQuery(currentTarget.value)}
          onKeyDown={({ key, isComposing }) => key === 'Enter' && !isComposing && remember(text)}
        />
        <Choices
          look="segments"
          label={{ en: 'Where', zh: '范围' }}
          choices={scopes}
          value={scope.value}
          onChange={(value) => {
            scope.value = value;
          }}
        />
        <Alert problem={searching.problem.value} />
        <p class="hint search-tally" role="status">
          {asked && total !== undefined && t(tally(total, bookmarks))}
        </p>
      </div>
      <div class="sheet-body">
        <div class="column">{asked ? <Found onPick={() => remember(text)} /> : <Recent onPick={setQuery} />}</div>
      </div>
    </Sheet>
  );
}
