// Rows of an object store, to and from an archive's entries.
import type { Archive, ArchiveWriter } from './archive.ts';
import type { BackupKey } from './cipher.ts';
import {
  type Batch,
  type Bytes,
  batchBytes,
  type Copied,
  fromJson,
  pieceBytes,
  pieceEntry,
  type Row,
  rowsEntry,
  toJson,
} from './format.ts';
import { free } from './free.ts';

export type Pair = [key: string, value: unknown];

async function bytesOf(value: Bytes | Blob, from = 0, to?: number): Promise<Bytes> {
  return value instanceof Blob ? new Uint8Array(await value.slice(from, to).arrayBuffer()) : value.subarray(from, to);
}

function rowOf([key, value]: Pair): Row {
  if (value instanceof Blob) return { key, size: value.size, type: value.type };
  if (value instanceof Uint8Array) return { key, size: value.length };
  // JSON would quietly turn anything else, such as a key or a date, into something that it was not.
  if (Object.getPrototypeOf(value) !== Object.prototype) throw new Error(`A backup cannot hold the value of ${key}.`);
  return { key, value };
}

/** Writes one object store, and lists its batches in `batches`. */
export class BatchWriter {
  private rows: Row[] = [];
  private values: Array<Bytes | Blob> = [];
  private weight = 0;

  constructor(
    private readonly archive: ArchiveWriter,
    private readonly batches: Batch[],
    private readonly from: { database: Copied; store: string },
    private readonly wrote: (bytes: number) => void,
  ) {}

  async add(pair: Pair): Promise<void> {
    const row = rowOf(pair);
    const weight = row.key.length + (row.size ?? JSON.stringify(row.value).length);
    if (this.weight + weight > batchBytes) await this.flush();
    this.rows.push(row);
    if (row.size !== undefined) this.values.push(pair[1] as Bytes | Blob);
    this.weight += weight;
    // A large value is not kept while the next is read.
    if (this.weight > batchBytes) await this.flush();
  }

  async flush(): Promise<void> {
    if (this.rows.length === 0) return;
    const bytes = this.rows.reduce((sum, { size = 0 }) => sum + size, 0);
    // Most large files are compressed already.
    const gzip = this.from.store === 'records';
    const number = this.batches.push({ ...this.from, bytes, gzip }) - 1;
    await this.archive.add(rowsEntry(number), toJson(this.rows));
    const whole = this.values.length === 1 ? (this.values[0] as Bytes | Blob) : await this.joined(bytes);
    for (let at = 0; at < bytes; at += pieceBytes) {
      const piece = await bytesOf(whole, at, at + pieceBytes);
      await this.archive.add(pieceEntry(number, at / pieceBytes, gzip), piece);
      this.wrote(piece.length);
      if (whole instanceof Blob) free(piece);
    }
    for (const value of [whole, ...this.values]) free(value);
    [this.rows, this.values, this.weight] = [[], [], 0];
  }

  private async joined(bytes: number): Promise<Bytes> {
    const whole = new Uint8Array(bytes);
    let at = 0;
    for (const value of this.values) {
      const part = value instanceof Blob ? await bytesOf(value) : value;
      whole.set(part, at);
      at += part.length;
      if (value instanceof Blob) free(part);
    }
    return whole;
  }
}

export interface Source {
  archive: Archive;
  key?: BackupKey;
}

export async function readRows({ archive, key }: Source, number: number): Promise<Row[]> {
  return fromJson(await archive.read(rowsEntry(number), key));
}

/** Each piece lasts only until the next is asked for. */
export async function* readPieces({ archive, key }: Source, number: number, batch: Batch): AsyncGenerator<Bytes> {
  for (let at = 0; at < batch.bytes; at += pieceBytes) {
    const piece = await archive.read(pieceEntry(number, at / pieceBytes, batch.gzip), key);
    if (piece.length !== Math.min(pieceBytes, batch.bytes - at)) throw new Error(`Batch ${number} has the wrong size.`);
    yield piece;
    free(piece);
  }
}

export async function readBatch(source: Source, number: number, batch: Batch): Promise<Pair[]> {
  const rows = await readRows(source, number);
  const lone = rows.length === 1 ? rows[0] : undefined;
  if (lone?.type !== undefined) {
    // The browser holds these parts, on disk if need be.
    const parts: Blob[] = [];
    for await (const piece of readPieces(source, number, batch)) parts.push(new Blob([piece]));
    return [[lone.key, new Blob(parts, { type: lone.type })]];
  }
  const whole = new Uint8Array(batch.bytes);
  let at = 0;
  for await (const piece of readPieces(source, number, batch)) {
    whole.set(piece, at);
    at += piece.length;
  }
  at = 0;
  return rows.map(({ key, value, size, type }) => {
    if (size === undefined) return [key, value];
    // IndexedDB would store the whole buffer behind a view.
    const bytes = lone ? whole : whole.slice(at, at + size);
    at += size;
    return [key, type === undefined ? bytes : new Blob([bytes], { type })];
  });
}
