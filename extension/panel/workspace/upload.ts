import type { Phrase } from '../../generated/wire.gen.ts';
import { call } from '../../ui/core.ts';
import { formatNumber } from '../../ui/format.ts';
import { asProblem, badInput } from '../../ui/problem.ts';
import { join, savedName } from '../files/files.ts';
import { named, renumbered, skipped, Transfer } from '../files/transfers.ts';
import type { Explorer } from './explorer.ts';

const atOnce = 3;
const maxItems = 100_000;

/** A file or, without one, a folder. `steps` is its path within what the user chose. */
interface Item {
  steps: string[];
  file?: File;
}

let sending = 0;
const waiting: Array<() => void> = [];

/** All uploads share the same few connections, which leaves others free for browsing. */
async function inTurn(send: () => Promise<unknown>): Promise<void> {
  if (sending < atOnce) sending++;
  else await new Promise<void>((resolve) => waiting.push(resolve));
  try {
    await send();
  } finally {
    const next = waiting.shift();
    if (next) next();
    else sending--;
  }
}

function checkCount(count: number): void {
  if (count <= maxItems) return;
  throw badInput({
    en: `Nothing was uploaded: that is more than ${formatNumber(maxItems)} files. Upload them in parts.`,
    zh: `未上传：文件超过 ${formatNumber(maxItems)} 个。请分批上传。`,
  });
}

async function itemsOf(dropped: FileSystemEntry[], signal: AbortSignal): Promise<Item[]> {
  const items: Item[] = [];
  const queue = dropped.map((entry) => ({ entry, steps: [entry.name] }));
  for (const { entry, steps } of queue) {
    signal.throwIfAborted();
    if (entry.isFile) {
      items.push({
        steps,
        file: await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle)),
      });
      continue;
    }
    items.push({ steps });
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const nextBatch = (): Promise<FileSystemEntry[]> => new Promise((...settle) => reader.readEntries(...settle));
    for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch()) {
      queue.push(...batch.map((child) => ({ entry: child, steps: [...steps, child.name] })));
      checkCount(queue.length);
    }
  }
  return items;
}

/** A folder never merges with one of its name, but gets a number as a file does. */
async function makeFreshFolder(daemon: string, wanted: string): Promise<string> {
  for (let copy = 1; ; copy++) {
    const path = copy === 1 ? wanted : `${wanted} (${copy})`;
    try {
      await call('makeFolder', { daemon, request: { path } });
      return path;
    } catch (error) {
      if (asProblem(error).code !== 'exists') throw error;
    }
  }
}

async function send({ files }: Explorer, into: string, items: Item[], transfer: Transfer): Promise<Phrase | undefined> {
  const { signal, done, total } = transfer;
  checkCount(items.length);
  total.value = items.reduce((sum, { file }) => sum + (file?.size ?? 0), 0);
  const folders = new Map([['', Promise.resolve(into)]]);
  const names: Array<[string, string]> = [];
  const save = async (steps: string[], make: (path: string) => Promise<string>): Promise<string> => {
    const name = steps.at(-1) ?? '';
    const path = await make(join(await folderAt(steps.slice(0, -1)), name));
    names.push([name, savedName(path)]);
    return path;
  };
  const folderAt = (steps: string[]): Promise<string> => {
    const key = steps.join('/');
    const made = folders.get(key) ?? save(steps, (path) => makeFreshFolder(files.daemon, path));
    folders.set(key, made);
    return made;
  };
  const sendOne = async ({ steps, file }: Item): Promise<unknown> => {
    signal.throwIfAborted();
    if (!file) return folderAt(steps);
    let counted = 0;
    const onSent = (bytes: number): void => {
      done.value += bytes - counted;
      counted = bytes;
    };
    return save(steps, (path) => files.upload(path, file, signal, onSent)).finally(() => onSent(file.size));
  };
  const outcomes = await Promise.allSettled(items.map((item) => inTurn(() => sendOne(item))));
  const failures = outcomes.flatMap((outcome, index) =>
    outcome.status === 'rejected' ? { name: items[index]?.steps.join('/') ?? '', error: outcome.reason } : [],
  );
  transfer.note.value = renumbered(names);
  if (failures.length > 0) throw skipped({ en: 'Not uploaded', zh: '未上传' }, failures);
  return transfer.note.value;
}

function start(
  explorer: Explorer,
  into: string,
  names: string[],
  find: (signal: AbortSignal) => Promise<Item[]>,
): void {
  if (names.length === 0) return;
  const what = named([...new Set(names)].map((name) => ({ name })));
  void new Transfer({ en: `Upload of ${what.en}`, zh: `上传${what.zh}` })
    .run(async (transfer) => send(explorer, into, await find(transfer.signal), transfer))
    .then(() => explorer.refresh());
}

export function uploadPicked(explorer: Explorer, into: string, picked: File[]): void {
  const items = picked.map((file) => ({ file, steps: (file.webkitRelativePath || file.name).split('/') }));
  start(
    explorer,
    into,
    items.flatMap(({ steps }) => steps.slice(0, 1)),
    async () => items,
  );
}

/** Call it during the drop, after which the browser empties `data`. */
export function uploadDropped(explorer: Explorer, into: string, data: DataTransfer): void {
  const entries = [...data.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  // A picture that is dragged from a page is a file with no place on the disk.
  if (entries.length === 0) uploadPicked(explorer, into, [...data.files]);
  else
    start(
      explorer,
      into,
      entries.map(({ name }) => name),
      (signal) => itemsOf(entries, signal),
    );
}
