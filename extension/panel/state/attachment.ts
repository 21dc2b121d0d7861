import { computed, signal } from '@preact/signals';
import { readDocument } from '../../documents/read.ts';
import type { Gap, Unreadable } from '../../documents/reading.ts';
import type { StoredFile } from '../../generated/wire.gen.ts';
import { deleteFiles, getFile, idsOf, putFile } from '../../storage/files.ts';

/** A file that is in the file store, with what was read of it, or why nothing was. */
export interface Prepared {
  file: StoredFile;
  unreadable?: Unreadable;
  gaps?: Gap[];
  /** The encoding that the user chose. */
  encoding?: string;
}

export const deleteStored = (file: StoredFile): Promise<void> => deleteFiles(idsOf(file));

/** A file in the composer. */
export class Attachment {
  /** Undefined while the file is being read. */
  readonly prepared = signal<Prepared>();
  readonly reading = computed(() => !this.prepared.value);
  /** From 0 to 1, where the reader can tell. */
  readonly progress = signal<number>();
  /** Settles once the file has been read. */
  ready: Promise<void> = Promise.resolve();
  private readonly removal = new AbortController();

  constructor(
    readonly name: string,
    readonly size: number,
  ) {}

  static restored(prepared: Prepared): Attachment {
    const attachment = new Attachment(prepared.file.name, prepared.file.size);
    attachment.prepared.value = prepared;
    return attachment;
  }

  /** The file as the user gave it. */
  async original(): Promise<File> {
    const blob = await getFile(this.prepared.value?.file.id ?? '');
    if (!blob) throw new Error('The file is no longer stored.');
    return new File([blob], this.name, { type: blob.type });
  }

  async prepare(source: File, encoding?: string): Promise<void> {
    const { signal } = this.removal;
    // A file from the disk is only a reference, which fails once the file is changed or moved.
    const copy = new File([await source.arrayBuffer()], source.name, { type: source.type });
    const reading = await readDocument(copy, { signal, encoding, onProgress: (done) => this.advance(done) });
    const file = await putFile(copy, copy.name);
    if ('picture' in reading) file.pictureId = (await putFile(reading.picture, '')).id;
    if ('text' in reading) {
      const { id, size } = await putFile(new Blob([reading.text]), '');
      Object.assign(file, { textId: id, textSize: size });
    }
    if (signal.aborted) return deleteStored(file);
    const lacking = 'text' in reading ? { gaps: reading.gaps } : 'unreadable' in reading ? reading : {};
    this.prepared.value = { file: { ...file, ...lacking }, encoding, ...lacking };
  }

  async discard(): Promise<void> {
    this.removal.abort();
    if (this.prepared.value) await deleteStored(this.prepared.value.file);
  }

  private advance(fraction: number): void {
    this.progress.value = fraction;
  }
}
