// Opens a backup, and checks all of it.
import { defaultSettings } from '../generated/wire.gen.ts';
import { ProblemError } from '../ui/problem.ts';
import type { Archive } from './archive.ts';
import { readPieces, readRows, type Source } from './batches.ts';
import type { BackupKey } from './cipher.ts';
import { openDatabases } from './databases.ts';
import { type Batch, type Contents, contentsEntry, fromJson, type Progress, type Row } from './format.ts';
import { damaged, newer, wrongPassphrase } from './problems.ts';

/** Of a value that is no Blob, and so is held in memory. The product stores none as large. */
const maxValueBytes = 512 * 2 ** 20;

export interface Backup extends Source {
  contents: Contents;
}

/** Any fault in what a file holds is that file's damage. */
export async function blamingFile<T>(work: () => Promise<T> | T): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof ProblemError || (error as Error).name === 'AbortError' ? error : damaged(error);
  }
}

/** A later release may have stored anything in a newer format, so all that it wrote is refused. */
export function refuseNewer({ header }: Archive): void {
  const own = chrome.runtime.getManifest().version;
  if (String(header.release).localeCompare(own, 'en', { numeric: true }) > 0) throw newer();
}

/** The core does not start on settings that it cannot read. */
function checkSettings({ steering: { settings } }: Contents): void {
  if (settings.version > defaultSettings.version) throw newer();
  for (const [name, usual] of Object.entries(defaultSettings)) {
    const given: unknown = settings[name as keyof typeof settings] ?? usual;
    if (typeof given !== typeof usual || Array.isArray(given) !== Array.isArray(usual)) {
      throw damaged(`The setting ${name} has the wrong type.`);
    }
  }
}

export function openBackup(archive: Archive, key?: BackupKey): Promise<Backup> {
  return blamingFile(async () => {
    const bytes = await archive.read(contentsEntry, key).catch((error: Error) => {
      throw error.name === 'OperationError' ? wrongPassphrase() : error;
    });
    const contents = fromJson<Contents>(bytes);
    checkSettings(contents);
    if (![contents.local, contents.page].every((area) => area?.constructor === Object)) throw damaged();
    return { archive, key, contents };
  });
}

/** Refuses rows that could not be stored, as a restore cannot turn back once it has begun. */
function checkRows(rows: Row[], batch: Batch, { keyPath }: IDBObjectStore): void {
  let bytes = 0;
  for (const { key, value, size, type } of rows) {
    const isValue = size === undefined && batch.store !== 'records' && value?.constructor === Object;
    const isBytes = Number.isSafeInteger(size) && (size as number) >= 0 && !keyPath;
    const isKeyed = !keyPath || (value as Record<string, unknown>)?.[keyPath as string] === key;
    if (typeof key !== 'string' || !(isValue || isBytes) || !isKeyed)
      throw new Error(`A row of ${batch.store} is wrong.`);
    if (batch.store === 'records' && type !== undefined) throw new Error(`${key} is no record.`);
    bytes += size ?? 0;
  }
  const streams = rows.length === 1 && rows[0]?.type !== undefined;
  if (bytes !== batch.bytes || (!streams && bytes > maxValueBytes)) throw new Error('A batch has the wrong size.');
}

/** Goes through the batches, and reports after each. */
export async function eachBatch(
  { batches }: Contents,
  progress: Progress,
  visit: (batch: Batch, number: number) => Promise<void>,
): Promise<void> {
  // Small records are slow for their size.
  const weigh = ({ store, bytes }: Batch): number => 1 + bytes * (store === 'records' ? 8 : 1);
  const total = batches.reduce((sum, batch) => sum + weigh(batch), 0);
  let done = 0;
  for (const [number, batch] of batches.entries()) {
    progress.signal?.throwIfAborted();
    await visit(batch, number);
    done += weigh(batch);
    progress.report(done / total);
  }
}

/** Reads every entry against its checksum. */
export async function verify(backup: Backup, progress: Progress): Promise<void> {
  const databases = await openDatabases();
  await blamingFile(() =>
    eachBatch(backup.contents, progress, async (batch, number) => {
      const store = databases[batch.database].transaction(batch.store).objectStore(batch.store);
      checkRows(await readRows(backup, number), batch, store);
      for await (const _ of readPieces(backup, number, batch)) progress.signal?.throwIfAborted();
    }),
  );
}
