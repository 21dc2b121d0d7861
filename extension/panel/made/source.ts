// Where a file that a run made has its bytes: in the chat, or in a workspace.
import { isWorkbook, readTables } from '../../documents/read.ts';
import type { ShownTable } from '../../documents/shown-table.ts';
import { maxBytes } from '../../documents/table-limits.ts';
import type { FileRef, Phrase, StoredFile } from '../../generated/wire.gen.ts';
import { getFile } from '../../storage/files.ts';
import { badInput } from '../../ui/problem.ts';
import { settings } from '../../ui/settings.ts';
import { browserFiles } from '../files/browser-files.ts';
import { daemonFiles } from '../files/daemon-files.ts';
import { entriesOf, nameOf, parentOf } from '../files/files.ts';
import { saveNamed } from '../files/save-named.ts';
import { Transfer } from '../files/transfers.ts';

export interface Source {
  name: string;
  size: number;
  read(signal: AbortSignal): Promise<Blob>;
  /** Returns what the user must know of it. */
  save(): Promise<Phrase | undefined>;
}

const gone = (): Error => badInput({ en: 'This file is no longer there.', zh: '此文件已不存在。' });

export function storedSource({ id, name, size }: StoredFile): Source {
  const read = async (): Promise<Blob> => (await getFile(id)) ?? Promise.reject(gone());
  return { name, size, read, save: async () => saveNamed(await read(), name) };
}

export async function workspaceSource({ daemon, path: written }: FileRef): Promise<Source> {
  const paired = settings.value.daemons.find(({ address }) => address === daemon);
  if (daemon && !paired) {
    throw badInput({
      en: `This file is on agentd at ${daemon}. Pair that again to reach it.`,
      zh: `此文件位于 ${daemon} 的 agentd 上。请重新配对后再试。`,
    });
  }
  const files = paired ? daemonFiles(paired) : browserFiles;
  const path = written.startsWith('/') ? written : written.replaceAll('\\', '/');
  const entry = entriesOf(parentOf(path), await files.list(parentOf(path))).find(({ name }) => name === nameOf(path));
  if (!entry) throw gone();
  return {
    ...entry,
    read: (signal) => files.read(entry.path, signal),
    save: () => files.download([entry], new Transfer({ en: entry.name, zh: entry.name })),
  };
}

/** Its tables with their first `maxRows` rows, or none if it is another kind of file. */
export async function tablesOf(
  { name, size, read }: Source,
  maxRows: number,
  signal: AbortSignal,
): Promise<ShownTable[]> {
  if (size > maxBytes || !(isWorkbook(name) || /\.(csv|tsv|jsonl?|ndjson)$/i.test(name))) return [];
  const reading = await readTables({ file: new File([await read(signal)], name), maxRows }, signal);
  return 'tables' in reading ? reading.tables.filter(({ columns }) => columns.length > 0) : [];
}
