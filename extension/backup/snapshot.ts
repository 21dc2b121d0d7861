// Reads all databases as they were at one instant. An open transaction keeps writers waiting, and loses them nothing.
import type { Pair } from './batches.ts';
import { copied, openDatabases } from './databases.ts';
import { batchBytes, type Copied } from './format.ts';

const maxRowsAtOnce = 1024;

/** A transaction that stays open while its reader awaits other things. */
class Held {
  readonly stores: string[];
  private readonly transaction: IDBTransaction;
  private readonly waiting: Array<() => void> = [];
  private open = true;

  constructor(db: IDBDatabase) {
    this.stores = [...db.objectStoreNames];
    this.transaction = db.transaction(this.stores);
    this.transaction.onabort = (): void => this.release();
    this.keepOpen();
  }

  /** A transaction ends when it has no request left, and takes new ones only as it answers one. */
  private keepOpen(): void {
    this.transaction.objectStore(this.stores[0] as string).getKey(0).onsuccess = (): void => {
      for (const ask of this.waiting.splice(0)) ask();
      if (this.open) this.keepOpen();
    };
  }

  ask<T>(store: string, request: (store: IDBObjectStore) => IDBRequest<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const ask = (): void => {
        if (!this.open) {
          reject(this.transaction.error ?? new Error('The snapshot has ended.'));
          return;
        }
        const asked = request(this.transaction.objectStore(store));
        asked.onsuccess = (): void => resolve(asked.result);
        asked.onerror = (): void => reject(asked.error);
      };
      if (this.open) this.waiting.push(ask);
      else ask();
    });
  }

  release(): void {
    this.open = false;
    for (const ask of this.waiting.splice(0)) ask();
  }
}

/** Records under the same leading words are of about the same size. */
const familyOf = (key: string): string => /^(knowledge\/)?[^/]*/.exec(key)?.[0] ?? '';

const weightOf = (value: unknown): number =>
  value instanceof Uint8Array ? value.length : ((value as { html?: string }).html?.length ?? 0);

export class Snapshot {
  private constructor(private readonly held: Record<Copied, Held>) {}

  static async during<T>(use: (snapshot: Snapshot) => Promise<T>): Promise<T> {
    const databases = await openDatabases();
    const held = Object.fromEntries(copied.map((name) => [name, new Held(databases[name])])) as Record<Copied, Held>;
    try {
      // None is let go before the last has begun.
      await Promise.all(Object.values(held).map((each) => each.ask(each.stores[0] as string, (s) => s.getKey(0))));
      return await use(new Snapshot(held));
    } finally {
      for (const each of Object.values(held)) each.release();
    }
  }

  stores(database: Copied): string[] {
    return this.held[database].stores;
  }

  /** Lets writers go on. Blobs that were read stay readable. */
  release(database: Copied): void {
    this.held[database].release();
  }

  get<T>(database: Copied, store: string, key: string): Promise<T | undefined> {
    return this.held[database].ask(store, (from) => from.get(key));
  }

  count(database: Copied, store: string, range?: IDBKeyRange): Promise<number> {
    return this.held[database].ask(store, (from) => from.count(range));
  }

  /** Every row, a few megabytes at a time. */
  async *rows(database: Copied, store: string, range?: IDBKeyRange): AsyncGenerator<Pair[]> {
    const held = this.held[database];
    let [rest, count, family] = [range, 1, ''];
    for (;;) {
      let keys = (await held.ask(store, (from) => from.getAllKeys(rest, count))) as string[];
      if (keys.length === 0) return;
      if (store === 'contents') keys = await this.fewFiles(keys);
      if (store === 'records') {
        const alike = keys.findIndex((key) => familyOf(key) !== family);
        if (alike >= 0) keys = keys.slice(0, alike || 1);
        family = familyOf(keys[0] as string);
      }
      const last = keys.at(-1) as string;
      const values = await held.ask(store, (from) => from.getAll(IDBKeyRange.bound(keys[0], last)));
      const weight = values.reduce((sum: number, value) => sum + weightOf(value), 1);
      count = Math.min(Math.ceil((keys.length * batchBytes) / weight), keys.length * 4, maxRowsAtOnce);
      rest = range ? IDBKeyRange.bound(last, range.upper, true) : IDBKeyRange.lowerBound(last, true);
      yield keys.map((key, at) => [key, values[at]]);
    }
  }

  /** The first of the workspace's files that fit a batch. Their sizes are known beforehand. */
  private async fewFiles(paths: string[]): Promise<string[]> {
    const infos = await Promise.all(paths.map((path) => this.get<{ Size: number }>('outrigger-files', 'info', path)));
    let size = 0;
    return paths.filter((_, at) => {
      size += infos[at]?.Size ?? 0;
      return at === 0 || size <= batchBytes;
    });
  }

  async all<T>(database: Copied, store: string, range?: IDBKeyRange): Promise<Array<[string, T]>> {
    const all: Pair[] = [];
    for await (const rows of this.rows(database, store, range)) all.push(...rows);
    return all as Array<[string, T]>;
  }
}
