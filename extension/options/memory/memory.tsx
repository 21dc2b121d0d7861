import { signal, useSignal } from '@preact/signals';
import { Archive, ArchiveRestore, Lightbulb, ScrollText } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Memory, Problem, Settings } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { Choices, IconButton, ShowMore } from '../../ui/controls.tsx';
import { call, onPush } from '../../ui/core.ts';
import { formatMoment } from '../../ui/format.ts';
import { t } from '../../ui/i18n.ts';
import { aboutMemory, wordingOf } from '../../ui/memory-labels.ts';
import { asProblem } from '../../ui/problem.ts';
import { intendedSettings } from '../../ui/settings.ts';
import { NumberSetting, SwitchSetting } from '../parts/rows.tsx';
import { SavedList } from '../parts/saved-list.tsx';
import { MemoryActions } from './actions.tsx';
import { MemoryEditor, type NamedMemory } from './editor.tsx';
import { announce, announceDisplaced } from './outcome.tsx';

const rowsAtFirst = 10;
const rowsAtATime = 100;

const entries = signal<Memory[]>([]);
const problem = signal<Problem>();

function report(error: unknown): void {
  problem.value = asProblem(error);
}

function refresh(): void {
  call('listMemory', {}).then((list) => {
    entries.value = list.entries;
    problem.value = undefined;
  }, report);
}

onPush(({ memoryChanged }) => memoryChanged && refresh());

function named(memory: Memory): NamedMemory {
  const wording = wordingOf(memory);
  return { ...memory, name: wording.length > 300 ? `${wording.slice(0, 300)}…` : wording };
}

function blank(): NamedMemory {
  return named({
    id: `m${crypto.randomUUID().slice(0, 8)}`,
    type: 'fact',
    category: 'preference',
    content: '',
    importance: 5,
  });
}

function summary(memory: Memory): { icon: ComponentChildren; detail: string } {
  const merged = memory.mergedInto && t({ en: 'Duplicate', zh: '重复' });
  const detail = [aboutMemory(memory), merged, memory.updatedAt && formatMoment(memory.updatedAt)].filter(Boolean);
  return { icon: memory.type === 'fact' ? <Lightbulb /> : <ScrollText />, detail: detail.join(' · ') };
}

function archiveButton(memory: NamedMemory): ComponentChildren {
  const { name, archived } = memory;
  return (
    <IconButton
      icon={archived ? ArchiveRestore : Archive}
      label={archived ? { en: `Restore ${name}`, zh: `恢复 ${name}` } : { en: `Archive ${name}`, zh: `归档 ${name}` }}
      onClick={() =>
        call('saveMemory', { ...memory, archived: !archived })
          .then(archived ? announceDisplaced : undefined)
          .catch(report)
      }
    />
  );
}

function Memories(): ComponentChildren {
  const [shelf, typed, rows] = [useSignal<'use' | 'archive'>('use'), useSignal(''), useSignal(rowsAtFirst)];
  useEffect(refresh, []);
  const words = typed.value.toLowerCase().split(/\s+/);
  const matching = entries.value.filter((memory) => {
    const text = `${wordingOf(memory)} ${aboutMemory(memory)}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
  const { use = [], archive = [] } = Object.groupBy(matching, ({ archived }) => (archived ? 'archive' : 'use'));
  const listed = shelf.value === 'use' ? use : archive;
  return (
    <>
      <div class="stacked">
        {entries.value.length > 0 ? (
          <div class="button-row">
            <Choices
              look="segments"
              label={{ en: 'Memories to show', zh: '显示的记忆' }}
              choices={[
                { value: 'use', label: { en: `In use (${use.length})`, zh: `使用中（${use.length}）` } },
                { value: 'archive', label: { en: `Archive (${archive.length})`, zh: `归档（${archive.length}）` } },
              ]}
              value={shelf.value}
              onChange={(chosen) => {
                shelf.value = chosen;
              }}
            />
            <input
              type="search"
              class="input"
              aria-label={t({ en: 'Search memory', zh: '搜索记忆' })}
              placeholder={t({ en: 'Search memory', zh: '搜索记忆' })}
              value={typed.value}
              onInput={({ currentTarget }) => {
                typed.value = currentTarget.value;
              }}
            />
          </div>
        ) : (
          <p class="hint">
            {t({ en: 'Nothing yet. In a chat, say “Remember that…”.', zh: '还没有记忆。可以在对话中说“记住……”。' })}
          </p>
        )}
        <Alert problem={problem.value} />
      </div>
      <SavedList
        items={listed.slice(0, rows.value).map(named)}
        Editor={MemoryEditor}
        summary={summary}
        controls={archiveButton}
        consequence={() => ({ en: 'It will be deleted, not archived.', zh: '它将被删除，而不是归档。' })}
        remove={async ({ id, name }) =>
          announce({ en: `Removed “${name}”.`, zh: `已删除“${name}”。` }, await call('deleteMemory', { id }))
        }
      >
        {(begin) => (
          <div class="stacked">
            <ShowMore rows={rows} total={listed.length} step={rowsAtATime} />
            <MemoryActions onNew={() => begin(blank())} />
          </div>
        )}
      </SavedList>
    </>
  );
}

const changing =
  <Key extends keyof Settings['memory']>(key: Key) =>
  (value: Settings['memory'][Key], { memory }: Settings): Partial<Settings> => ({
    memory: { ...memory, [key]: value },
  });

export function MemorySettings(): ComponentChildren {
  const { inNewChats, maxFacts, maxSummaries } = intendedSettings.value.memory;
  return (
    <>
      <Memories />
      <SwitchSetting
        label={{ en: 'Give facts to new chats', zh: '把事实提供给新对话' }}
        hint={{ en: 'The most important ones, up to about 300 tokens.', zh: '只提供最重要的，约 300 token 以内。' }}
        checked={inNewChats}
        change={changing('inNewChats')}
      />
      <NumberSetting
        label={{ en: 'Facts in use', zh: '使用中的事实上限' }}
        unit={{ en: 'at most', zh: '条' }}
        hint={{
          en: 'Past a limit, duplicates merge and the least useful go to the archive.',
          zh: '超过上限后，重复的会合并，最不常用的会归档。',
        }}
        value={maxFacts}
        change={changing('maxFacts')}
      />
      <NumberSetting
        label={{ en: 'Summaries in use', zh: '使用中的摘要上限' }}
        unit={{ en: 'at most', zh: '条' }}
        hint={{ en: 'The model sees a summary only when it recalls it.', zh: '模型只有在回忆时才会看到摘要。' }}
        value={maxSummaries}
        change={changing('maxSummaries')}
      />
    </>
  );
}
