import { signal } from '@preact/signals';
import { X } from 'lucide-preact';
import type { ComponentChildren, KeyboardEventHandler } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Phrase } from '../generated/wire.gen.ts';
import { IconButton } from './controls.tsx';
import { t } from './i18n.ts';
import { mayClose, noteTyping } from './unsaved-text.ts';
import './dialog.css';

const shown = signal<ComponentChildren>();
let element: HTMLDialogElement | null = null;

/** Shows a Dialog, in place of any other. */
export function showDialog(dialog: ComponentChildren): void {
  shown.value = dialog;
}

export function closeDialog(): void {
  element?.close();
  showDialog(undefined);
  // After a click in the dialog, Chrome gives a text box its focus back but not its caret.
  const focused = document.activeElement as HTMLElement | null;
  focused?.blur();
  focused?.focus();
}

export function DialogHost(): ComponentChildren {
  useLayoutEffect(() => () => showDialog(undefined), []);
  return shown.value;
}

interface Props {
  title: Phrase;
  class?: string;
  /** Takes the place of the title and the Close button. */
  head?: ComponentChildren;
  /** It holds nothing that could be lost, so a click outside closes it. */
  light?: boolean;
  onKeyDown?: KeyboardEventHandler<HTMLDialogElement>;
  children: ComponentChildren;
}

/** A native modal: Escape closes it, and focus returns to where it was. */
export function Dialog({ title, class: variant = '', head, light, onKeyDown, children }: Props): ComponentChildren {
  const own = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    element = own.current;
    element?.showModal();
    element?.querySelector<HTMLElement>('[type=search]')?.focus();
  }, []);
  return (
    <dialog
      ref={own}
      class={`modal ${variant}`}
      aria-label={t(title)}
      onCancel={closeDialog}
      onInput={noteTyping}
      onKeyDown={(event) => {
        onKeyDown?.(event);
        // Chrome lets a page refuse the cancel event only once in a row.
        const closes = event.key === 'Escape' && !event.isComposing && !event.defaultPrevented;
        if (closes && !mayClose(own.current)) event.preventDefault();
      }}
      onClick={({ target }) => light && target === own.current && closeDialog()}
    >
      {head ?? (
        <div class="modal-head">
          <h2>{t(title)}</h2>
          <IconButton
            icon={X}
            label={{ en: 'Close', zh: '关闭' }}
            onClick={() => mayClose(own.current) && closeDialog()}
          />
        </div>
      )}
      {children}
    </dialog>
  );
}
