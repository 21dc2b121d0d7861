import { useSignalEffect } from '@preact/signals';
import { X } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { Phrase } from '../../generated/wire.gen.ts';
import { IconButton, onSingleClick } from '../../ui/controls.tsx';
import { t } from '../../ui/i18n.ts';
import type { Chat } from '../state/chat.ts';
import { lastMove } from './filing.ts';

const shownMillis = 15_000;

function dismiss(): void {
  lastMove.value = undefined;
}

/** Says what was just done, if anything was, and offers to take it back. */
export function UndoNotice(props: {
  said?: Phrase;
  label?: Phrase;
  undo(): unknown;
  children?: ComponentChildren;
}): ComponentChildren {
  if (!props.said) return null;
  return (
    <div class="undo-bar" role="status">
      <span class="truncate">{t(props.said)}</span>
      <button type="button" class="button small" onClick={onSingleClick(props.undo)}>
        {t(props.label ?? { en: 'Undo', zh: '撤销' })}
      </button>
      {props.children}
    </div>
  );
}

export function UndoBar({ chat }: { chat: Chat }): ComponentChildren {
  const move = lastMove.value;
  useSignalEffect(() => {
    const timer = lastMove.value && setTimeout(dismiss, shownMillis);
    return () => clearTimeout(timer);
  });
  return (
    <UndoNotice said={move?.said} label={move?.label} undo={() => chat.request.run(() => move?.undo().then(dismiss))}>
      <IconButton class="small" icon={X} label={{ en: 'Dismiss', zh: '关闭提示' }} onClick={dismiss} />
    </UndoNotice>
  );
}
