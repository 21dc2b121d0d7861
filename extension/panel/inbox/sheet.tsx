import { useSignal } from '@preact/signals';
import { Inbox as InboxIcon } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Inbox, Item } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { onSingleClick } from '../../ui/controls.tsx';
import { call } from '../../ui/core.ts';
import { t } from '../../ui/i18n.ts';
import { useTask } from '../../ui/task.ts';
import { EmptySheet, Sheet } from '../parts/sheet.tsx';
import { formatTime } from '../parts/timing.ts';
import type { Chat } from '../state/chat.ts';
import { visit } from '../state/chats.ts';
import { inboxNews, parkedCount } from '../state/inbox.ts';
import { inboxLabel } from './button.tsx';
import { clearEntries } from './clearing.ts';
import { Entry, OpenChatButton } from './entry.tsx';
import '../workflows/workflows.css';

interface Props {
  chat: Chat;
  /** Draws an approval or a question as its own chat does. */
  Asked(props: { chat: Chat; item: Item }): ComponentChildren;
}

export function InboxSheet({ chat, Asked }: Props): ComponentChildren {
  const [loading, acting] = [useTask(), useTask()];
  const inbox = useSignal<Inbox>();
  const body = useRef<HTMLDivElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: these say when to read again
  useEffect(() => {
    let isLatest = true;
    void loading.run(async () => {
      const listed = await call('listInbox', {});
      if (isLatest) inbox.value = listed;
    });
    return () => {
      isLatest = false;
    };
  }, [inboxNews.value, parkedCount.value]);
  // The button that was pressed is about to go.
  const act = (work: () => Promise<unknown>): void => {
    body.current?.closest<HTMLElement>('.sheet')?.focus();
    void acting.run(work);
  };
  const { parked = [], entries = [] } = inbox.value ?? {};
  const unread = entries.filter((each) => !each.read).map(({ id }) => id);
  const read = entries.filter((each) => each.read);
  return (
    <Sheet chat={chat} title={inboxLabel}>
      <div ref={body} class="sheet-body">
        <div class="column workflows inbox">
          <Alert problem={acting.problem.value ?? loading.problem.value} />
          {parked.map(({ chat: id, name, items }) => (
            <section key={id} class="inbox-parked" aria-label={name}>
              <h3>{t({ en: `“${name}” is waiting for you`, zh: `“${name}”正在等你回应` })}</h3>
              {items.map((item) => (
                <Asked key={item.id} chat={visit(id)} item={item} />
              ))}
              <Alert problem={visit(id).request.problem.value} />
              <div class="workflow-actions">
                <span class="hint">{formatTime(items[0]?.at ?? 0)}</span>
                <button
                  type="button"
                  class="button small"
                  aria-label={t({ en: `Stop this run: ${name}`, zh: `停止此次运行：${name}` })}
                  onClick={onSingleClick(() => act(() => call('stop', { chat: id })))}
                >
                  {t({ en: 'Stop this run', zh: '停止此次运行' })}
                </button>
                <OpenChatButton id={id} name={name} />
              </div>
            </section>
          ))}
          {entries.length > 0 && (
            <div class="workflow-actions">
              <button
                type="button"
                class="button small"
                disabled={!unread.length}
                onClick={() => act(() => call('markRead', { ids: unread }))}
              >
                {t({ en: 'Mark all as read', zh: '全部标为已读' })}
              </button>
              <button
                type="button"
                class="button small"
                disabled={!read.length}
                onClick={() => act(() => clearEntries(read))}
              >
                {t({ en: 'Clear the read ones', zh: '清除已读' })}
              </button>
            </div>
          )}
          {inbox.value && parked.length + entries.length === 0 && (
            <EmptySheet
              icon={InboxIcon}
              text={{
                en: 'Schedules and watches report here, and a scheduled run that needs you waits here.',
                zh: '定时任务和页面监视的结果会显示在这里；需要你回应的定时运行也会在这里等待。',
              }}
            />
          )}
          <ul class="workflow-list">
            {entries.map((entry) => (
              <Entry key={entry.id} entry={entry} act={act} />
            ))}
          </ul>
        </div>
      </div>
    </Sheet>
  );
}
