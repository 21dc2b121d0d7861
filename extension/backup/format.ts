// A backup is a stored format: fields are only ever added. docs/architecture.md describes the file.
import type { Need, Schedule, Settings, Watch } from '../generated/wire.gen.ts';
import type { DatabaseName } from '../storage/inventory.ts';

export const formatName = 'outrigger-backup';
export const version = 1;

export const headerEntry = `${formatName}.json`;
export const contentsEntry = 'contents.json.gz';

export const maxFileBytes = 64 * 2 ** 30;
/** Values are gathered into batches of about this size. A larger one has a batch to itself. */
export const batchBytes = 2 * 2 ** 20;
/** A batch's bytes are cut into entries of at most this size. */
export const pieceBytes = 4 * 2 ** 20;
/** Of any one entry, before or after it is unpacked. */
export const maxEntryBytes = 64 * 2 ** 20;

export type Bytes = Uint8Array<ArrayBuffer>;

/** The key that seals secrets cannot be read, so it stays behind. */
export type Copied = Exclude<DatabaseName, 'outrigger-keys'>;

/** The only entry that is never encrypted. */
export interface Header {
  format: typeof formatName;
  version: number;
  /** The version of the extension that wrote it. */
  release: string;
  id: string;
  at: number;
  /** Set if the other entries are encrypted. */
  salt?: string;
}

/** A row has a plain `value`, or else the next `size` bytes of its batch, which are a Blob's if it has a `type`. */
export interface Row {
  key: string;
  value?: unknown;
  size?: number;
  type?: string;
}

export interface Batch {
  database: Copied;
  store: string;
  bytes: number;
  gzip: boolean;
}

export const rowsEntry = (batch: number): string => `${batch}/rows.json.gz`;
export const pieceEntry = (batch: number, piece: number, gzip: boolean): string =>
  `${batch}/${piece}.bin${gzip ? '.gz' : ''}`;

/** The records that say what the agent may do. A restore shows and adapts them, so they are in no batch. */
export interface Steering {
  settings: Settings;
  grants?: { list: Array<{ need: Need }> | null };
  schedules?: { list: Schedule[] };
  watches?: { list: Watch[] | null };
}

export const steeringKeys = ['settings', 'grants', 'schedules', 'watches'] as const;

export interface SignIn {
  name: string;
  password: string;
  totp?: { secret: string };
}

export interface Secrets {
  /** By slot, as wasm/config names them. */
  keys: Record<string, string>;
  signIns: SignIn[];
  /** The record from which placeholders follow. */
  masking?: unknown;
}

/** Things by ID. Two with the same ID differ if their names or stamps do. */
export type Things = Record<string, { name: string; stamp: string }>;

export interface Census {
  named: Record<'chats' | 'files' | 'skills' | 'workflows' | 'trash' | 'memory' | 'knowledge' | 'prototypes', Things>;
  counted: Record<'attachments' | 'onceKeys' | 'audit', number>;
}

/** What pages keep: chrome.storage.local, and localStorage. */
export interface PageStorage {
  local: Record<string, unknown>;
  page: Record<string, string>;
}

export interface Contents extends PageStorage {
  batches: Batch[];
  census: Census;
  steering: Steering;
  /** Only under a passphrase. */
  secrets?: Secrets;
  /** The secrets that the profile had, whether or not they are here. */
  had: { slots: string[]; signIns: string[] };
}

export interface Progress {
  signal?: AbortSignal;
  /** From 0 to 1. */
  report(share: number): void;
}

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
export const toBytes = (text: string): Bytes => encoder.encode(text);
export const toText = (bytes: Bytes): string => decoder.decode(bytes);
export const toJson = (value: unknown): Bytes => toBytes(JSON.stringify(value));
export const fromJson = <T>(bytes: Bytes): T => JSON.parse(toText(bytes));
