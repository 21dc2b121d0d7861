import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import { newerFormat, ProblemError } from '../ui/problem.ts';

const maxHtmlBytes = 2 << 20;
export const maxTitleLength = 200;

/** The stored format. Fields are only ever added. */
export interface Prototype {
  format: number;
  id: string;
  title: string;
  description: string;
  html: string;
  updatedAt: number;
  /** What the latest edit or refinement replaced. */
  earlier?: Version;
}

type Version = Pick<Prototype, 'title' | 'html'>;

interface Schema extends DBSchema {
  prototypes: { key: string; value: Prototype };
}

const format = 1;
const channelName = 'prototypes';

export function openPrototypes(): Promise<IDBPDatabase<Schema>> {
  return openDB<Schema>('outrigger-prototypes', 1, {
    upgrade: (created) => created.createObjectStore('prototypes', { keyPath: 'id' }),
  });
}

async function withStore<Result>(use: (db: IDBPDatabase<Schema>) => Promise<Result>): Promise<Result> {
  const db = await openPrototypes();
  return use(db).finally(() => db.close());
}

function announce(): void {
  const channel = new BroadcastChannel(channelName);
  channel.postMessage(null);
  channel.close();
}

export function isTooLarge(html: string): boolean {
  return new Blob([html]).size > maxHtmlBytes;
}

export function getPrototype(id: string): Promise<Prototype | undefined> {
  return withStore((db) => db.get('prototypes', id));
}

/** The latest first. */
export async function listPrototypes(): Promise<Prototype[]> {
  return (await withStore((db) => db.getAll('prototypes'))).sort((a, b) => b.updatedAt - a.updatedAt);
}

export async function putPrototype(prototype: Omit<Prototype, 'format' | 'updatedAt'>): Promise<void> {
  if (((await getPrototype(prototype.id))?.format ?? format) > format) throw new ProblemError(newerFormat);
  await withStore((db) => db.put('prototypes', { ...prototype, format, updatedAt: Date.now() }));
  announce();
}

/** Stores a new version, and keeps the one that it replaces. */
export async function revisePrototype(prototype: Omit<Prototype, 'format' | 'updatedAt'>): Promise<void> {
  const kept = await getPrototype(prototype.id);
  const differs = kept && (kept.html !== prototype.html || kept.title !== prototype.title);
  await putPrototype({ ...prototype, earlier: differs ? { title: kept.title, html: kept.html } : kept?.earlier });
}

export async function clearPrototypes(): Promise<void> {
  await withStore((db) => db.clear('prototypes'));
  announce();
}

export async function deletePrototype(id: string): Promise<void> {
  await withStore((db) => db.delete('prototypes', id));
  announce();
}

/** Follows changes made in any page or in the worker. Returns how to stop. */
export function onPrototypesChanged(listener: () => void): () => void {
  const channel = new BroadcastChannel(channelName);
  channel.onmessage = listener;
  return () => channel.close();
}
