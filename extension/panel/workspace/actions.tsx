// What can be done with the selection. A failure shows above the composer.
import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Phrase } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { CancelAndSave, TextField } from '../../ui/controls.tsx';
import { call } from '../../ui/core.ts';
import { closeDialog, Dialog, showDialog } from '../../ui/dialog.tsx';
import { t } from '../../ui/i18n.ts';
import { badInput } from '../../ui/problem.ts';
import { useTask } from '../../ui/task.ts';
import { type Entry, isWithin, join, parentOf } from '../files/files.ts';
import { named, Transfer } from '../files/transfers.ts';
import { focusComposer } from '../parts/focus.ts';
import { openChat } from '../state/chats.ts';
import { changeEach, offerUndo, restore } from './changing.ts';
import type { Explorer } from './explorer.ts';
import { Details } from './preview/details.tsx';

const maxAskedAbout = 100;

export const renameLabel: Phrase = { en: 'Rename', zh: '重命名' };
export const newFolderLabel: Phrase = { en: 'New folder', zh: '新建文件夹' };

export function remove(explorer: Explorer): void {
  const { daemon } = explorer.files;
  const [entries, rows] = [explorer.chosen.value, explorer.rows.value];
  const last = entries.at(-1);
  if (!last) return;
  const next = rows[rows.findLastIndex(({ entry }) => isWithin(entry.path, last.path)) + 1];
  explorer.select([]);
  explorer.cursor.value = next?.entry.path ?? '';
  const words = {
    doing: { en: 'Deletion of', zh: '删除' },
    did: { en: 'Deleted', zh: '已删除' },
    didNot: { en: 'Not deleted', zh: '未删除' },
  };
  changeEach(explorer, entries, words, async ({ path }) => {
    const { trashId } = await call('trashFile', { daemon, request: { path } });
    return () => restore(daemon, trashId);
  });
}

export function canMove(entries: Entry[], into: string): boolean {
  return entries.some(({ path }) => parentOf(path) !== into) && !entries.some(({ path }) => isWithin(into, path));
}

export function move(explorer: Explorer, entries: Entry[], into: string): void {
  if (!canMove(entries, into)) return;
  const { daemon } = explorer.files;
  explorer.moving.value = [];
  const words = {
    doing: { en: 'Move of', zh: '移动' },
    did: { en: 'Moved', zh: '已移动' },
    didNot: { en: 'Not moved', zh: '未移动' },
  };
  changeEach(
    explorer,
    entries.filter(({ path }) => parentOf(path) !== into),
    words,
    async ({ path }) => {
      const { newPath } = await call('moveFile', { daemon, request: { path, destDir: into } });
      return async () =>
        (await call('moveFile', { daemon, request: { path: newPath, destDir: parentOf(path) } })).newPath;
    },
  );
}

export function startMove(explorer: Explorer): void {
  explorer.moving.value = explorer.chosen.value;
  explorer.previewed.value = undefined;
  explorer.select([]);
}

/** Where a move would end: in the selected folder, beside the selected file, or else in the folder on show. */
export function destination({ chosen, folder }: Explorer): string {
  const [first] = chosen.value;
  if (!first) return folder.value;
  return first.isFolder ? first.path : parentOf(first.path);
}

export function downloadEntries({ files }: Explorer, entries: Entry[]): void {
  const what = named(entries);
  void new Transfer({ en: `Download of ${what.en}`, zh: `下载${what.zh}` }).run((transfer) =>
    files.download(entries, transfer),
  );
}

/** Starts a message with the paths, so that the model reads only what the question needs. Naming the tool gets it offered. */
export function ask({ chosen, roots }: Explorer): void {
  const chat = openChat.value;
  void chat.request.run(() => {
    if (chosen.value.length > maxAskedAbout) {
      throw badInput({
        en: `Ask about at most ${maxAskedAbout} files at once, or select their folder.`,
        zh: `一次最多询问 ${maxAskedAbout} 个文件，也可以选择它们所在的文件夹。`,
      });
    }
    const workdir = join(roots.value[0] ?? '', '');
    const paths = chosen.value
      .map(
        ({ path, isFolder }) => (path.startsWith(workdir) ? path.slice(workdir.length) : path) + (isFolder ? '/' : ''),
      )
      .map((path) => JSON.stringify(path))
      .join(', ');
    const about = {
      en: `About ${paths} in the workspace (agent_file): `,
      zh: `关于工作区中的 ${paths}（agent_file）：`,
    };
    chat.text.value = t(about) + chat.text.value;
    chat.sheet.value = undefined;
    focusComposer();
  });
}

interface NamingProps {
  title: Phrase;
  initial: string;
  save(name: string): Promise<void>;
}

function Naming({ title, initial, save }: NamingProps): ComponentChildren {
  const [name, saving] = [useSignal(initial), useTask()];
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => {
    const box = form.current?.querySelector('input');
    box?.focus();
    box?.setSelectionRange(0, initial.replace(/(?<=.)\.[^.]*$/, '').length);
  }, [initial]);
  const submit = async (): Promise<void> => {
    const given = name.value.trim();
    if (/^\.{0,2}$|[/\\\p{Cc}]/u.test(given)) {
      throw badInput({ en: 'Type a name, without / or \\.', zh: '请输入名称，其中不能含有 / 或 \\。' });
    }
    if (given !== initial) await save(given);
    closeDialog();
  };
  return (
    <Dialog title={title}>
      <form
        ref={form}
        class="prompt-form"
        onSubmit={(event) => {
          event.preventDefault();
          if (!saving.busy.value) void saving.run(submit);
        }}
      >
        <TextField
          label={{ en: 'Name', zh: '名称' }}
          value={name.value}
          onChange={(text) => {
            name.value = text;
          }}
        />
        <Alert problem={saving.problem.value} />
        <CancelAndSave onCancel={closeDialog} />
      </form>
    </Dialog>
  );
}

export function rename(explorer: Explorer): void {
  const [entry, another] = explorer.chosen.value;
  if (!entry || another) return;
  const renameTo = async (path: string, newName: string): Promise<string> =>
    (await call('renameFile', { daemon: explorer.files.daemon, request: { path, newName } })).newPath;
  const save = async (newName: string): Promise<void> => {
    const { name, path } = entry;
    const renamed = await renameTo(path, newName);
    const said = { en: `Renamed “${name}”.`, zh: `已重命名“${name}”。` };
    offerUndo(explorer, said, [{ name, run: () => renameTo(renamed, name) }]);
    await explorer.refresh();
    explorer.select([join(parentOf(entry.path), newName)]);
  };
  showDialog(<Naming title={renameLabel} initial={entry.name} save={save} />);
}

export function showDetails({ chosen, files }: Explorer): void {
  const [entry, another] = chosen.value;
  if (entry && !another) showDialog(<Details daemon={files.daemon} path={entry.path} />);
}

export function newFolder(explorer: Explorer): void {
  const save = async (name: string): Promise<void> => {
    const path = join(explorer.folder.value, name);
    await call('makeFolder', { daemon: explorer.files.daemon, request: { path } });
    await explorer.refresh();
    explorer.select([path]);
  };
  showDialog(<Naming title={newFolderLabel} initial="" save={save} />);
}
