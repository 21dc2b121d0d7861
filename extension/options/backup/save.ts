import type { BackupKey } from '../../backup/cipher.ts';
import type { Contents, Progress } from '../../backup/format.ts';
import { tidyLater, withScratch } from '../../backup/scratch.ts';
import { writeBackup } from '../../backup/write.ts';
import { poll } from '../../tools/engine/timing.ts';
import { badInput } from '../../ui/problem.ts';

export interface SavedBackup {
  path: string;
  size: number;
  contents: Contents;
}

async function download(file: File, signal: AbortSignal): Promise<string> {
  const url = URL.createObjectURL(file);
  // The Swedish way to write a local date is ISO 8601's.
  const filename = `outrigger-backup-${new Date().toLocaleDateString('sv')}.zip`;
  const id = await chrome.downloads.download({ url, filename, conflictAction: 'uniquify' });
  try {
    const item = await poll(Number.POSITIVE_INFINITY, signal, async () =>
      (await chrome.downloads.search({ id })).find(({ state }) => state !== 'in_progress'),
    );
    if (item?.state === 'complete') return item.filename;
    throw badInput({
      en: `The backup was not saved (${item?.error}). Check that the disk has room, then try again.`,
      zh: `备份未保存（${item?.error}）。请确认磁盘空间充足后重试。`,
    });
  } finally {
    if (signal.aborted) await chrome.downloads.cancel(id);
    URL.revokeObjectURL(url);
  }
}

/** Writes a backup to the Downloads folder, and resolves once it is there. */
export function saveBackup(key: BackupKey | undefined, progress: Required<Progress>): Promise<SavedBackup> {
  return withScratch(async () => {
    await tidyLater();
    const [local, release] = [await chrome.storage.local.get(null), chrome.runtime.getManifest().version];
    const { file, contents } = await writeBackup({ local, release, key }, progress);
    progress.signal.throwIfAborted();
    return { path: await download(file, progress.signal), size: file.size, contents };
  });
}
