import { Bell, CalendarX, Check, CircleCheck, CircleQuestionMark, CircleX, type LucideIcon, X } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { EntryKind, InboxEntry } from '../../generated/wire.gen.ts';
import { IconButton, onSingleClick } from '../../ui/controls.tsx';
import { call } from '../../ui/core.ts';
import { t } from '../../ui/i18n.ts';
import { formatTime } from '../parts/timing.ts';
import { chatList, openChat, switchChat } from '../state/chats.ts';
import { clearEntries } from './clearing.ts';

const icons: Record<EntryKind, LucideIcon> = {
  done: CircleCheck,
  unconfirmed: CircleQuestionMark,
  failed: CircleX,
  missed: CalendarX,
  alert: Bell,
};

export function OpenChatButton({ id, name, then }: { id: string; name: string; then?(): void }): ComponentChildren {
  const open = (): void => {
    then?.();
    openChat.value.sheet.value = undefined;
    switchChat(id);
  };
  const label = t({ en: 'Open chat', zh: '打开对话' });
  return (
    <button type="button" class="button small" aria-label={`${label}: ${name}`} onClick={open}>
      {label}
    </button>
  );
}

export function Entry({
  entry,
  act,
}: {
  entry: InboxEntry;
  act(work: () => Promise<unknown>): void;
}): ComponentChildren {
  const { id, at, kind, message, values = [], chat, schedule, watch, read } = entry;
  const [Icon, title, ids] = [icons[kind], t(entry.title), [id]];
  const markRead = (): void => act(() => call('markRead', { ids }));
  const runNow = async (scheduled: string): Promise<void> => {
    await call('runSchedule', { id: scheduled, chat: crypto.randomUUID() });
    await call('clearEntries', { ids });
  };
  return (
    <li class="inbox-entry" data-kind={kind} data-read={Boolean(read)}>
      <h3>
        <Icon />
        {title}
      </h3>
      <p class="inbox-message">{t(message)}</p>
      {values.length > 0 && (
        <dl class="named-values">
          {values.map(({ name, value }) => (
            <div key={name.en}>
              <dt>{t(name)}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      )}
      <div class="workflow-actions">
        <span class="hint">
          {[!read && t({ en: 'Unread', zh: '未读' }), formatTime(at)].filter(Boolean).join(' · ')}
        </span>
        {!read && (
          <IconButton
            class="small"
            icon={Check}
            label={{ en: `Mark as read: ${title}`, zh: `标为已读：${title}` }}
            onClick={markRead}
          />
        )}
        <IconButton
          class="small"
          icon={X}
          label={{ en: `Clear: ${title}`, zh: `清除：${title}` }}
          onClick={onSingleClick(() => act(() => clearEntries([entry])))}
        />
        {watch && (
          <button
            type="button"
            class="button small"
            onClick={() => {
              markRead();
              openChat.value.sheet.value = 'watches';
            }}
          >
            {t({ en: 'Show watches', zh: '查看监视' })}
          </button>
        )}
        {schedule && (
          <button
            type="button"
            class="button small"
            aria-label={t({ en: `Run now: ${title}`, zh: `立即运行：${title}` })}
            onClick={onSingleClick(() => act(() => runNow(schedule)))}
          >
            {t({ en: 'Run now', zh: '立即运行' })}
          </button>
        )}
        {chat && chatList.value?.has(chat) && <OpenChatButton id={chat} name={title} then={markRead} />}
      </div>
    </li>
  );
}
