import { signal } from '@preact/signals';
import { X } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { IconButton } from '../../ui/controls.tsx';
import { call } from '../../ui/core.ts';
import { t } from '../../ui/i18n.ts';
import { saveExport } from '../../ui/transfer.tsx';
import { chatList } from '../state/chats.ts';

const shownMillis = 15_000;
const exported = signal<string[]>();
let timer: ReturnType<typeof setTimeout> | undefined;

function dismiss(): void {
  exported.value = undefined;
}

export async function exportChats(chats: string[]): Promise<void> {
  await saveExport(call('exportChats', { chats }));
  exported.value = chats;
  clearTimeout(timer);
  timer = setTimeout(dismiss, shownMillis);
}

/** Says what the file that was just exported holds, and what it does not. */
export function ExportNotice(): ComponentChildren {
  const chats = exported.value;
  if (!chats) return null;
  const archived = chats.filter((id) => chatList.value?.get(id)?.shelf === 'archived').length;
  const said = {
    en: `Chats exported: ${chats.length}${archived ? `, of them archived: ${archived}` : ''}. The file holds no attachments or screenshots; Backup, in settings, does.`,
    zh: `已导出 ${chats.length} 个对话${archived ? `，其中 ${archived} 个已归档` : ''}。文件不含附件和截图，如有需要请使用设置中的“备份”。`,
  };
  return (
    <div class="undo-bar" role="status">
      <span>{t(said)}</span>
      <IconButton class="small" icon={X} label={{ en: 'Dismiss', zh: '关闭提示' }} onClick={dismiss} />
    </div>
  );
}
