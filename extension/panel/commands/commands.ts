import { signal } from '@preact/signals';
import {
  Archive,
  Bookmark,
  ChartColumn,
  Download,
  Library,
  ListTree,
  type LucideIcon,
  Pencil,
  Search,
  Settings,
  SquarePen,
  Trash,
} from 'lucide-preact';
import type { Phrase } from '../../generated/wire.gen.ts';
import { call } from '../../ui/core.ts';
import { openSettings } from '../../ui/settings.ts';
import { saveExport } from '../../ui/transfer.tsx';
import type { Chat, SheetName } from '../chat.ts';
import { chatList, showChat } from '../chats.ts';
import { shelve } from '../library/filing.ts';
import { stepLogLabel } from '../log/step-log.tsx';
import { bookmarksLabel, searchLabel } from '../search/search.tsx';

export interface Command {
  label: Phrase;
  /** Tells apart commands with one label. */
  key?: string;
  icon: LucideIcon;
  run(): unknown;
  /** It has a button of its own, so the menu leaves it to the palette. */
  onScreen?: boolean;
}

export const renaming = signal(false);

/** What can be done from here, in groups. The menu and the palette both offer these. */
export function commandsFor(chat: Chat): Command[][] {
  const cover = (sheet: SheetName) => (): void => {
    chat.sheet.value = sheet;
  };
  const rename = (): void => {
    renaming.value = true;
  };
  const chats = [chat.id];
  const own: Command[] = [
    { label: { en: 'Rename', zh: '重命名' }, icon: Pencil, run: rename },
    {
      label: { en: 'Export as JSON', zh: '导出为 JSON' },
      icon: Download,
      run: () => saveExport(call('exportChats', { chats })),
    },
    { label: { en: 'Archive', zh: '归档' }, icon: Archive, run: () => shelve(chats, 'archived') },
    { label: { en: 'Delete', zh: '删除' }, icon: Trash, run: () => shelve(chats, 'deleted') },
    { label: stepLogLabel, icon: ListTree, run: cover('steps'), onScreen: true },
  ];
  return [
    [
      { label: { en: 'New chat', zh: '新对话' }, icon: SquarePen, run: () => showChat(), onScreen: true },
      { label: searchLabel, icon: Search, run: cover('search') },
      { label: bookmarksLabel, icon: Bookmark, run: cover('bookmarks') },
      { label: { en: 'Manage, import, export', zh: '管理、导入、导出' }, icon: Library, run: cover('library') },
    ],
    ...(chatList.value?.has(chat.id) ? [own] : []),
    [
      { label: { en: 'Usage', zh: '用量' }, icon: ChartColumn, run: cover('usage'), onScreen: true },
      { label: { en: 'Settings', zh: '设置' }, icon: Settings, run: openSettings },
    ],
  ];
}
