// What a backup without a passphrase leaves out. This picks the records that may hold a secret, and wasm/passwords masks
// them. The core cannot be asked during a snapshot, as it may be waiting to write.
import type { Copy, Passwords } from '../generated/wire.gen.ts';
import { database, under } from '../storage/database.ts';
import { call } from '../ui/core.ts';
import type { Pair } from './batches.ts';
import { type Bytes, type Contents, toBytes, toText } from './format.ts';

/** How an event names a password field. */
const mark = '"secret":true';
const eventsAtOnce = 1000;
const charactersAtOnce = 2 ** 18;

/** A run has typed a password since they were gathered. */
export class Outdated extends Error {}

export interface Typed extends Passwords {
  /** The keys of the events that were taken into account. */
  marked: Set<string>;
}

const chatOf = (key: string): string => key.split('/')[1] as string;

export async function gatherTyped(signal?: AbortSignal): Promise<Typed> {
  const [db, marked] = [await database(), new Set<string>()];
  for (let range = under('event/'); ; ) {
    signal?.throwIfAborted();
    const { store } = db.transaction('records');
    const [keys, values] = await Promise.all([
      store.getAllKeys(range, eventsAtOnce),
      store.getAll(range, eventsAtOnce),
    ]);
    if (keys.length === 0) break;
    for (const [at, key] of keys.entries()) if (toText(values[at] as Bytes).includes(mark)) marked.add(key);
    range = IDBKeyRange.bound(keys.at(-1), range.upper, true);
  }
  return { ...(await call('findPasswords', { chats: [...new Set([...marked].map(chatOf))] })), marked };
}

/** A block of the first format with no messages, which the core derives anew at the first search. */
const staleSearchBlock = (key: string): Bytes => Uint8Array.of(1, key.length, ...toBytes(key));

export class Redaction {
  private readonly clue?: RegExp;
  private latest: Copy[] = [];
  private characters = 0;
  /** Lists of records that wait for the core. The browser moves blobs to disk when there are many. */
  private readonly setAside: Blob[] = [];

  constructor(private readonly typed: Typed) {
    if (typed.clues.length > 0) this.clue = new RegExp(typed.clues.join('|').replaceAll('+', '\\+'), 'i');
  }

  /** A record as it may be written now, if it may. Others come from `masked`, or not at all. */
  record(key: string, value: Bytes): Bytes | undefined {
    const [family] = key.split('/');
    // A request is kept as what it adds to another, so a password can lie across two.
    if (family === 'sent') return undefined;
    if (family === 'knowledge' || family === 'once') return value;
    const json = toText(value);
    if (family === 'event' && json.includes(mark) && !this.typed.marked.has(key)) throw new Outdated();
    if (key !== 'inbox' && !Object.hasOwn(this.typed.byChat, chatOf(key)) && !this.clue?.test(json)) return value;
    // These two are derived from the events, and may spell a password in ways of their own.
    if (family === 'tail') return undefined;
    if (family === 'text') return staleSearchBlock(key);
    if (!json.startsWith('{')) return value;
    this.latest.push({ key, json });
    this.characters += json.length;
    if (this.characters > charactersAtOnce) this.endList();
    return undefined;
  }

  private endList(): void {
    this.setAside.push(new Blob([JSON.stringify(this.latest)]));
    [this.latest, this.characters] = [[], 0];
  }

  private hide(records: Copy[]): Promise<string[]> {
    return call('hideInCopies', { byChat: this.typed.byChat, records });
  }

  private async inValue<T>(key: string, value: T): Promise<T> {
    return value && JSON.parse((await this.hide([{ key, json: JSON.stringify(value) }]))[0] as string);
  }

  /** The records that were set aside. */
  async *masked(): AsyncGenerator<Pair[]> {
    this.endList();
    for (const list of this.setAside) {
      const records: Copy[] = JSON.parse(await list.text());
      const hidden = await this.hide(records);
      yield records.map(({ key }, at) => [key, toBytes(hidden[at] as string)]);
    }
  }

  async contents({ census, steering, local, page, ...rest }: Contents): Promise<Contents> {
    const lines = Object.entries(census.named.chats);
    const hidden = await this.hide(lines.map(([chat, line]) => ({ key: `chat/${chat}`, json: JSON.stringify(line) })));
    const chats = Object.fromEntries(lines.map(([chat], at) => [chat, JSON.parse(hidden[at] as string)]));
    return {
      ...rest,
      census: { ...census, named: { ...census.named, chats } },
      steering: { ...steering, schedules: await this.inValue('schedules', steering.schedules) },
      local: await this.inValue('typed', local),
      page: await this.inValue('typed', page),
      secrets: undefined,
    };
  }
}
