// What a backup without a passphrase leaves out.
import { database } from '../storage/database.ts';
import { call } from '../ui/core.ts';
import { under } from './databases.ts';
import { type Bytes, type Contents, type Secrets, toBytes, toText } from './format.ts';
import { Hider, isDistinct } from './hider.ts';

/** How an event names a password field. */
const mark = '"secret":true';
const eventsAtOnce = 1000;

/** A run has typed a password since they were gathered. */
export class Outdated extends Error {}

export interface Typed {
  byChat: Map<string, string[]>;
  /** The keys of the events that were taken into account. */
  marked: Set<string>;
}

const chatOf = (key: string): string => key.split('/')[1] as string;

/** The core says what counts as a typed password. It cannot be asked during a snapshot, as it may be waiting to write. */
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
  const byChat = new Map<string, string[]>();
  for (const chat of new Set([...marked].map(chatOf))) {
    byChat.set(chat, (await call('typedPasswords', { chat })).passwords);
  }
  return { byChat, marked };
}

/** A block of the first format with no messages, which the core derives anew at the first search. */
const staleSearchBlock = (key: string): Bytes => Uint8Array.of(1, key.length, ...toBytes(key));

export class Redaction {
  /** A password that is a plain word is masked only in its own chat, and where the user's typing is kept. */
  private readonly everywhere: Hider;
  private readonly inTyping: Hider;
  private readonly inChats: Map<string, Hider>;

  constructor(
    private readonly typed: Typed,
    { keys, signIns }: Secrets,
  ) {
    const saved = signIns.flatMap(({ password, totp }) => [password, totp?.secret ?? '']);
    const passwords = [...[...typed.byChat.values()].flat(), ...saved];
    const distinct = [...passwords, ...Object.values(keys)].filter(isDistinct);
    this.everywhere = new Hider(distinct);
    this.inTyping = new Hider([...distinct, ...passwords]);
    this.inChats = new Map([...typed.byChat].map(([chat, own]) => [chat, new Hider([...distinct, ...own])]));
  }

  /** A record as it may be written, if it may. */
  record(key: string, value: Bytes): Bytes | undefined {
    const [family] = key.split('/');
    // A request is kept as what it adds to another, so a password can lie across two.
    if (family === 'sent') return undefined;
    if (family === 'knowledge' || family === 'once') return value;
    const own = this.inChats.get(chatOf(key));
    const [hider, text] = [key === 'inbox' ? this.inTyping : (own ?? this.everywhere), toText(value)];
    if (family === 'event' && text.includes(mark) && !this.typed.marked.has(key)) throw new Outdated();
    // These two are derived from the events, and may spell a password in ways of their own.
    if (family === 'tail') return own || hider.mayBeIn(text) ? undefined : value;
    if (family === 'text') return own || hider.mayBeIn(text) ? staleSearchBlock(key) : value;
    const hidden = text.startsWith('{') ? hider.inJson(text) : text;
    return hidden === text ? value : toBytes(hidden);
  }

  contents({ census, steering, local, page, ...rest }: Contents): Contents {
    const chats = Object.entries(census.named.chats).map(([chat, thing]) => {
      return [chat, (this.inChats.get(chat) ?? this.everywhere).inValue(thing)];
    });
    return {
      ...rest,
      census: { ...census, named: { ...census.named, chats: Object.fromEntries(chats) } },
      steering: { ...steering, schedules: this.everywhere.inValue(steering.schedules) },
      local: this.inTyping.inValue(local),
      page: this.inTyping.inValue(page),
      secrets: undefined,
    };
  }
}
