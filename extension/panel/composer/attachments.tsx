import { Camera, Paperclip } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { IconButton, onSingleClick } from '../../ui/controls.tsx';
import { locks } from '../../ui/locks.ts';
import { focusComposer } from '../parts/focus.ts';
import type { Chat } from '../state/chat.ts';
import { draftOf } from '../state/draft.ts';
import { screenshot } from './screenshot.ts';

function attach(chat: Chat, files: Iterable<File>): void {
  const picked = [...files];
  void chat.request.run(() => draftOf(chat).attach(picked));
  focusComposer();
}

/** Attaches pasted files. Cells copied in a spreadsheet come with a picture of them, and are meant as text. */
export function pasteFiles(chat: Chat, event: ClipboardEvent): void {
  const { files = [], types = [] } = event.clipboardData ?? {};
  const isRichText = types.includes('text/html') && event.clipboardData?.getData('text/plain');
  if (files.length === 0 || isRichText) return;
  event.preventDefault();
  attach(chat, files);
}

/** Attaches files that are dropped anywhere on the panel, and marks the body while they are held over it. */
export function useDroppedFiles(chat: Chat): void {
  useLayoutEffect(() => {
    const listening = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      const follow = (event: DragEvent): void => {
        if (event.defaultPrevented || !event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        document.body.classList.toggle('dropping', type === 'dragover');
        if (type === 'drop') attach(chat, event.dataTransfer.files);
      };
      document.addEventListener(type, follow, { signal: listening.signal });
    }
    return () => listening.abort();
  }, [chat]);
}

export function AttachButtons({ chat }: { chat: Chat }): ComponentChildren {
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
          attach(chat, currentTarget.files ?? []);
          // Picking the same file again is a change too.
          currentTarget.value = '';
        }}
      />
      {/* Chrome captures a tab only for an extension that may use every site. */}
      {!locks.value.hosts && (
        <IconButton
          icon={Camera}
          label={{ en: 'Attach a screenshot', zh: '添加截图' }}
          onClick={onSingleClick(() => void chat.request.run(async () => attach(chat, [await screenshot()])))}
        />
      )}
    </>
  );
}
