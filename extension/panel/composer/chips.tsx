import { Blocks, FileText, PenLine, TriangleAlert, X } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { Unreadable } from '../../documents/reading.ts';
import type { Phrase } from '../../generated/wire.gen.ts';
import { IconButton } from '../../ui/controls.tsx';
import { showDialog } from '../../ui/dialog.tsx';
import { formatBytes } from '../../ui/format.ts';
import { t } from '../../ui/i18n.ts';
import { EncodingSelect } from '../parts/encoding-select.tsx';
import { SkillChip } from '../parts/file-chip.tsx';
import { focusComposer } from '../parts/focus.ts';
import { StoredImage } from '../parts/stored-image.tsx';
import type { Attachment } from '../state/attachment.ts';
import type { Chat } from '../state/chat.ts';
import { draftOf } from '../state/draft.ts';
import { faviconOf, type OpenTab, openTabs } from '../state/open-tabs.ts';
import '../parts/file-chip.css';
import './chips.css';

const reasons: Record<Unreadable, Phrase> = {
  locked: { en: 'it has a password. Attach an unlocked copy.', zh: '文件有密码。请添加未加密的副本。' },
  scan: {
    en: 'it is a scan with no text. Attach its pages as images.',
    zh: '这是没有文字的扫描件。请以图片形式添加。',
  },
  damaged: { en: 'it is damaged, or not what its name says.', zh: '文件已损坏，或与扩展名不符。' },
  long: { en: 'it is too long. Split it into parts.', zh: '内容过长。请拆分后添加。' },
  empty: { en: 'it is empty.', zh: '文件是空的。' },
  encoding: { en: 'it is not UTF-8. Choose how it was saved.', zh: '它不是 UTF-8 编码。请选择文件的编码。' },
  old: { en: 'it is in an old format of Word. Save it as .docx.', zh: '这是旧版 Word 格式。请另存为 .docx。' },
  kind: { en: 'this kind of file can only be uploaded to a page.', zh: '此类文件只能上传到网页。' },
};

interface Props {
  chat: Chat;
  attachment: Attachment;
}

function Remove({ name, remove }: { name: string; remove(): void }): ComponentChildren {
  return (
    <IconButton
      class="small"
      icon={X}
      label={{ en: `Remove ${name}`, zh: `移除 ${name}` }}
      onClick={() => {
        remove();
        focusComposer();
      }}
    />
  );
}

async function annotate({ chat, attachment }: Props): Promise<void> {
  const [{ editorFor }, original] = await Promise.all([import('./annotate/editor.tsx'), attachment.original()]);
  showDialog(await editorFor(original, (annotated) => draftOf(chat).replace(attachment, annotated)));
}

function FileChip({ chat, attachment }: Props): ComponentChildren {
  const { name, size } = attachment;
  const { file, unreadable, encoding } = attachment.prepared.value ?? {};
  const Icon = unreadable ? TriangleAlert : FileText;
  const readAgain = (chosen: string): void => {
    void chat.request.run(async () => draftOf(chat).replace(attachment, await attachment.original(), chosen));
    focusComposer();
  };
  return (
    <li class={unreadable || encoding ? 'with-note' : undefined} data-unread={unreadable}>
      {file?.pictureId ? <StoredImage id={file.pictureId} class="thumbnail" alt="" /> : <Icon />}
      <span class="truncate" title={name}>
        {name}
      </span>
      <span class="file-size">{formatBytes(size)}</span>
      {!file && (
        <progress aria-label={t({ en: `Reading ${name}`, zh: `正在读取 ${name}` })} value={attachment.progress.value} />
      )}
      {file?.pictureId && (
        <IconButton
          class="small"
          icon={PenLine}
          label={{ en: `Annotate ${name}`, zh: `标注 ${name}` }}
          onClick={() => chat.request.run(() => annotate({ chat, attachment }))}
        />
      )}
      <Remove name={name} remove={() => draftOf(chat).remove(attachment)} />
      {unreadable && (
        <p role="status">{t({ en: 'Will not be read: ', zh: '不会被读取：' }) + t(reasons[unreadable])}</p>
      )}
      {(unreadable === 'encoding' || encoding) && <EncodingSelect name={name} value={encoding} onChange={readAgain} />}
    </li>
  );
}

/** It shows the tab as it is now, which is what will be read. */
function TabChip({ chat, tab }: { chat: Chat; tab: OpenTab }): ComponentChildren {
  const live = openTabs.value.find(({ id }) => id === tab.id);
  const { url, title } = live ?? tab;
  return (
    <li>
      <img src={faviconOf(url)} alt="" width={14} height={14} />
      <span class="truncate" title={url}>
        {title}
      </span>
      {!live && <span class="file-size">{t({ en: 'closed', zh: '已关闭' })}</span>}
      <Remove name={title} remove={() => draftOf(chat).toggleTab(tab)} />
    </li>
  );
}

/** The skill, tabs, servers and files that will go with the message. */
export function Chips({ chat }: { chat: Chat }): ComponentChildren {
  const { files, tabs, servers, skill } = draftOf(chat);
  if (files.value.length + tabs.value.length + servers.value.length === 0 && !skill.value) return null;
  return (
    <ul class="file-chips attached" aria-label={t({ en: 'Attached', zh: '附件' })}>
      {skill.value && (
        <SkillChip name={skill.value}>
          <Remove name={skill.value} remove={() => draftOf(chat).toggleSkill(skill.value)} />
        </SkillChip>
      )}
      {tabs.value.map((tab) => (
        <TabChip key={tab.id} chat={chat} tab={tab} />
      ))}
      {servers.value.map((server) => (
        <li key={server.id}>
          <Blocks />
          <span class="truncate">{server.name}</span>
          <Remove name={server.name} remove={() => draftOf(chat).toggleServer(server)} />
        </li>
      ))}
      {files.value.map((attachment) => (
        <FileChip key={attachment} chat={chat} attachment={attachment} />
      ))}
    </ul>
  );
}
