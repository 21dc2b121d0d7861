import { useComputed } from '@preact/signals';
import {
  Bookmark,
  BookmarkCheck,
  BookmarkX,
  Ellipsis,
  FileCode,
  FileImage,
  FileText,
  FileType,
  GitFork,
  type LucideIcon,
  Pencil,
  Quote,
  RefreshCw,
  Volume2,
  VolumeX,
  Workflow,
} from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Item, Phrase } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { IconButton, Spinner } from '../../ui/controls.tsx';
import { CopyButton } from '../../ui/copy-button.tsx';
import { call } from '../../ui/core.ts';
import { Popover } from '../../ui/popover.tsx';
import { useTask } from '../../ui/task.ts';
import type { Format } from '../export/index.ts';
import type { Command } from '../parts/command-group.tsx';
import { Group } from '../parts/command-group.tsx';
import { quote } from '../parts/insert.ts';
import type { Chat } from '../state/chat.ts';
import { chatList } from '../state/chats.ts';
import { draftWorkflow } from '../state/workflow-screen.ts';
import { fork, hasSteps, isBookmarked, nodesOf, proseOf, redo, sourceOf, toggleBookmark } from './message-actions.ts';
import { endReading, readAloud, reading } from './read-aloud.ts';
import './action-bar.css';

const command = (icon: LucideIcon, label: Phrase, run: () => unknown): Command => ({ icon, label, run });

const removeBookmark = { en: 'Remove the bookmark', zh: '取消书签' };
const saveAsWorkflow = { en: 'Save as workflow', zh: '保存为工作流' };

function rareActions(chat: Chat, item: Item, speak: () => void): Command[] {
  const exportAs = (format: Format) => async (): Promise<void> => {
    const { exportMessage } = await import('../export/index.ts');
    const title = chatList.value?.get(chat.id)?.title || 'Outrigger';
    const { texts, item: safe = item } = await call('withoutPasswords', { chat: chat.id, texts: [title], item });
    await exportMessage(format, { title: texts.join(), source: sourceOf(safe), nodes: nodesOf(safe) });
  };
  const toggle = (): Promise<void> => toggleBookmark(chat, item);
  return [
    command(Quote, { en: 'Quote', zh: '引用' }, () => quote(chat, sourceOf(item))),
    command(Volume2, { en: 'Read aloud', zh: '朗读' }, speak),
    isBookmarked(chat, item)
      ? command(BookmarkX, removeBookmark, toggle)
      : command(Bookmark, { en: 'Bookmark', zh: '添加书签' }, toggle),
    command(GitFork, { en: 'Fork from here', zh: '从此处分叉' }, () => fork(chat, item)),
    command(FileType, { en: 'Export as Word', zh: '导出为 Word' }, exportAs('docx')),
    // Chrome prints to a file only through the debugger, which a least-privilege build lacks.
    ...(chrome.debugger ? [command(FileText, { en: 'Export as PDF', zh: '导出为 PDF' }, exportAs('pdf'))] : []),
    command(FileImage, { en: 'Export as an image', zh: '导出为图片' }, exportAs('png')),
    command(FileCode, { en: 'Export as Markdown', zh: '导出为 Markdown' }, exportAs('md')),
  ];
}

export function ActionBar({ chat, item, onEdit }: { chat: Chat; item: Item; onEdit?(): void }): ComponentChildren {
  const [task, speech] = [useTask(), useTask()];
  const key = `${chat.id}/${item.id}`;
  const bookmarked = useComputed(() => isBookmarked(chat, item)).value;
  const isRead = useComputed(() => reading.value === key).value;
  const isLatestAnswer = useComputed(() => {
    const latest = chat.items.under().findLast((entry) => entry.peek().user ?? entry.peek().reply);
    return Boolean(item.reply) && !chat.active.value && latest?.peek().id === item.id;
  }).value;
  const followsSteps = useComputed(() => Boolean(item.reply?.final) && hasSteps(chat, item)).value;
  // The button that ends a reading goes with the message.
  useEffect(() => () => reading.peek() === key && endReading(), [key]);
  const speak = (): void => void speech.run(() => readAloud(key, proseOf(item)));
  const button = ({ icon, label, run }: Command, look = ''): ComponentChildren => (
    <IconButton class={`small ${look}`} icon={icon} label={label} onClick={() => task.busy.value || task.run(run)} />
  );
  return (
    <div class="action-bar" aria-live="off">
      <CopyButton label={{ en: 'Copy', zh: '复制' }} text={() => sourceOf(item)} />
      {onEdit && !chat.active.value && button(command(Pencil, { en: 'Edit', zh: '编辑' }, onEdit))}
      {isLatestAnswer && button(command(RefreshCw, { en: 'Regenerate', zh: '重新生成' }, () => redo(chat, item)))}
      {followsSteps && button(command(Workflow, saveAsWorkflow, () => draftWorkflow(chat, item.seq)))}
      <Popover
        place={item.user ? 'above end' : 'above start'}
        trigger={(opens) => (
          <IconButton {...opens} class="small" icon={Ellipsis} label={{ en: 'More actions', zh: '更多操作' }} />
        )}
      >
        {(close) => <Group task={task} commands={rareActions(chat, item, speak)} close={close} />}
      </Popover>
      {bookmarked &&
        button(
          command(BookmarkCheck, removeBookmark, () => toggleBookmark(chat, item)),
          'on',
        )}
      {isRead && button(command(VolumeX, { en: 'End the reading', zh: '结束朗读' }, endReading), 'on')}
      {task.busy.value && <Spinner />}
      <Alert problem={task.problem.value ?? speech.problem.value} />
    </div>
  );
}
