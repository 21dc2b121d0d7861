import { signal, useSignal } from '@preact/signals';
import { Eye, Plus } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import type { NewWatch, Phrase, Watch } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { call, onPush } from '../../ui/core.ts';
import { t } from '../../ui/i18n.ts';
import { useTask } from '../../ui/task.ts';
import { EmptySheet, Sheet } from '../parts/sheet.tsx';
import type { Chat } from '../state/chat.ts';
import { WatchForm } from './form.tsx';
import { WatchRow } from './row.tsx';
import './watches.css';

export const watchesLabel: Phrase = { en: 'Watches', zh: '页面监视' };

const changes = signal(0);
onPush(({ watchesChanged }) => {
  if (watchesChanged) changes.value++;
});

function WatchList({ open }: { open(edited?: NewWatch): void }): ComponentChildren {
  const loading = useTask();
  const watches = useSignal<Watch[]>();
  const adding = useRef<HTMLButtonElement>(null);
  const focus = (): void => adding.current?.focus();
  useLayoutEffect(focus, []);
  const load = async (): Promise<void> => {
    watches.value = (await call('listWatches', {})).list;
  };
  // biome-ignore lint/correctness/useExhaustiveDependencies: the count says when to read again
  useEffect(() => void loading.run(load), [changes.value]);
  const purpose = {
    en: 'A watch checks a page in the background, and tells you when it really changes. It needs no model.',
    zh: '页面监视会在后台检查页面，并在内容确有变化时提醒你，无需模型。',
  };
  return (
    <>
      <div class="workflow-actions">
        <button ref={adding} type="button" class="button small" onClick={() => open()}>
          <Plus />
          {t({ en: 'Watch a page', zh: '监视页面' })}
        </button>
      </div>
      <Alert problem={loading.problem.value} />
      {watches.value?.length === 0 && <EmptySheet icon={Eye} text={purpose} />}
      <ul class="workflow-list schedule-list">
        {watches.value?.map((each) => (
          <WatchRow key={each.given.id} watch={each} edit={() => open(each.given)} removed={focus} />
        ))}
      </ul>
    </>
  );
}

export function WatchesSheet({ chat }: { chat: Chat }): ComponentChildren {
  const form = useSignal<{ edited?: NewWatch }>();
  const show = (shown?: { edited?: NewWatch }): void => {
    form.value = shown;
  };
  return (
    <Sheet chat={chat} title={watchesLabel}>
      <div class="sheet-body">
        <div class="column workflows">
          {form.value ? (
            <WatchForm {...form.value} close={() => show()} />
          ) : (
            <WatchList open={(edited) => show({ edited })} />
          )}
        </div>
      </div>
    </Sheet>
  );
}
