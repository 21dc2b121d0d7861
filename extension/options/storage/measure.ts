// How much of each kind is stored. It reads keys and sizes, and of the core's records only a sample.
import type { ChatInfo } from '../../generated/wire.gen.ts';
import { listPrototypes } from '../../prototypes/store.ts';
import { database, under } from '../../storage/database.ts';
import { draftFiles } from '../../storage/drafts.ts';
import { type Kind, kindOf, type Place } from '../../storage/kinds.ts';
import { openWorkspace } from '../../storage/workspace.ts';

/** Of more records than this with one prefix, so many are read. IndexedDB tells a value's size only by handing it over. */
const sampled = 500;

export interface Size {
  bytes: number;
  estimated?: boolean;
}

export type Sizes = Partial<Record<Kind, Size>>;

type Add = (kind: Kind | undefined, bytes: number, estimated?: boolean) => void;

const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);
const bytesOf = (value: unknown): number => new TextEncoder().encode(JSON.stringify(value)).length;

export async function storedChats(): Promise<ChatInfo[]> {
  const lines = await (await database()).getAll('records', under('chat/'));
  return lines.map((line) => JSON.parse(new TextDecoder().decode(line)));
}

/** One from each of `sampled` equal stretches, by chance, as events repeat in a pattern. */
function sampleOf(keys: string[]): string[] {
  if (keys.length <= sampled) return keys;
  const stretch = keys.length / sampled;
  return Array.from({ length: sampled }, (_, at) => keys[Math.floor((at + Math.random()) * stretch)] as string);
}

async function measureRecords(deleted: Set<string>, add: Add): Promise<void> {
  const db = await database();
  const groups = Map.groupBy(await db.getAllKeys('records'), (key) => {
    const [prefix, second = '', third = ''] = key.split('/');
    const kind = kindOf('outrigger/records', key) ?? 'own';
    const inBin = kind === 'chats' && deleted.has(prefix === 'file' ? third : second);
    return `${inBin ? 'bin' : kind} ${prefix} ${kind === 'knowledge' ? second : ''}`;
  });
  for (const [group, keys] of groups) {
    const { store } = db.transaction('records');
    const sample = sampleOf(keys);
    const sizes = await Promise.all(sample.map(async (key) => key.length + ((await store.get(key))?.length ?? 0)));
    add(group.split(' ')[0] as Kind, (sum(sizes) * keys.length) / sample.length, sample.length < keys.length);
  }
}

/** The stored files by whose they are, with their sizes. One that a chat outside `deleted` has is not the bin's. */
export async function filesByKind(deleted = new Set<string>()): Promise<Map<Kind, Array<[id: string, bytes: number]>>> {
  const reading = (await database()).transaction(['records', 'files']);
  const files = reading.objectStore('files');
  const [ids, blobs, uses] = await Promise.all([
    files.getAllKeys(),
    files.getAll(),
    reading.objectStore('records').getAllKeys(under('file/')),
  ]);
  const owners = new Map<string, Kind>([...(await draftFiles()).values()].flat().map((id) => [id, 'drafts']));
  for (const [, id = '', chat = ''] of uses.map((key) => key.split('/'))) {
    if (owners.get(id) !== 'attachments') owners.set(id, deleted.has(chat) ? 'bin' : 'attachments');
  }
  const sized = ids.map((id, at): [string, number] => [id, blobs[at]?.size ?? 0]);
  return Map.groupBy(sized, ([id]) => owners.get(id) ?? 'leftovers');
}

async function measureWorkspace(add: Add): Promise<void> {
  const { store } = (await openWorkspace()).transaction('info');
  const [paths, infos] = await Promise.all([store.getAllKeys(), store.getAll()]);
  for (const [at, path] of paths.entries()) add(kindOf('outrigger-files/info', String(path)), infos[at].Size);
}

async function measureKeyed(add: Add): Promise<void> {
  const areas: Array<[Place, object]> = [
    ['local', await chrome.storage.local.get(null)],
    ['session', await chrome.storage.session.get(null)],
    ['page', { ...localStorage }],
  ];
  for (const [place, entries] of areas) {
    for (const [key, value] of Object.entries(entries)) add(kindOf(place, key), bytesOf(value));
  }
}

export async function measure(): Promise<Sizes> {
  const sizes: Sizes = {};
  // What a newer release has stored counts as Outrigger's own.
  const add: Add = (kind = 'own', bytes, estimated) => {
    sizes[kind] = {
      bytes: Math.round((sizes[kind]?.bytes ?? 0) + bytes),
      estimated: sizes[kind]?.estimated || estimated,
    };
  };
  const chats = await storedChats();
  const deleted = new Set(chats.filter(({ shelf }) => shelf === 'deleted').map(({ id }) => id));
  const [files, prototypes] = await Promise.all([
    filesByKind(deleted),
    listPrototypes(),
    measureRecords(deleted, add),
    measureWorkspace(add),
    measureKeyed(add),
  ]);
  for (const [kind, each] of files) add(kind, sum(each.map(([, bytes]) => bytes)));
  add('prototypes', sum(prototypes.map(bytesOf)));
  return sizes;
}
