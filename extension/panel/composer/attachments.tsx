import { Paperclip } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';
import { IconButton } from '../../ui/controls.tsx';
import { formatBytes } from '../../ui/format.ts';
import { badInput } from '../../ui/problem.ts';
import type { Chat } from '../chat.ts';
import { FileChips } from '../file-chip.tsx';
import { focusComposer } from './focus.ts';

const maxFileBytes = 50 * 1024 ** 2;
const maxFiles = 20;

/** Adds the files that fit, and refuses the rest by name. They are stored when the message is sent. */
function attach(chat: Chat, picked: File[]): void {
  const fitting = [...chat.files.value, ...picked.filter(({ size }) => size <= maxFileBytes)];
  chat.files.value = fitting.slice(0, maxFiles);
  const tooLarge = picked.filter(({ size }) => size > maxFileBytes).map(({ name }) => name);
  if (tooLarge.length > 0) {
    const limit = formatBytes(maxFileBytes);
    throw badInput({
      en: `Not attached: ${tooLarge.join(', ')}. A file can be at most ${limit}; choose a smaller one.`,
      zh: `未添加：${tooLarge.join('、')}。单个文件不能超过 ${limit}，请选择较小的文件。`,
    });
  }
  if (fitting.length > maxFiles) {
    throw badInput({
      en: `Only the first ${maxFiles} files were attached. Send the rest with another message.`,
      zh: `只添加了前 ${maxFiles} 个文件，其余请随下一条消息发送。`,
    });
  }
}

export function AttachButton({ chat }: { chat: Chat }): ComponentChildren {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <IconButton
        icon={Paperclip}
        label={{ en: 'Attach files', zh: '添加文件' }}
        onClick={() => picker.current?.click()}
      />
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          void chat.request.run(() => attach(chat, [...(currentTarget.files ?? [])]));
          // Picking the same file again is a change too.
          currentTarget.value = '';
          focusComposer();
        }}
      />
    </>
  );
}

export function AttachedFiles({ chat }: { chat: Chat }): ComponentChildren {
  return (
    <FileChips
      files={chat.files.value}
      onRemove={(removed) => {
        chat.files.value = chat.files.value.filter((file) => file !== removed);
        focusComposer();
      }}
    />
  );
}
