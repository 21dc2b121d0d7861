import { type IDBPDatabase, unwrap } from 'idb';
import { openPrototypes } from '../prototypes/store.ts';
import { database } from '../storage/database.ts';
import { openWorkspace } from '../storage/workspace.ts';
import type { Copied } from './format.ts';

const openers: Record<Copied, () => Promise<unknown>> = {
  outrigger: database,
  'outrigger-files': openWorkspace,
  'outrigger-prototypes': openPrototypes,
};

export const copied = Object.keys(openers) as Copied[];

export type Databases = Record<Copied, IDBDatabase>;

let opened: Promise<Databases> | undefined;

/** Opens every database that a backup holds, without idb's promise for each request. */
export function openDatabases(): Promise<Databases> {
  opened ??= Promise.all(copied.map(async (name) => [name, unwrap((await openers[name]()) as IDBPDatabase)])).then(
    Object.fromEntries,
  );
  return opened;
}
