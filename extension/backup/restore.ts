// A page's part in a restore: all that comes before anything changes. worker/restore.ts does the rest.
import { Archive } from './archive.ts';
import { askWorker } from './ask-worker.ts';
import type { BackupKey } from './cipher.ts';
import { type Progress, toJson } from './format.ts';
import { planRestore, readOwn } from './plan.ts';
import { busy, noRoom } from './problems.ts';
import { blamingFile, openBackup, verify } from './read.ts';
import { alone, tidyLater } from './scratch.ts';
import { sealSecrets } from './secrets.ts';
import { Snapshot } from './snapshot.ts';
import { deleteStage, stage, staged } from './stage.ts';

async function prepare(file: Blob, key: BackupKey | undefined, progress: Progress): Promise<void> {
  await stage({ file: file.slice(), checked: undefined, phase: undefined });
  const backup = await openBackup(await Archive.open((await staged('file')) as Blob), key);
  const { batches, local, page } = backup.contents;
  const { quota = Infinity, usage = 0 } = await navigator.storage.estimate();
  if (quota - usage < batches.reduce((sum, { bytes }) => sum + bytes, 0)) throw noRoom();
  await verify(backup, progress);
  const own = await Snapshot.during(readOwn);
  const { steering, secrets, outcome } = await blamingFile(() => planRestore(backup.contents, own));
  const records = await sealSecrets(secrets);
  for (const [name, value] of Object.entries(steering)) if (value) records[name] = toJson(value);
  await stage({ checked: { key, records }, after: { local, page, outcome } });
  progress.signal?.throwIfAborted();
}

/** Checks the whole file, and resolves once the restore is bound to happen. `onLastChance` says when Cancel ends. */
export function restore(file: Blob, key: BackupKey | undefined, progress: Progress, onLastChance: () => void) {
  return alone(async (): Promise<void> => {
    if ((await staged('phase')) === 'committed') throw busy();
    await tidyLater();
    try {
      await prepare(file, key, progress);
      onLastChance();
      await askWorker('commitRestore');
    } catch (error) {
      // The worker may have been stopped just after it committed.
      if ((await staged('phase')) === 'committed') return;
      await deleteStage();
      throw error;
    }
  });
}
