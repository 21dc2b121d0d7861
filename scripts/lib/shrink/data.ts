// Leaves out of the module's data what is never read, and its longer runs of zeros.
import { leb, Reader, withCount, withLength } from './bytes.ts';
import { op } from './instructions.ts';

const segmentStart = Buffer.of(0, op.i32Const);
/** About what a segment's header takes. A shorter run of zeros is cheaper to store. */
const leastGap = 9;
/** Browsers refuse more. */
const mostSegments = 100_000;

/** What the memory holds once the segments have been copied into it. */
function imageOf(section: Buffer): Buffer {
  const segments = new Reader(section).list((reader) => {
    const [start, address, end] = [reader.take(segmentStart.length), reader.number(), reader.byte()];
    if (!start.equals(segmentStart) || end !== op.end) throw new Error('A data segment has an unknown form.');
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

/** How the table of functions starts, with 1-byte instructions and 8-byte pointers. */
const tableHeader = Buffer.from('f1ffffff00000108', 'hex');

/** The name of a generic function spells out its types. The runtime only ever shows them as "[...]". */
function shortenNames(image: Buffer): void {
  const table = image.indexOf(tableHeader);
  if (table < 0) return;
  const [first, last] = [table + image.readUInt32LE(table + 32), table + image.readUInt32LE(table + 40)];
  for (let at = first, end = image.indexOf(0, at); at < last; at = end + 1, end = image.indexOf(0, at)) {
    const name = image.toString('latin1', at, end).replace(/\[.{4,}\]/s, '[...]');
    image.fill(0, at, end).write(name, at, 'latin1');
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
  return withCount(
    spans.map(({ from, to }) =>
      Buffer.concat([segmentStart, Buffer.of(...leb(from, true), op.end), withLength(image.subarray(from, to))]),
    ),
  );
}

export function packData(section: Buffer): Buffer {
  const image = imageOf(section);
  clearUnreadBuckets(image);
  shortenNames(image);
  return sectionOf(image, leastGap);
}
