import { ArrowUp, Square } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { Alert } from '../../ui/alert.tsx';
import { IconButton, onSingleClick } from '../../ui/controls.tsx';
import { DialogHost } from '../../ui/dialog.tsx';
import { t } from '../../ui/i18n.ts';
import { focusComposer } from '../parts/focus.ts';
import { ResearchToggle } from '../research/toggle.tsx';
import { canSend, sendComposed, steer } from '../state/actions.ts';
import type { Chat } from '../state/chat.ts';
import { draftOf } from '../state/draft.ts';
import { AttachButtons, useDroppedFiles } from './attachments.tsx';
import { Chips } from './chips.tsx';
import { MessageBox } from './message-box.tsx';
import { ModeMenu } from './mode-menu.tsx';
import { PageBar } from './page-bar.tsx';
import { QuickActions } from './quick-actions.tsx';
import { ResumeCard } from './resume-card.tsx';
import { HandBackCard } from './take-over.tsx';
import { UsageMeter } from './usage-meter.tsx';
import './composer.css';

function SendAndStop({ chat }: { chat: Chat }): ComponentChildren {
  const press = (act: (chat: Chat) => void) =>
    onSingleClick(() => {
      act(chat);
      focusComposer();
    });
  const [active, written] = [chat.active.value, canSend(chat)];
  // A message sent during a run joins it.
  return (
    <>
      {(written || !active) && (
        <IconButton
          class="primary"
          icon={ArrowUp}
          label={{ en: 'Send', zh: '发送' }}
          disabled={!written}
          onClick={press(sendComposed)}
        />
      )}
      {active && (
        <IconButton
          class="primary stop"
          icon={Square}
          label={{ en: 'Stop', zh: '停止' }}
          onClick={press(() => steer(chat, 'stop'))}
        />
      )}
    </>
  );
}

export function Composer({ chat }: { chat: Chat }): ComponentChildren {
  useDroppedFiles(chat);
  return (
    <div class="dock column">
      <QuickActions chat={chat} />
      <DialogHost />
      {chat.resumable.value && <ResumeCard chat={chat} />}
      {chat.status.value === 'paused' && <HandBackCard chat={chat} />}
      <Alert problem={chat.request.problem.value} linkSettings />
      {draftOf(chat).waiting.value && (
        <p class="hint" role="status">
          {t({ en: 'It will be sent once the files are read.', zh: '文件读取完毕后将自动发送。' })}
        </p>
      )}
      <div class="composer">
        <PageBar chat={chat} />
        <Chips chat={chat} />
        <MessageBox chat={chat} />
        <div class="composer-tools">
          <AttachButtons chat={chat} />
          <ResearchToggle chat={chat} />
          <ModeMenu chat={chat} />
          <span class="composer-gap" />
          <UsageMeter chat={chat} />
          <SendAndStop chat={chat} />
        </div>
      </div>
    </div>
  );
}
