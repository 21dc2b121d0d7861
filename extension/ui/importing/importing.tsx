import { signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { type Imported, type ImportProgress, maxImportBytes, type Phrase } from '../../generated/wire.gen.ts';
import { Alert } from '../alert.tsx';
import { call, onPush } from '../core.ts';
import { formatBytes, formatNumber } from '../format.ts';
import { t } from '../i18n.ts';
import { badInput } from '../problem.ts';
import type { Task } from '../task.ts';
import { FileButton, handOver } from '../transfer.tsx';
import './importing.css';

/** What came of a file: its chats' arrival, or the screen that offers its settings. */
export type ImportTask = Task<ComponentChildren>;

const progress = signal<ImportProgress>();

onPush((push) => {
  if (push.importing) progress.value = push.importing;
});

function summaryOf({ chats = [], notes = [], ...counts }: Imported): string {
  const counted = (count: number | undefined, en: string, zh: string): Phrase[] =>
    count ? [{ en: `${en}: ${count}.`, zh: `${zh}：${count} 个。` }] : [];
  return [
    { en: `Chats imported: ${chats.length}.`, zh: `已导入 ${chats.length} 个对话。` },
    ...counted(counts.archived, 'Of them, in the archive', '其中已归档'),
    ...counted(
      counts.beside,
      'Kept beside your own copy, which lacks some of their messages',
      '因现有对话缺少其中的消息而另存一份',
    ),
    ...counted(counts.known, 'Already here', '已存在'),
    ...counted(counts.restored, 'Brought back from Deleted', '从“已删除”恢复'),
    ...counted(counts.renamed, 'Given the file’s newer title', '改用文件中较新的标题'),
    ...counted(counts.bookmarks, 'Bookmarks added', '新增书签'),
    ...notes,
  ]
    .map(t)
    .join(' ');
}

async function importFile(file: File): Promise<ComponentChildren> {
  if (file.size > maxImportBytes) {
    const limit = formatBytes(maxImportBytes);
    throw badInput({
      en: `This file is over ${limit}. Export fewer chats at a time.`,
      zh: `文件超过 ${limit}，请分批导出对话。`,
    });
  }
  progress.value = undefined;
  const imported = await handOver(file, (stored) => call('importFile', stored));
  if (imported.settings) {
    const { SettingsPreview } = await import('./settings-preview.tsx');
    return <SettingsPreview file={file} changes={imported.changes ?? []} notes={imported.notes ?? []} />;
  }
  return (
    <p class="hint" role="status">
      {summaryOf(imported)}
    </p>
  );
}

export function ImportButton({ task }: { task: ImportTask }): ComponentChildren {
  return (
    <FileButton
      label={{ en: 'Import', zh: '导入' }}
      accept=".json,application/json"
      busy={task.busy.value}
      onPick={(file) => void task.run(() => importFile(file))}
    />
  );
}

function Progress({ storing, done, total }: ImportProgress): ComponentChildren {
  const [some, all] = [formatNumber(done), formatNumber(total)];
  const label = storing
    ? { en: `Importing chats: ${some} of ${all}`, zh: `正在导入对话：${some} / ${all}` }
    : { en: `Checking chats: ${some} of ${all}`, zh: `正在检查对话：${some} / ${all}` };
  return (
    <label class="hint import-progress">
      {t(label)}
      <progress value={done} max={total} />
    </label>
  );
}

export function ImportOutcome({ task }: { task: ImportTask }): ComponentChildren {
  if (task.busy.value) return progress.value && <Progress {...progress.value} />;
  return task.result.value ?? <Alert problem={task.problem.value} />;
}
