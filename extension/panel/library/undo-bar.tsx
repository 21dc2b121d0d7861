import { useSignalEffect } from '@preact/signals';
import { X } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { IconButton } from '../../ui/controls.tsx';
import { t } from '../../ui/i18n.ts';
import type { Chat } from '../chat.ts';
import { lastMove } from './filing.ts';

const shownMillis = 15_000;

function dismiss(): void {
  lastMove.value = undefined;
}

export function UndoBar({ chat }: { chat: Chat }): ComponentChildren {
  const move = lastMove.value;
  useSignalEffect(() => {
    const timer = lastMove.value && setTimeout(dismiss, shownMillis);
    return () => clearTimeout(timer);
  });
  if (!move) return null;
  return (
    <div class="undo-bar" role="status">
      <span>{t(move.said)}</span>
      <button type="button" class="button small" onClick={() => chat.request.run(() => move.undo().then(dismiss))}>
        {t({ en: 'Undo', zh: '撤销' })}
      </button>
      <IconButton class="small" icon={X} label={{ en: 'Dismiss', zh: '关闭提示' }} onClick={dismiss} />
    </div>
  );
}
