import { MousePointer2, Play } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { onSingleClick } from '../../ui/controls.tsx';
import { t } from '../../ui/i18n.ts';
import { focusComposer } from '../parts/focus.ts';
import { steer } from '../state/actions.ts';
import type { Chat } from '../state/chat.ts';

function onPress(chat: Chat, method: 'takeOver' | 'handBack'): (event: MouseEvent) => void {
  return onSingleClick(() => {
    steer(chat, method);
    focusComposer();
  });
}

export function TakeOverButton({ chat }: { chat: Chat }): ComponentChildren {
  return (
    <button
      type="button"
      class="button quiet"
      title={t({ en: 'Pause the task to use the page yourself', zh: '暂停任务，自己操作页面' })}
      onClick={onPress(chat, 'takeOver')}
    >
      <MousePointer2 />
      {t({ en: 'Take over', zh: '接管' })}
    </button>
  );
}

export function HandBackCard({ chat }: { chat: Chat }): ComponentChildren {
  return (
    <div class="resume-card hand-back">
      <p role="status">{t({ en: 'The task is paused while you use the page.', zh: '已暂停，由你操作页面。' })}</p>
      <button type="button" class="button primary" onClick={onPress(chat, 'handBack')}>
        <Play />
        {t({ en: 'Hand back', zh: '交还' })}
      </button>
    </div>
  );
}
