import { useSignal, useSignalEffect } from '@preact/signals';
import { Blocks, FileText, PenLine, TriangleAlert, X } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { Lack } from '../../generated/wire.gen.ts';
import { IconButton } from '../../ui/controls.tsx';
import { call } from '../../ui/core.ts';
import { showDialog } from '../../ui/dialog.tsx';
import { formatBytes } from '../../ui/format.ts';
import { t } from '../../ui/i18n.ts';
import { settings } from '../../ui/settings.ts';
import { EncodingSelect } from '../parts/encoding-select.tsx';
import { FileName, SkillChip } from '../parts/file-chip.tsx';
import { focusComposer } from '../parts/focus.ts';
import { fallsShort, lackNote, whyUnread } from '../parts/lacks.ts';
import { StoredImage } from '../parts/stored-image.tsx';
import type { Attachment } from '../state/attachment.ts';
import type { Chat } from '../state/chat.ts';
import { draftOf } from '../state/draft.ts';
import { faviconOf, type OpenTab, openTabs } from '../state/open-tabs.ts';
import '../parts/file-chip.css';
import './chips.css';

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

/** What the core would leave out of each file if the draft were sent now. */
function useLacks(chat: Chat): Record<string, Lack> {
  const lacks = useSignal<Record<string, Lack>>({});
  useSignalEffect(() => {
    const { files, tabs } = draftOf(chat);
    const attachments = files.value.flatMap(({ prepared }) => prepared.value?.file ?? []);
    // The core's answer depends on the model.
    void [chat.options.saved.value, settings.value];
    if (attachments.length === 0) return undefined;
    let latest = true;
    call('previewFiles', { chat: chat.id, id: '', text: '', tabs: tabs.value.map(({ id }) => id), attachments }).then(
      (answer) => {
        if (latest) lacks.value = answer.lacks;
      },
      () => undefined,
    );
    return () => {
      latest = false;
    };
  });
  return lacks.value;
}

function FileChip({ chat, attachment, lacks }: Props & { lacks: Record<string, Lack> }): ComponentChildren {
  const { name, size } = attachment;
  const { file, unreadable, encoding, gaps } = attachment.prepared.value ?? {};
  const lack = lacks[file?.id ?? ''] ?? { gaps };
  const note = unreadable
    ? t({ en: 'Will not be read: ', zh: '不会被读取：' }) + whyUnread(unreadable)
    : lackNote(lack);
  const warns = unreadable || fallsShort(lack);
  const Icon = warns ? TriangleAlert : FileText;
  const readAgain = (chosen: string): void => {
    void chat.request.run(async () => draftOf(chat).replace(attachment, await attachment.original(), chosen));
    focusComposer();
  };
  return (
    <li class={note || encoding ? 'with-note' : undefined} data-lacking={warns ? '' : undefined}>
      {file?.pictureId ? <StoredImage id={file.pictureId} class="thumbnail" alt="" /> : <Icon />}
      <FileName name={name} file={file} lack={lack} />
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
      {note && <p role="status">{note}</p>}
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
  const lacks = useLacks(chat);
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
        <FileChip key={attachment} chat={chat} attachment={attachment} lacks={lacks} />
      ))}
    </ul>
  );
}
