import { computed } from '@preact/signals';
import type { ListReply, Phrase, TrashReply } from '../../generated/wire.gen.ts';
import { settings } from '../../ui/settings.ts';
import type { Transfer } from './transfers.ts';

export interface Entry {
  /** Starts with one of the workspace's roots. */
  path: string;
  name: string;
  isFolder: boolean;
  size: number;
  mtime: number;
}

/** The bulky part of a workspace, which with agentd bypasses the core. Everything else is a call to the core. */
export interface Files {
  /** The daemon's address, or empty for the browser's own files. */
  daemon: string;
  roots(): Promise<string[]>;
  list(folder: string): Promise<ListReply>;
  /** A whole file, so the caller checks its size first. */
  read(path: string, signal: AbortSignal): Promise<Blob>;
  /** Never overwrites, and returns the path that the file got. */
  upload(path: string, file: Blob, signal: AbortSignal, onSent?: (bytes: number) => void): Promise<string>;
  /** Saves one file as it is, and anything else as a ZIP. Returns what the user must know of it. */
  download(entries: Entry[], transfer: Transfer): Promise<Phrase | undefined>;
  trash(): Promise<TrashReply>;
}

export const activeDaemon = computed(() =>
  settings.value.daemons.find(({ address }) => address === settings.value.activeDaemon),
);

export const join = (folder: string, name: string): string => `${folder.replace(/\/$/, '')}/${name}`;
export const parentOf = (path: string): string => path.slice(0, path.lastIndexOf('/')) || '/';
export const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
/** The name at the end of a path as a workspace gave it, which on Windows has backslashes. */
export const savedName = (path: string): string => nameOf(path.startsWith('/') ? path : path.replaceAll('\\', '/'));
export const isWithin = (path: string, folder: string): boolean => path === folder || path.startsWith(join(folder, ''));

export function entriesOf(folder: string, { entries }: ListReply): Entry[] {
  const prefix = join(folder, '');
  return entries.map(({ name, type, size, mtime }) => ({
    path: prefix + name,
    name,
    isFolder: type === 'directory',
    size,
    mtime,
  }));
}

/** The file, if that is all that there is. */
export function soleFile([first, ...others]: Entry[]): Entry | undefined {
  return first && !first.isFolder && others.length === 0 ? first : undefined;
}
