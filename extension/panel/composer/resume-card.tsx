import { Play } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { t } from '../../ui/i18n.ts';
import { focusComposer } from '../parts/focus.ts';
import { resume } from '../state/actions.ts';
import type { Chat } from '../state/chat.ts';

export function ResumeCard({ chat }: { chat: Chat }): ComponentChildren {
  const instruction = chat.resumeWith;
  // Only these sheets are about the task. The others need the room.
  if (![undefined, 'steps', 'batch'].includes(chat.sheet.value)) return null;
  return (
    <form
      class="resume-card"
      onSubmit={(event) => {
        event.preventDefault();
        resume(chat, instruction.value);
        instruction.value = '';
        focusComposer();
      }}
    >
      <p>{t({ en: 'This task is unfinished. Carry on?', zh: '任务尚未完成。要从中断处继续吗？' })}</p>
      <input
        class="input"
        aria-label={t({ en: 'Extra instruction (optional)', zh: '补充说明（选填）' })}
        placeholder={t({ en: 'Extra instruction', zh: '补充说明（选填）' })}
        value={instruction.value}
        onInput={(event) => {
          instruction.value = event.currentTarget.value;
        }}
      />
      <button type="submit" class="button primary">
        <Play />
        {t({ en: 'Resume', zh: '继续' })}
      </button>
    </form>
  );
}
