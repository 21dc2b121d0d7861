import { Telescope } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { t } from '../../ui/i18n.ts';
import { focusComposer } from '../parts/focus.ts';
import type { Chat } from '../state/chat.ts';
import { draftOf } from '../state/draft.ts';
import './research.css';

export const researchLabel = { en: 'Deep research', zh: '深度研究' };

function toggleResearch(chat: Chat): void {
  const { research } = draftOf(chat);
  research.value = !research.value;
  focusComposer();
}

/** Makes the next message a question to research. During a run, a message joins that run instead. */
export function ResearchToggle({ chat }: { chat: Chat }): ComponentChildren {
  if (chat.active.value) return null;
  return (
    <button
      type="button"
      class="icon-button research-toggle"
      aria-label={t(researchLabel)}
      title={t(researchLabel)}
      aria-pressed={draftOf(chat).research.value}
      onClick={() => toggleResearch(chat)}
    >
      <Telescope />
    </button>
  );
}
