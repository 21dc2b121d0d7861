// What a profile holds, by kind and by name, so that a restore can say what it would change.

import { type ChatInfo, defaultSettings } from '../generated/wire.gen.ts';
import type { Prototype } from '../prototypes/store.ts';
import { under } from '../storage/database.ts';
import { bytesIn, type FileContents } from '../storage/workspace.ts';
import { type Bytes, type Census, fromJson, type Steering, steeringKeys, type Things, toText } from './format.ts';
import type { Snapshot } from './snapshot.ts';

export interface FileInfo {
  Mode: number;
  ModTime: number;
  Size: number;
}

/** Go's fs.ModeDir. */
const folderMode = 2 ** 31;
const nameLength = 120;

export async function readRecord<T>(snapshot: Snapshot, key: string): Promise<T | undefined> {
  const bytes = await snapshot.get<Bytes>('outrigger', 'records', key);
  return bytes && fromJson<T>(bytes);
}

export async function readSteering(snapshot: Snapshot): Promise<Steering> {
  const records = await Promise.all(steeringKeys.map(async (key) => [key, await readRecord(snapshot, key)]));
  const steering: Partial<Steering> = Object.fromEntries(records);
  return { ...steering, settings: steering.settings ?? defaultSettings };
}

async function recordsUnder<T>(snapshot: Snapshot, prefix: string): Promise<T[]> {
  return (await snapshot.all<Bytes>('outrigger', 'records', under(prefix))).map(([, bytes]) => fromJson<T>(bytes));
}

export function thingsOf<T>(list: T[], describe: (each: T) => [id: string, name: string, stamp: unknown]): Things {
  const described = list.map(describe);
  return Object.fromEntries(described.map(([id, name, stamp]) => [id, { name, stamp: JSON.stringify(stamp) }]));
}

/** A file that is not what its name promises is still copied. It only goes unnamed. */
async function readJsonFile<T>(snapshot: Snapshot, path: string): Promise<T | undefined> {
  const contents = await snapshot.get<FileContents>('outrigger-files', 'contents', path);
  try {
    return contents && JSON.parse(toText(await bytesIn(contents)));
  } catch {
    return undefined;
  }
}

async function countFiles(snapshot: Snapshot): Promise<Record<'files' | 'skills' | 'workflows' | 'trash', Things>> {
  const infos = (await snapshot.all<FileInfo>('outrigger-files', 'info')).filter(([, { Mode }]) => Mode < folderMode);
  const matching = (pattern: RegExp): Things => {
    const things: Things = Object.create(null);
    for (const [path, { ModTime, Size }] of infos) {
      const name = pattern.exec(path)?.[1];
      if (name) things[name] = { name, stamp: `${things[name]?.stamp ?? ''}${ModTime}:${Size};` };
    }
    return things;
  };
  const trash = matching(/^trash\/([^/]+)\.json$/);
  for (const [id, thing] of Object.entries(trash)) {
    thing.name = (await readJsonFile<{ name?: string }>(snapshot, `trash/${id}.json`))?.name ?? id;
  }
  return {
    files: matching(/^workspace\/(.+)/s),
    skills: matching(/^skills\/([^/]+)\//),
    workflows: matching(/^skills\/([^/]+)$/),
    trash,
  };
}

export async function takeCensus(snapshot: Snapshot): Promise<Census> {
  type Named = { id: string; name: string; added?: number };
  type Memory = { entries?: Array<{ id: string; content: string }> };
  const chats = await recordsUnder<ChatInfo>(snapshot, 'chat/');
  const knowledge = [
    ...(await recordsUnder<Named>(snapshot, 'knowledge/collection/')),
    ...(await recordsUnder<Named>(snapshot, 'knowledge/document/')),
  ];
  const memory = (await readJsonFile<Memory>(snapshot, 'memory/memory.json'))?.entries ?? [];
  const prototypes: Things = {};
  for await (const rows of snapshot.rows('outrigger-prototypes', 'prototypes')) {
    const some = rows.map(([, value]) => value as Prototype);
    Object.assign(
      prototypes,
      thingsOf(some, ({ id, title, updatedAt }) => [id, title, updatedAt]),
    );
  }
  return {
    named: {
      chats: thingsOf(chats, ({ id, title, updatedAt, shelf, pins }) => [id, title, [updatedAt, shelf, pins]]),
      ...(await countFiles(snapshot)),
      memory: thingsOf(memory, ({ id, content }) => [id, content.slice(0, nameLength), content]),
      knowledge: thingsOf(knowledge, ({ id, name, added = 0 }) => [id, name, added]),
      prototypes,
    },
    counted: {
      attachments: await snapshot.count('outrigger', 'files'),
      onceKeys: (await recordsUnder<{ key?: string }>(snapshot, 'once/')).filter((each) => 'key' in each).length,
      audit: await snapshot.count('outrigger', 'records', under('audit/')),
    },
  };
}
