// The browser's own workspace. The core keeps it, and bytes travel through the file store.
import { Zip, ZipPassThrough } from 'fflate';
import { maxBrowserFileBytes } from '../../generated/wire.gen.ts';
import { deleteFile, getFile, putFile } from '../../storage/files.ts';
import { call } from '../../ui/core.ts';
import { formatBytes } from '../../ui/format.ts';
import { badInput } from '../../ui/problem.ts';
import { zipName } from './dot-names.ts';
import { type Entry, entriesOf, type Files, isWithin, nameOf, parentOf, soleFile } from './files.ts';
import { saveNamed } from './save-named.ts';
import type { Transfer } from './transfers.ts';

export const browserRoot = '/workspace';

/** A ZIP without its 64-bit extension holds no more. */
const zipLimits = { entries: 65_000, bytes: 4000 * 1024 ** 2 };

async function withContents(entries: Entry[]): Promise<Entry[]> {
  const all = [...entries];
  for (const { path, isFolder } of all) if (isFolder) all.push(...entriesOf(path, await browserFiles.list(path)));
  return all;
}

function sharedFolder(entries: Entry[]): string {
  let folder = parentOf(entries[0]?.path ?? '');
  for (const { path } of entries) while (!isWithin(path, folder)) folder = parentOf(folder);
  return folder;
}

/** The core could make it too, but with no progress, no cancel, and all of it in memory. */
async function zipOf(chosen: Entry[], { signal, done, total }: Transfer): Promise<Blob> {
  const entries = await withContents(chosen);
  total.value = entries.reduce((sum, { size, isFolder }) => sum + (isFolder ? 0 : size), 0);
  if (entries.length > zipLimits.entries || total.value > zipLimits.bytes) {
    throw badInput({
      en: `A ZIP holds at most ${zipLimits.entries} files and ${formatBytes(zipLimits.bytes)}. Download them in parts.`,
      zh: `一个 ZIP 最多容纳 ${zipLimits.entries} 个文件、${formatBytes(zipLimits.bytes)}。请分批下载。`,
    });
  }
  const parts: Blob[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    parts.push(new Blob([chunk as Uint8Array<ArrayBuffer>]));
  });
  const start = sharedFolder(chosen).length + 1;
  for (const { path, isFolder, mtime } of entries) {
    const member = Object.assign(new ZipPassThrough(path.slice(start) + (isFolder ? '/' : '')), { mtime });
    const bytes = new Uint8Array(isFolder ? [] : await (await browserFiles.read(path, signal)).arrayBuffer());
    zip.add(member);
    member.push(bytes, true);
    done.value += bytes.length;
  }
  zip.end();
  return new Blob(parts);
}

export const browserFiles: Files = {
  daemon: '',
  roots: async () => [browserRoot],
  list: (path) => call('listFolder', { path }),
  async read(path, signal) {
    signal.throwIfAborted();
    const { id } = await call('readFile', { path });
    try {
      return new Blob([await ((await getFile(id)) as Blob).arrayBuffer()]);
    } finally {
      await deleteFile(id);
    }
  },
  async upload(path, blob, signal) {
    if (blob.size > maxBrowserFileBytes) {
      const limit = formatBytes(maxBrowserFileBytes);
      throw badInput({
        en: `A file in the browser's workspace can be at most ${limit}. Pair agentd for larger ones.`,
        zh: `浏览器工作区中的单个文件不能超过 ${limit}。更大的文件请先配对 agentd。`,
      });
    }
    const file = await putFile(blob, nameOf(path));
    try {
      signal.throwIfAborted();
      return (await call('uploadFile', { path, file })).path;
    } finally {
      await deleteFile(file.id);
    }
  },
  async download(entries, transfer) {
    const file = soleFile(entries);
    const blob = await (file ? browserFiles.read(file.path, transfer.signal) : zipOf(entries, transfer));
    transfer.signal.throwIfAborted();
    return saveNamed(blob, file?.name ?? zipName((entries.length === 1 && entries[0]?.name) || 'files'));
  },
  trash: () => call('listTrash', {}),
};
