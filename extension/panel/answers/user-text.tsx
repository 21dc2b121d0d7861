import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Item } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { t } from '../../ui/i18n.ts';
import { useTask } from '../../ui/task.ts';
import { focusComposer } from '../parts/focus.ts';
import type { Chat } from '../state/chat.ts';
import { ActionBar } from './action-bar.tsx';
import { redo, sourceOf } from './message-actions.ts';

function Editor({ chat, item, close }: { chat: Chat; item: Item; close(): void }): ComponentChildren {
  const box = useRef<HTMLTextAreaElement>(null);
  const text = useSignal(sourceOf(item));
  const asking = useTask();
  useLayoutEffect(() => box.current?.focus(), []);
  const ready = !asking.busy.value && (text.value.trim() !== '' || Boolean(item.user?.attachments?.length));
  const ask = (): void => {
    if (ready) void asking.run(() => redo(chat, item, text.value.trim()).then(close));
  };
  return (
    <div class="message-editor">
      <textarea
        ref={box}
        class="input"
        aria-label={t({ en: 'Edited text', zh: '修改后的文字' })}
        value={text.value}
        onInput={(event) => {
          text.value = event.currentTarget.value;
        }}
        onKeyDown={(event) => {
          if (event.isComposing || event.shiftKey || !['Enter', 'Escape'].includes(event.key)) return;
          event.preventDefault();
          event.stopPropagation();
          if (event.key === 'Enter') ask();
          else close();
        }}
      />
      <p class="hint">
        {t({
          en: 'What follows is replaced, with its bookmarks; the menu can open it again as a copy. Changes made on pages are not undone.',
          zh: '其后的内容及其书签将被替换，可从菜单以副本形式重新打开。已在页面上做出的更改不会撤销。',
        })}
      </p>
      <Alert problem={asking.problem.value} linkSettings />
      <div>
        <button type="button" class="button small" onClick={close}>
          {t({ en: 'Cancel', zh: '取消' })}
        </button>
        <button type="button" class="button small primary" disabled={!ready} onClick={ask}>
          {t({ en: 'Ask again', zh: '重新提问' })}
        </button>
      </div>
    </div>
  );
}

/** The text of a message of the user's, with its actions. */
export function UserText({ chat, item }: { chat: Chat; item: Item }): ComponentChildren {
  const editing = useSignal(false);
  const edit = (): void => {
    editing.value = true;
  };
  const close = (): void => {
    editing.value = false;
    focusComposer();
  };
  if (editing.value) return <Editor chat={chat} item={item} close={close} />;
  return (
    <>
      {item.user?.text && <p>{item.user.text}</p>}
      {!item.group && <ActionBar chat={chat} item={item} onEdit={edit} />}
    </>
  );
}
