import type { IDBPTransaction } from 'idb';
import { bytesIn, openWorkspace } from '../storage/workspace.ts';

/** From this size Chrome keeps a value in a file of its own anyway, and copies it twice to read it. */
const smallestBlob = 2 ** 16;

interface Info {
  ModTime: number;
  Mode: number;
  Size: number;
  Parent?: string;
}

type Transaction<Mode extends IDBTransactionMode> = IDBPTransaction<unknown, string[], Mode>;

async function begin<Mode extends IDBTransactionMode>(mode: Mode): Promise<Transaction<Mode>> {
  return (await openWorkspace()).transaction(['info', 'contents'], mode, { durability: 'strict' });
}

/** Makes all of the changes, or none. */
async function change(work: (writing: Transaction<'readwrite'>) => Promise<unknown>): Promise<void> {
  const writing = await begin('readwrite');
  await Promise.all([work(writing), writing.done]);
}

/** The keys of a file, or of a folder and all in it. "0" is the character after "/". */
const treeOf = (path: string): IDBKeyRange[] => [
  IDBKeyRange.only(path),
  IDBKeyRange.bound(`${path}/`, `${path}0`, false, true),
];

const remove = (writing: Transaction<'readwrite'>, path: string): Array<Promise<void>> =>
  treeOf(path).flatMap((keys) => ['info', 'contents'].map((store) => writing.objectStore(store).delete(keys)));

const parentOf = (path: string): string => path.slice(0, Math.max(path.lastIndexOf('/'), 0)) || '.';

/** A file's or a folder's Info as JSON, which is null if there is none. */
export async function statWorkspacePath(path: string): Promise<string> {
  return JSON.stringify((await (await openWorkspace()).get('info', path)) ?? null);
}

export async function readWorkspaceFile(path: string): Promise<Uint8Array> {
  return bytesIn(await (await openWorkspace()).get('contents', path));
}

/** Writes a file whole or not at all, or with no data a folder, into a folder that exists. */
export function writeWorkspacePath(path: string, mode: number, data: Uint8Array<ArrayBuffer> | null): Promise<void> {
  const Parent = path === '.' ? undefined : parentOf(path);
  const info: Info = { ModTime: Date.now() * 1e6, Mode: mode, Size: data?.length ?? 0, Parent };
  const contents = data && data.length >= smallestBlob ? new Blob([data]) : data;
  return change((writing) =>
    Promise.all([
      writing.objectStore('info').put(info, path),
      contents && writing.objectStore('contents').put(contents, path),
    ]),
  );
}

export function moveWorkspaceTree(from: string, to: string): Promise<void> {
  return change(async (writing) => {
    const [infos, contents] = [writing.objectStore('info'), writing.objectStore('contents')];
    const paths = (await Promise.all(treeOf(from).map((keys) => infos.getAllKeys(keys)))).flat().map(String);
    if (paths.length === 0) throw new Error(`There is nothing at ${from}.`);
    for (const path of paths) {
      const moved = to + path.slice(from.length);
      const [info, data] = await Promise.all([infos.get(path), contents.get(path)]);
      await Promise.all([infos.put({ ...info, Parent: parentOf(moved) }, moved), data && contents.put(data, moved)]);
    }
    await Promise.all(remove(writing, from));
  });
}

export function removeWorkspaceTrees(paths: string): Promise<void> {
  return change((writing) => Promise.all((JSON.parse(paths) as string[]).flatMap((path) => remove(writing, path))));
}

export async function measureWorkspaceTree(path: string): Promise<string> {
  const store = (await begin('readonly')).objectStore('info');
  const infos: Info[] = (await Promise.all(treeOf(path).map((keys) => store.getAll(keys)))).flat();
  return String(infos.reduce((sum, { Size }) => sum + Size, 0));
}

/** The names in a folder, with the text of the files that have the ending, as JSON. */
export async function readWorkspaceFolder(folder: string, ending: string): Promise<string> {
  const [reading, decoder] = [await begin('readonly'), new TextDecoder()];
  const paths = (await reading.objectStore('info').index('Parent').getAllKeys(folder)).map(String);
  const texts = paths.map(async (path) => [
    path.slice(path.lastIndexOf('/') + 1),
    path.endsWith(ending) ? decoder.decode(await bytesIn(await reading.objectStore('contents').get(path))) : '',
  ]);
  return JSON.stringify(Object.fromEntries(await Promise.all(texts)));
}
