import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect } from 'preact/hooks';
import type { Phrase } from '../../generated/wire.gen.ts';
import { t } from '../../ui/i18n.ts';
import { refreshSkills } from '../../ui/skills.ts';
import { noteWriting } from '../../ui/writing.ts';
import { focusComposer, messageBox } from '../parts/focus.ts';
import { sendComposed } from '../state/actions.ts';
import type { Chat } from '../state/chat.ts';
import { draftOf } from '../state/draft.ts';
import { recalled } from '../state/recall.ts';
import { listServers } from '../state/servers.ts';
import { pasteFiles } from './attachments.tsx';
import { groupsFor, listId, type Suggestion, Suggestions, triggerIn } from './suggestions.tsx';

const steps: Record<string, 1 | -1> = { ArrowUp: -1, ArrowDown: 1 };

function invitation(chat: Chat): Phrase {
  const question = chat.items.get(chat.soleQuestion.value ?? '')?.question?.question;
  if (question?.research) return { en: 'Redirect the research…', zh: '调整研究方向…' };
  if (question) return { en: 'Answer the question…', zh: '回答上面的问题…' };
  if (chat.active.value) return { en: 'Add to the task…', zh: '补充任务要求…' };
  if (draftOf(chat).research.value) return { en: 'What to research…  @ adds tabs', zh: '要研究什么…  @ 添加标签页' };
  return { en: 'Ask, or give a task…  @ tabs  / prompts', zh: '提问，或交代任务…  @ 标签页  / 提示词' };
}

export function MessageBox({ chat }: { chat: Chat }): ComponentChildren {
  useLayoutEffect(focusComposer, []);
  /** Where the user last typed. Anything but typing closes the suggestions. */
  const caret = useSignal(0);
  const position = useSignal(0);
  const trigger = triggerIn(chat.text.value, caret.value) ?? '';
  const mentioning = trigger.startsWith('@');
  useLayoutEffect(() => void (mentioning && listServers()), [mentioning]);
  const wantsSkills = trigger.startsWith('/');
  useEffect(() => void (wantsSkills && refreshSkills()), [wantsSkills]);
  const groups = trigger ? groupsFor(chat, trigger) : [];
  const suggestions = groups.flatMap((group) => group.suggestions);
  const active = suggestions.at(position.value % suggestions.length);

  const dismiss = (): void => {
    caret.value = 0;
  };
  const pick = ({ text = '', act }: Suggestion): void => {
    const box = messageBox.current as HTMLTextAreaElement;
    box.setRangeText(text, caret.value - trigger.length, caret.value, 'end');
    chat.text.value = box.value;
    dismiss();
    act?.();
  };
  /** These two report whether they used the key. */
  const steerSuggestions = (key: string, shown: Suggestion): boolean => {
    if (key === 'Enter' || key === 'Tab') pick(shown);
    else if (key === 'Escape') dismiss();
    else if (steps[key]) position.value += steps[key];
    else return false;
    return true;
  };
  const sendOrRecall = (key: string, { value, selectionStart }: HTMLTextAreaElement): boolean => {
    const recalls = steps[key] && selectionStart === value.length;
    const earlier = recalls ? recalled(value, key === 'ArrowUp' ? 1 : -1) : undefined;
    if (key === 'Enter') sendComposed(chat);
    else if (earlier !== undefined) chat.text.value = earlier;
    else return false;
    dismiss();
    return true;
  };

  return (
    <>
      <textarea
        ref={messageBox}
        aria-label={t({ en: 'Message', zh: '消息' })}
        aria-autocomplete="list"
        aria-controls={active && listId}
        aria-activedescendant={active?.id}
        placeholder={t(invitation(chat))}
        value={chat.text.value}
        onInput={({ currentTarget }) => {
          chat.text.value = currentTarget.value;
          caret.value = currentTarget.selectionStart;
          position.value = 0;
          noteWriting(currentTarget);
        }}
        onKeyDown={(event) => {
          const { key, currentTarget } = event;
          // While an input method is composing, Enter and the arrows pick a candidate.
          if (event.shiftKey || event.altKey || event.isComposing) return;
          if (active ? steerSuggestions(key, active) : sendOrRecall(key, currentTarget)) event.preventDefault();
        }}
        onKeyUp={({ currentTarget }) => currentTarget.selectionStart !== caret.value && dismiss()}
        onPointerDown={dismiss}
        onBlur={dismiss}
        onPaste={(event) => pasteFiles(chat, event)}
      />
      {active && <Suggestions groups={groups} active={active} pick={pick} />}
    </>
  );
}
