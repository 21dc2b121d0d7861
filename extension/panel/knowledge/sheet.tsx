import { signal, useSignal } from '@preact/signals';
import { LibraryBig, Plus } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { CollectionName, KnowledgeFound, KnowledgeHit, KnowledgeList, Phrase } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { call, onDisconnect, onPush } from '../../ui/core.ts';
import { t } from '../../ui/i18n.ts';
import { useTask } from '../../ui/task.ts';
import { EmptySheet, Sheet } from '../parts/sheet.tsx';
import type { Chat } from '../state/chat.ts';
import { CollectionSection, NameForm } from './collection.tsx';
import './knowledge.css';

export const knowledgeLabel: Phrase = { en: 'Knowledge base', zh: '知识库' };

const changes = signal(0);
onPush(({ knowledgeChanged }) => knowledgeChanged && changes.value++);
// A new worker may finish before this page is back to hear of it.
onDisconnect(() => changes.value++);

function Passage({ hit: { name, chunk } }: { hit: KnowledgeHit }): ComponentChildren {
  const page = chunk.page && t({ en: `p. ${chunk.page}`, zh: `第 ${chunk.page} 页` });
  return (
    <li>
      <p class="hint">{[name, chunk.headings?.join(' › '), page].filter(Boolean).join(' · ')}</p>
      <p class="knowledge-passage">{chunk.text.replace(/^(#+ .*\n+)+/, '')}</p>
    </li>
  );
}

/** Shows what a question would be answered from. */
function TrySearch(): ComponentChildren {
  const searching = useTask<KnowledgeFound>();
  const found = searching.result.value;
  const label = t({ en: 'Try a question', zh: '输入问题试一试' });
  return (
    <>
      <input
        type="search"
        class="input"
        aria-label={label}
        placeholder={label}
        onInput={() => searching.reset()}
        onKeyDown={({ key, isComposing, currentTarget: { value } }) => {
          if (key !== 'Enter' || isComposing || !value.trim()) return;
          void searching.run(() => call('searchKnowledge', { text: value, limit: 0 }));
        }}
      />
      <Alert problem={searching.problem.value ?? found?.problem} linkSettings />
      {found?.hits.length === 0 && (
        <p class="hint" role="status">
          {t({ en: 'Nothing relevant was found.', zh: '没有找到相关内容。' })}
        </p>
      )}
      {Boolean(found?.hits.length) && (
        <ul class="knowledge-found" aria-label={t({ en: 'Passages found', zh: '找到的段落' })}>
          {found?.hits.map((hit) => (
            <Passage key={hit} hit={hit} />
          ))}
        </ul>
      )}
    </>
  );
}

export function KnowledgeSheet({ chat }: { chat: Chat }): ComponentChildren {
  const [list, begun, loading] = [useSignal<KnowledgeList>(), useSignal<CollectionName>(), useTask()];
  const listedAt = useRef(0);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the count says when to read again
  useEffect(() => {
    void loading.run(async () => {
      const askedAt = changes.value;
      const listed = await call('listKnowledge', {});
      // An earlier request may be answered later.
      if (askedAt >= listedAt.current) [listedAt.current, list.value] = [askedAt, listed];
    });
  }, [changes.value]);
  const toggle = (): void => {
    begun.value = begun.value ? undefined : { id: crypto.randomUUID(), name: '' };
  };
  const { collections, problem } = list.value ?? {};
  return (
    <Sheet chat={chat} title={knowledgeLabel}>
      <div class="sheet-body">
        <div class="column knowledge">
          {collections?.length === 0 && (
            <EmptySheet
              icon={LibraryBig}
              text={{
                en: 'Put PDFs, Word files, spreadsheets, notes and web pages in a collection. Answers then draw on them, and cite the passage. They are stored in this browser.',
                zh: '把 PDF、Word、表格、笔记和网页放入文档集，回答时就会参考并引用原文。它们保存在本浏览器中。',
              }}
            />
          )}
          {collections?.some(({ documents }) => documents.length > 0) && <TrySearch />}
          <Alert problem={loading.problem.value ?? problem} linkSettings />
          {begun.value ? (
            <NameForm item={begun.value} onClose={toggle} />
          ) : (
            <div class="knowledge-row">
              <button type="button" class="button small" onClick={toggle}>
                <Plus />
                {t({ en: 'New collection', zh: '新建文档集' })}
              </button>
              {problem && (
                <button
                  type="button"
                  class="button small"
                  onClick={() => loading.run(() => call('resumeIndexing', {}))}
                >
                  {t({ en: 'Try again', zh: '重试' })}
                </button>
              )}
            </div>
          )}
          {collections?.map((collection) => (
            <CollectionSection key={collection.id} collection={collection} />
          ))}
        </div>
      </div>
    </Sheet>
  );
}
