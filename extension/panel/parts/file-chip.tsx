import { BookOpenText, File as FileIcon, Image as ImageIcon, TriangleAlert } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { Lack, StepItem, StoredFile, UserItem } from '../../generated/wire.gen.ts';
import { showDialog } from '../../ui/dialog.tsx';
import { formatBytes } from '../../ui/format.ts';
import { t } from '../../ui/i18n.ts';
import type { Chat } from '../state/chat.ts';
import { fallsShort, lackNote, whyUnread } from './lacks.ts';
import './file-chip.css';

export function SkillChip({ name, children }: { name: string; children?: ComponentChildren }): ComponentChildren {
  return (
    <li>
      <BookOpenText />
      <span class="truncate">{name}</span>
      <span class="file-size">{t({ en: 'skill', zh: '技能' })}</span>
      {children}
    </li>
  );
}

interface NameProps {
  name: string;
  file?: StoredFile;
  lack?: Lack;
  /** What the model was told, once the file is sent. */
  told?: string;
}

/** Opens what the model sees, once there is something. */
export function FileName({ name, file, lack, told }: NameProps): ComponentChildren {
  if (!file?.textId && !file?.pictureId) {
    return (
      <span class="truncate" title={name}>
        {name}
      </span>
    );
  }
  const label = t({ en: `What the model sees of ${name}`, zh: `模型看到的 ${name}` });
  const open = async (): Promise<void> => showDialog(await (await import('./seen.tsx')).seenOf(file, lack, told));
  return (
    <button type="button" class="file-name truncate" aria-label={label} title={label} onClick={open}>
      {name}
    </button>
  );
}

function SentFile({ file, step }: { file: StoredFile; step?: StepItem }): ComponentChildren {
  const { name, size, textId, pictureId, unreadable, gaps } = file;
  const lack = step?.lack ?? { gaps };
  const notRead = t({ en: 'Not read: ', zh: '未读取：' });
  const notes = [
    !textId && !pictureId && (unreadable ? notRead + whyUnread(unreadable) : t({ en: 'Not read.', zh: '未读取。' })),
    step?.outcome &&
      step.outcome !== 'ok' &&
      notRead + t({ en: 'it did not go with the message.', zh: '它没有随消息发送。' }),
  ];
  const note = notes.find(Boolean) || lackNote(lack);
  const warns = notes.some(Boolean) || fallsShort(lack);
  const Icon = warns ? TriangleAlert : pictureId ? ImageIcon : FileIcon;
  return (
    <li class={note ? 'with-note' : undefined} data-lacking={warns ? '' : undefined}>
      <Icon />
      <FileName name={name} file={file} lack={lack} told={step?.result} />
      <span class="file-size">{formatBytes(size)}</span>
      {note && <p>{note}</p>}
    </li>
  );
}

/** The files of a message that was sent, and its skill. */
export function FileChips({ chat, user }: { chat: Chat; user: UserItem }): ComponentChildren {
  const { attachments = [], reads = {}, skill } = user;
  if (attachments.length === 0 && !skill) return null;
  // The list is followed, as a queued message's steps come later.
  const stepOf = ({ id }: StoredFile): StepItem | undefined =>
    chat.items.under().find((item) => item.peek().id === reads[id])?.value.step;
  return (
    <ul class="file-chips">
      {skill && <SkillChip name={skill} />}
      {attachments.map((file) => (
        <SentFile key={file.id} file={file} step={stepOf(file)} />
      ))}
    </ul>
  );
}
