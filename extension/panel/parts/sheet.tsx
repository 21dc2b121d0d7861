import { ArrowLeft, type LucideIcon } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Phrase } from '../../generated/wire.gen.ts';
import { IconButton } from '../../ui/controls.tsx';
import { t } from '../../ui/i18n.ts';
import type { Chat } from '../state/chat.ts';
import { focusComposer } from './focus.ts';
import './sheet.css';

interface Props {
  chat: Chat;
  title: Phrase;
  children: ComponentChildren;
}

/** Covers the transcript and leaves the composer, so that a run can still be steered or stopped. */
export function Sheet({ chat, title, children }: Props): ComponentChildren {
  const element = useRef<HTMLElement>(null);
  useLayoutEffect(() => element.current?.focus(), []);
  const close = (): void => {
    if (chat.cover(undefined)) focusComposer();
  };
  return (
    <section
      ref={element}
      class="sheet"
      aria-label={t(title)}
      tabIndex={-1}
      onKeyDown={({ key }) => key === 'Escape' && close()}
    >
      <div class="sheet-head column">
        <IconButton icon={ArrowLeft} label={{ en: 'Back to the conversation', zh: '返回对话' }} onClick={close} />
        <h2>{t(title)}</h2>
      </div>
      {children}
    </section>
  );
}

/** Says what a sheet is for, while it has nothing to list. */
export function EmptySheet({ icon: Icon, text }: { icon: LucideIcon; text: Phrase }): ComponentChildren {
  return (
    <p class="sheet-empty">
      <Icon />
      {t(text)}
    </p>
  );
}
