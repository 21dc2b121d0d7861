import type { ComponentChildren } from 'preact';
import type { Answer, Phrase } from '../../generated/wire.gen.ts';
import { now } from '../../ui/clock.ts';
import { t } from '../../ui/i18n.ts';
import { answer } from '../state/actions.ts';
import type { Chat } from '../state/chat.ts';
import { focusComposer } from './focus.ts';

/** What an approval's card and a question's have in common. */
export interface Asking {
  chat: Chat;
  id: string;
  askedAt: number;
}

export function giveAnswer({ chat, id }: Asking, choice: Answer, text?: string): void {
  void chat.request.run(() => answer(chat, { approval: id, answer: choice, text }));
  focusComposer();
}

interface Props {
  from: number;
  until: number;
  wording(seconds: number): Phrase;
}

export function Countdown({ from, until, wording }: Props): ComponentChildren {
  const left = Math.max(0, until - now());
  return (
    <span class="countdown" role="timer" aria-live="off" style={`--left: ${left / (until - from)}`}>
      {t(wording(Math.ceil(left / 1000)))}
    </span>
  );
}
