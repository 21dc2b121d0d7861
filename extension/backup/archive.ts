// The ZIP file. An entry is small enough to hold in memory: gzipped if its name says so, then encrypted if there is a key.
import {
  BlobReader,
  configure,
  type FileEntry,
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipReader,
  ZipWriter,
} from '@zip.js/zip.js/lib/zip-core-custom.js';
import { type BackupKey, decrypt, encrypt } from './cipher.ts';
import {
  type Bytes,
  formatName,
  fromJson,
  type Header,
  headerEntry,
  maxEntryBytes,
  maxFileBytes,
  pieceBytes,
  toJson,
  version,
} from './format.ts';
import { free } from './free.ts';
import { damaged, foreign, newer, tooLarge } from './problems.ts';

configure({ useWebWorkers: false, chunkSize: 2 * pieceBytes });

/** More than a backup of the largest size has. */
const maxEntries = 200_000;
/** Where a ZIP file has the name of its first entry. */
const firstNameAt = 30;

async function piped(bytes: Bytes, through: GenericTransformStream): Promise<Bytes> {
  let size = 0;
  const limit = new TransformStream<Bytes, Bytes>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > maxEntryBytes) throw tooLarge();
      controller.enqueue(chunk);
    },
  });
  const output = new Response(bytes).body?.pipeThrough(through).pipeThrough(limit);
  const whole = await new Response(output).arrayBuffer().catch((error: unknown) => {
    // Chrome words every fault of the stream as "Failed to fetch".
    throw size > maxEntryBytes ? tooLarge() : error;
  });
  return new Uint8Array(whole);
}

function freeingWritten(file: FileSystemWritableFileStream): WritableStream<Bytes> {
  return new WritableStream({ write: (chunk) => file.write(chunk).then(() => free(chunk)), close: () => file.close() });
}

export class ArchiveWriter {
  private size = 0;

  private constructor(
    private readonly zip: ZipWriter<unknown>,
    private readonly id: string,
    private readonly key?: BackupKey,
  ) {}

  static async begin(output: FileSystemWritableFileStream, release: string, key?: BackupKey): Promise<ArchiveWriter> {
    const id = crypto.randomUUID();
    const header: Header = { format: formatName, version, release, id, at: Date.now(), salt: key?.salt };
    const zip = new ZipWriter(freeingWritten(output), { level: 0 });
    await zip.add(headerEntry, new Uint8ArrayReader(toJson(header)));
    return new ArchiveWriter(zip, id, key);
  }

  async add(name: string, plain: Bytes): Promise<void> {
    const packed = name.endsWith('.gz') ? await piped(plain, new CompressionStream('gzip')) : plain;
    this.size += packed.length;
    if (plain.length > maxEntryBytes || this.size > maxFileBytes - maxEntryBytes) throw tooLarge();
    const stored = this.key ? await encrypt(this.key, `${this.id}/${name}`, packed) : packed;
    await this.zip.add(name, new Uint8ArrayReader(stored));
    if (stored !== plain) free(stored);
  }

  async end(): Promise<void> {
    await this.zip.close();
  }
}

async function checked(entry: FileEntry | undefined): Promise<Bytes> {
  if (!entry || entry.uncompressedSize > maxEntryBytes) throw damaged('An entry is missing or too large.');
  return entry.getData(new Uint8ArrayWriter(), { checkCrc32: true }).catch((error: unknown) => {
    throw damaged(`${entry.filename}: ${error}`);
  }) as Promise<Bytes>;
}

async function entriesOf(file: Blob): Promise<Map<string, FileEntry>> {
  const entries = new Map<string, FileEntry>();
  try {
    for await (const entry of new ZipReader(new BlobReader(file)).getEntriesGenerator()) {
      if (!entry.directory) entries.set(entry.filename, entry);
      if (entries.size > maxEntries) throw new Error('It has too many entries.');
    }
    if (!entries.has(headerEntry)) throw new Error('It has no header.');
  } catch (error) {
    const beganAsBackup = (await file.slice(firstNameAt, firstNameAt + headerEntry.length).text()) === headerEntry;
    throw beganAsBackup ? damaged(error) : foreign();
  }
  return entries;
}

function headerOf(bytes: Bytes): Header {
  try {
    const header = fromJson<Header>(bytes);
    if (header.format === formatName && Number.isInteger(header.version)) return header;
  } catch {
    // Whatever it is, it is not ours.
  }
  throw foreign();
}

export class Archive {
  private constructor(
    readonly header: Header,
    private readonly entries: Map<string, FileEntry>,
  ) {}

  static async open(file: Blob): Promise<Archive> {
    if (file.size > maxFileBytes) throw tooLarge();
    const entries = await entriesOf(file);
    const header = headerOf(await checked(entries.get(headerEntry)));
    if (header.version > version) throw newer();
    return new Archive(header, entries);
  }

  /** Rejects with an OperationError if the entry is whole, but the key is not its own. */
  async read(name: string, key?: BackupKey): Promise<Bytes> {
    const stored = await checked(this.entries.get(name));
    const packed = key ? await decrypt(key, `${this.header.id}/${name}`, stored) : stored;
    if (!name.endsWith('.gz')) return packed;
    return piped(packed, new DecompressionStream('gzip')).catch(() => {
      throw damaged(`${name} cannot be unpacked.`);
    });
  }
}
