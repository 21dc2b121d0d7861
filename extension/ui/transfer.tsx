import { Upload } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';
import { type Imported, maxImportBytes, type Phrase, type StoredFile } from '../generated/wire.gen.ts';
import { deleteFile, getFile, putFile } from '../storage/files.ts';
import { Alert } from './alert.tsx';
import { Spinner } from './controls.tsx';
import { call } from './core.ts';
import { download } from './download.ts';
import { formatBytes } from './format.ts';
import { t } from './i18n.ts';
import { badInput } from './problem.ts';
import type { Task } from './task.ts';

/** Hands the user a file that the core wrote. */
export async function saveExport(written: Promise<StoredFile>): Promise<void> {
  const { id, name } = await written;
  const blob = await getFile(id);
  if (blob) download(blob, name);
  await deleteFile(id);
}

async function importFile(file: File): Promise<Imported> {
  if (file.size > maxImportBytes) {
    const limit = formatBytes(maxImportBytes);
    throw badInput({
      en: `This file is over ${limit}. Export fewer chats at a time.`,
      zh: `文件超过 ${limit}，请分批导出对话。`,
    });
  }
  return handOver(file, (stored) => call('importFile', stored));
}

/** Puts a file where the core can read it, for as long as `use` takes. */
export async function handOver<Result>(file: File, use: (stored: StoredFile) => Promise<Result>): Promise<Result> {
  const stored = await putFile(file, file.name);
  return use(stored).finally(() => deleteFile(stored.id));
}

interface FileButtonProps {
  label: Phrase;
  accept: string;
  busy: boolean;
  /** Lets the user pick several, and calls `onPick` for each. */
  multiple?: boolean;
  onPick(file: File): void;
}

export function FileButton({ label, accept, busy, multiple, onPick }: FileButtonProps): ComponentChildren {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" class="button small" disabled={busy} onClick={() => picker.current?.click()}>
        {busy ? <Spinner /> : <Upload />}
        {t(label)}
      </button>
      <input
        ref={picker}
        type="file"
        accept={accept}
        multiple={multiple}
        hidden
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])];
          currentTarget.value = '';
          for (const file of files) onPick(file);
        }}
      />
    </>
  );
}

export function ImportButton({ task }: { task: Task<Imported> }): ComponentChildren {
  return (
    <FileButton
      label={{ en: 'Import', zh: '导入' }}
      accept=".json,application/json"
      busy={task.busy.value}
      onPick={(file) => void task.run(() => importFile(file))}
    />
  );
}

function summaryOf({ settings, chats = [], known = 0 }: Imported): Phrase {
  if (settings) return { en: 'Settings imported.', zh: '设置已导入。' };
  return {
    en: `Chats imported: ${chats.length}.${known ? ` Already here: ${known}.` : ''}`,
    zh: `已导入 ${chats.length} 个对话。${known ? `${known} 个已存在。` : ''}`,
  };
}

export function ImportOutcome({ task }: { task: Task<Imported> }): ComponentChildren {
  const imported = task.result.value;
  if (!imported) return <Alert problem={task.problem.value} />;
  return (
    <p class="hint" role="status">
      {[summaryOf(imported), ...(imported.notes ?? [])].map(t).join(' ')}
    </p>
  );
}
