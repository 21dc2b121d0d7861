import { dailyKey } from '../storage/inventory.ts';
import { ArchiveWriter } from './archive.ts';
import { BatchWriter, type Pair } from './batches.ts';
import { type FileInfo, readSteering, takeCensus } from './census.ts';
import type { BackupKey } from './cipher.ts';
import { copied } from './databases.ts';
import {
  type Bytes,
  type Contents,
  type Copied,
  contentsEntry,
  type Progress,
  steeringKeys,
  toJson,
} from './format.ts';
import { stillTyping } from './problems.ts';
import { gatherTyped, Outdated, Redaction } from './redaction.ts';
import { newScratch } from './scratch.ts';
import { isDaemonSlot, openSecrets, secretKeys } from './secrets.ts';
import { Snapshot } from './snapshot.ts';

const attempts = 3;
/** A record takes about as long as this many bytes of a file. */
const recordWeight = 4096;

/** The last says how far this profile's request bodies have been swept, which a restore makes untrue. */
export const inNoBatch = new Set([...steeringKeys, ...secretKeys, 'audit-swept']);

/** The offscreen document can read neither `local` nor `release` itself. */
export interface Order {
  /** All of chrome.storage.local. */
  local: Record<string, unknown>;
  release: string;
  key?: BackupKey;
}

export interface Written {
  file: File;
  contents: Contents;
}

async function describe(snapshot: Snapshot, { [dailyKey]: _, ...local }: Order['local']): Promise<Contents> {
  const steering = await readSteering(snapshot);
  const { bare, secrets, slots } = await openSecrets(snapshot, steering.settings);
  // Two profiles with one token would be cut off together.
  const keys = Object.fromEntries(Object.entries(secrets.keys).filter(([slot]) => !isDaemonSlot(slot)));
  return {
    batches: [],
    census: await takeCensus(snapshot),
    steering: { ...steering, settings: bare },
    secrets: { ...secrets, keys },
    had: { slots, signIns: secrets.signIns.map(({ name }) => name) },
    local,
    page: { ...localStorage },
  };
}

type Rows = AsyncIterable<Pair[]> | Pair[][];

/** The core's records as a backup holds them. One that the sieve withholds has no value. */
async function* keptRecords(
  source: Rows,
  advance: (weight: number) => void,
  sieve?: Redaction,
): AsyncGenerator<Pair[]> {
  for await (const rows of source) {
    const kept = rows.filter(([key]) => !inNoBatch.has(key));
    yield sieve ? kept.map(([key, value]) => [key, sieve.record(key, value as Bytes)]) : kept;
    advance(rows.length * recordWeight);
  }
}

/** The workspace's small files. The large ones are Blobs, and are put aside. */
async function* withoutBlobs(source: Rows, aside: Pair[]): AsyncGenerator<Pair[]> {
  for await (const rows of source) {
    aside.push(...rows.filter(([, value]) => value instanceof Blob));
    yield rows.filter(([, value]) => !(value instanceof Blob));
  }
}

async function copyStores(
  snapshot: Snapshot,
  archive: ArchiveWriter,
  { batches }: Contents,
  redaction: Redaction | undefined,
  progress: Progress,
): Promise<void> {
  const attachments = await snapshot.all<Blob>('outrigger', 'files');
  const infos = await snapshot.all<FileInfo>('outrigger-files', 'info');
  const sizes = [...attachments.map(([, { size }]) => size), ...infos.map(([, { Size }]) => Size)];
  const total = sizes.reduce((sum, size) => sum + size, (await snapshot.count('outrigger', 'records')) * recordWeight);
  let done = 0;
  const advance = (weight: number): void => {
    progress.signal?.throwIfAborted();
    done += weight;
    progress.report(Math.min(done / (total || 1), 1));
  };
  const copy = async (database: Copied, store: string, source: Rows, wrote = advance): Promise<void> => {
    const writer = new BatchWriter(archive, batches, { database, store }, wrote);
    for await (const rows of source) {
      for (const row of rows) if (row[1]) await writer.add(row);
      advance(0);
    }
    await writer.flush();
  };
  // Records count by their number, and not by their bytes.
  const copyRecords = (source: Rows, sieve?: Redaction): Promise<void> =>
    copy('outrigger', 'records', keptRecords(source, advance, sieve), () => advance(0));
  const largeFiles: Pair[] = [];
  const ownWays: Record<string, (rows: Rows) => Promise<void>> = {
    'outrigger/records': (rows) => copyRecords(rows, redaction),
    'outrigger/files': () => Promise.resolve(),
    'outrigger-files/contents': (rows) => copy('outrigger-files', 'contents', withoutBlobs(rows, largeFiles)),
  };
  // Runs wait for the core's database, so that goes first. Blobs need no transaction, so they go last.
  for (const database of copied) {
    for (const store of snapshot.stores(database)) {
      const rows = snapshot.rows(database, store);
      await (ownWays[`${database}/${store}`]?.(rows) ?? copy(database, store, rows));
    }
    snapshot.release(database);
  }
  await copy('outrigger', 'files', [attachments]);
  await copy('outrigger-files', 'contents', [largeFiles]);
  if (redaction) await copyRecords(redaction.masked());
}

async function writeOnce({ local, release, key }: Order, progress: Progress): Promise<Written> {
  const typed = key ? undefined : await gatherTyped(progress.signal);
  const handle = await newScratch();
  const output = await handle.createWritable();
  try {
    const archive = await ArchiveWriter.begin(output, release, key);
    const contents = await Snapshot.during(async (snapshot) => {
      const contents = await describe(snapshot, local);
      const redaction = typed && new Redaction(typed);
      await copyStores(snapshot, archive, contents, redaction, progress);
      return redaction?.contents(contents) ?? contents;
    });
    await archive.add(contentsEntry, toJson(contents));
    await archive.end();
    return { file: await handle.getFile(), contents };
  } catch (error) {
    await output.abort().catch(() => undefined);
    throw error;
  }
}

/** Writes the whole profile to a file on disk. It must be called within `withScratch`, which deletes that file. */
export async function writeBackup(order: Order, progress: Progress): Promise<Written> {
  for (let attempt = 0; attempt < attempts; attempt++) {
    try {
      return await writeOnce(order, progress);
    } catch (error) {
      if (!(error instanceof Outdated)) throw error;
    }
  }
  throw stillTyping();
}
