import { ArrowUp, Square } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { Phrase } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { IconButton } from '../../ui/controls.tsx';
import { t } from '../../ui/i18n.ts';
import { canSend, onSingleClick, sendComposed, steer } from '../actions.ts';
import type { Chat } from '../chat.ts';
import { AttachButton, AttachedFiles } from './attachments.tsx';
import { focusComposer, messageBox } from './focus.ts';
import { ModeMenu } from './mode-menu.tsx';
import { PageBar } from './page-bar.tsx';
import { ResumeCard } from './resume-card.tsx';
import { HandBackCard } from './take-over.tsx';
import { UsageMeter } from './usage-meter.tsx';
import './composer.css';

function invitation(chat: Chat): Phrase {
  if (chat.soleQuestion.value) return { en: 'Answer the question…', zh: '回答上面的问题…' };
  if (chat.active.value) return { en: 'Add to the task…', zh: '补充任务要求…' };
  return { en: 'Ask, or give a task…', zh: '提问，或交代一项任务…' };
}

function MessageBox({ chat }: { chat: Chat }): ComponentChildren {
  useLayoutEffect(focusComposer, []);
  return (
    <textarea
      ref={messageBox}
      aria-label={t({ en: 'Message', zh: '消息' })}
      placeholder={t(invitation(chat))}
      value={chat.text.value}
      onInput={(event) => {
        chat.text.value = event.currentTarget.value;
      }}
      onKeyDown={(event) => {
        // While an input method is composing, Enter picks a candidate.
        if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
        event.preventDefault();
        sendComposed(chat);
      }}
    />
  );
}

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
  return (
    <div class="dock column">
      {chat.resumable.value && <ResumeCard chat={chat} />}
      {chat.status.value === 'paused' && <HandBackCard chat={chat} />}
      <Alert problem={chat.request.problem.value} linkSettings />
      <div class="composer">
        <PageBar chat={chat} />
        <AttachedFiles chat={chat} />
        <MessageBox chat={chat} />
        <div class="composer-tools">
          <AttachButton chat={chat} />
          <ModeMenu chat={chat} />
          <span class="composer-gap" />
          <UsageMeter chat={chat} />
          <SendAndStop chat={chat} />
        </div>
      </div>
    </div>
  );
}
