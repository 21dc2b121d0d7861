import { Inbox } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { Phrase } from '../../generated/wire.gen.ts';
import { t } from '../../ui/i18n.ts';
import { openChat } from '../state/chats.ts';
import { inboxCount, parkedCount } from '../state/inbox.ts';
import { withoutModel } from '../state/workflow-screen.ts';
import './inbox.css';

export const inboxLabel: Phrase = { en: 'Inbox', zh: '收件箱' };

export function showInbox(): void {
  withoutModel.value = true;
  openChat.value.cover('inbox');
}

/** Shows only while something waits or is unread. The menu always leads there. */
export function InboxButton(): ComponentChildren {
  const count = inboxCount.value;
  if (count === 0) return null;
  const label = t({ en: `Inbox: ${count} new`, zh: `收件箱：${count} 条新消息` });
  return (
    <button
      type="button"
      class="button small inbox-button"
      data-waits={parkedCount.value > 0}
      aria-label={label}
      title={label}
      onClick={showInbox}
    >
      <Inbox />
      {count}
    </button>
  );
}
