// Rewrites the data section of Go's WebAssembly module. Its code is left as it is.

const dataSection = 11;
const [i32Const, end] = [0x41, 0x0b];
/** About what a segment's header takes. A shorter run of zeros is cheaper to store. */
const leastGap = 9;
/** Browsers refuse more. */
const mostSegments = 100_000;

class Reader {
  constructor(
    readonly bytes: Buffer,
    public at = 0,
  ) {}

  /** Reads LEB128. No number here is negative, so the signed form reads the same. */
  number(): number {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.bytes.readUInt8(this.at++);
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  expect(...wanted: number[]): void {
    if (wanted.some((byte) => byte !== this.bytes[this.at++])) throw new Error('A data segment has an unknown form.');
  }

  /** Reads a length, and that many bytes. */
  run(): Buffer {
    const length = this.number();
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }
}

/** Writes LEB128 in a form that is right as both signed and unsigned. */
function leb(value: number): number[] {
  return value < 64 ? [value] : [(value & 127) | 128, ...leb(value >>> 7)];
}

/** What the memory holds once the segments have been copied into it. */
function imageOf(section: Buffer): Buffer {
  const reader = new Reader(section);
  const segments = Array.from({ length: reader.number() }, () => {
    reader.expect(0, i32Const);
    const address = reader.number();
    reader.expect(end);
    return { address, bytes: reader.run() };
  });
  const image = Buffer.alloc(segments.reduce((most, { address, bytes }) => Math.max(most, address + bytes.length), 0));
  for (const { address, bytes } of segments) bytes.copy(image, address);
  return image;
}

/**
 * runtime.findfunctab has a bucket for each 4 KB of code, and every function counts as 64 KB here. So the linker writes 16
 * equal buckets for each, 3 MB in all, of which runtime.findfunc reads only the first. A bucket only says where a search
 * may start, so an empty one would be slow if it were read, and never wrong.
 */
function clearUnreadBuckets(image: Buffer): void {
  const [bucketBytes, perFunction] = [20, 16];
  const stride = bucketBytes * perFunction;
  const bucketsOf = (index: number): Buffer => {
    const bucket = Buffer.alloc(bucketBytes);
    bucket.writeUInt32LE(index);
    return Buffer.alloc(stride, bucket);
  };
  let at = image.indexOf(Buffer.concat([1, 2, 3].map(bucketsOf)));
  for (let index = 1; at >= 0 && bucketsOf(index).equals(image.subarray(at, at + stride)); index++, at += stride) {
    image.fill(0, at + bucketBytes, at + stride);
  }
}

function sectionOf(image: Buffer, gap: number): Buffer {
  const spans: Array<{ from: number; to: number }> = [];
  for (let at = 0; at < image.length; at++) {
    if (image[at] === 0) continue;
    const last = spans.at(-1);
    if (last && at - last.to < gap) last.to = at + 1;
    else spans.push({ from: at, to: at + 1 });
  }
  if (spans.length > mostSegments) return sectionOf(image, gap + 1);
  const segments = spans.flatMap(({ from, to }) => [
    Buffer.from([0, i32Const, ...leb(from), end, ...leb(to - from)]),
    image.subarray(from, to),
  ]);
  return Buffer.concat([Buffer.from(leb(spans.length)), ...segments]);
}

/** Returns the module without the data that is never read. */
export function packData(module: Buffer, gap = leastGap): Buffer {
  const reader = new Reader(module, 8);
  while (module[reader.at++] !== dataSection) reader.run();
  const before = module.subarray(0, reader.at);
  const image = imageOf(reader.run());
  clearUnreadBuckets(image);
  const section = sectionOf(image, gap);
  return Buffer.concat([before, Buffer.from(leb(section.length)), section, module.subarray(reader.at)]);
}
