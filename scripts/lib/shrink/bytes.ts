// WebAssembly's binary format, as far as numbers and sections.

export class Reader {
  constructor(
    readonly bytes: Buffer,
    public at = 0,
  ) {}

  get done(): boolean {
    return this.at >= this.bytes.length;
  }

  byte(): number {
    return this.bytes[this.at++] as number;
  }

  /** Reads LEB128. It is exact up to 7 bytes. */
  number(signed = false): number {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.byte();
      value += (byte & 127) * scale;
      if (!(byte & 128)) return signed && byte & 64 ? value - scale * 128 : value;
    }
  }

  take(length: number): Buffer {
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }

  /** Reads a length, and that many bytes. */
  run(): Buffer {
    return this.take(this.number());
  }

  /** Reads a count, and that many items. */
  list<T>(item: (reader: Reader) => T): T[] {
    return Array.from({ length: this.number() }, () => item(this));
  }
}

/** Appends LEB128 to `out`. */
export function leb(value: number, signed = false, out: number[] = []): number[] {
  for (let rest = value; ; ) {
    const low = rest & 127;
    rest = Math.floor(rest / 128);
    const last = rest === (signed && low & 64 ? -1 : 0);
    out.push(last ? low : low | 128);
    if (last) return out;
  }
}

export const withLength = (bytes: Buffer): Buffer => Buffer.concat([Buffer.from(leb(bytes.length)), bytes]);
export const withCount = (items: Buffer[]): Buffer => Buffer.concat([Buffer.from(leb(items.length)), ...items]);

const preamble = 8;

export interface Section {
  id: number;
  content: Buffer;
}

export function sectionsOf(module: Buffer): Section[] {
  const sections: Section[] = [];
  for (const reader = new Reader(module, preamble); !reader.done; ) {
    sections.push({ id: reader.byte(), content: reader.run() });
  }
  return sections;
}

export function withSections(module: Buffer, sections: Section[]): Buffer {
  const parts = sections.flatMap(({ id, content }) => [Buffer.of(id), withLength(content)]);
  return Buffer.concat([module.subarray(0, preamble), ...parts]);
}
