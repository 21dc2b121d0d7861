import { signal } from '@preact/signals';
import {
  AppWindow,
  Archive,
  Bookmark,
  BookOpenText,
  CalendarClock,
  ChartColumn,
  Download,
  Eye,
  FolderOpen,
  History,
  Inbox,
  Keyboard,
  Library,
  LibraryBig,
  ListTree,
  Pencil,
  Search,
  Settings,
  SquarePen,
  SquareSlash,
  Trash,
  Workflow,
  Wrench,
} from 'lucide-preact';
import { skillCreator } from '../../generated/wire.gen.ts';
import { t } from '../../ui/i18n.ts';
import { openSettings, settings } from '../../ui/settings.ts';
import { isSwitchedOn } from '../../ui/skills.ts';
import { promptsLabel, showPrompts } from '../composer/prompts.tsx';
import { shortcutsLabel, showShortcuts, showTools } from '../composer/shortcuts.tsx';
import { inboxLabel, showInbox } from '../inbox/button.tsx';
import { knowledgeLabel } from '../knowledge/sheet.tsx';
import { pageStarters } from '../knowledge/starters.ts';
import { exportChats } from '../library/export.tsx';
import { manageLabel, openReplaced, replacedLabel, shelve } from '../library/filing.ts';
import { stepLogLabel } from '../log/step-log.tsx';
import type { Command } from '../parts/command-group.tsx';
import { prototypesLabel } from '../prototypes/label.ts';
import { showPrototypes } from '../prototypes/show.ts';
import { schedulesLabel } from '../schedules/sheet.tsx';
import { bookmarksLabel, searchLabel } from '../search/search.tsx';
import { sendStarter, sendText } from '../state/actions.ts';
import type { Chat, SheetName } from '../state/chat.ts';
import { chatList, switchChat } from '../state/chats.ts';
import { showWorkflows, workflowsLabel } from '../state/workflow-screen.ts';
import { watchesLabel } from '../watches/sheet.tsx';
import { workspaceLabel } from '../workspace/sheet.tsx';

export const renaming = signal(false);

function skillCommands(chat: Chat): Command[] {
  if (!settings.value.skills.enabled || !isSwitchedOn({ name: skillCreator })) return [];
  const label = { en: 'Make a skill from this chat', zh: '把此对话做成技能' };
  return [{ label, icon: BookOpenText, run: () => sendText(chat, t(label), skillCreator) }];
}

/** What can be done from here, in groups. The menu and the palette both offer these. */
export function commandsFor(chat: Chat): Command[][] {
  const cover = (sheet: SheetName) => (): void => {
    chat.cover(sheet);
  };
  const rename = (): void => {
    renaming.value = true;
  };
  const chats = [chat.id];
  const own: Command[] = [
    { label: { en: 'Rename this chat', zh: '重命名此对话' }, icon: Pencil, run: rename },
    {
      label: { en: 'Export this chat as JSON', zh: '导出此对话为 JSON' },
      icon: Download,
      run: () => exportChats(chats),
    },
    ...skillCommands(chat),
    ...(chatList.value?.get(chat.id)?.replaced
      ? [{ label: replacedLabel, icon: History, run: () => openReplaced(chat.id) }]
      : []),
    { label: { en: 'Archive this chat', zh: '归档此对话' }, icon: Archive, run: () => shelve(chats, 'archived') },
    { label: { en: 'Delete this chat', zh: '删除此对话' }, icon: Trash, run: () => shelve(chats, 'deleted') },
    { label: stepLogLabel, icon: ListTree, run: cover('steps'), onScreen: true },
  ];
  return [
    [
      { label: { en: 'New chat', zh: '新对话' }, icon: SquarePen, run: () => switchChat(), onScreen: true },
      { label: searchLabel, icon: Search, chord: 'Shift+F', run: cover('search') },
      { label: bookmarksLabel, icon: Bookmark, run: cover('bookmarks') },
      { label: workspaceLabel, icon: FolderOpen, chord: 'Shift+E', run: cover('workspace') },
      { label: knowledgeLabel, icon: LibraryBig, run: cover('knowledge') },
      { label: workflowsLabel, icon: Workflow, run: () => showWorkflows() },
      { label: schedulesLabel, icon: CalendarClock, run: cover('schedules') },
      { label: watchesLabel, icon: Eye, run: cover('watches') },
      { label: inboxLabel, icon: Inbox, run: showInbox },
      { label: prototypesLabel, icon: AppWindow, run: () => showPrototypes() },
      { label: manageLabel, icon: Library, run: cover('library') },
    ],
    ...(chatList.value?.has(chat.id) ? [own] : []),
    [
      { label: promptsLabel, icon: SquareSlash, run: showPrompts, onScreen: true },
      {
        label: { en: 'Choose tools', zh: '选择工具' },
        icon: Wrench,
        chord: '.',
        run: () => showTools(chat),
        onScreen: true,
      },
      { label: shortcutsLabel, icon: Keyboard, chord: '/', run: showShortcuts },
      { label: { en: 'Usage', zh: '用量' }, icon: ChartColumn, run: cover('usage'), onScreen: true },
      { label: { en: 'Settings', zh: '设置' }, icon: Settings, run: openSettings },
      ...pageStarters.map(({ label, icon, starter }) => ({
        label,
        icon,
        run: () => sendStarter(chat, starter, label),
      })),
    ],
  ];
}
