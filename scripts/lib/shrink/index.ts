// Rewrites the module that Go links, so that Chrome has less to read and compile each time that it starts the worker.
// tests/core/shrink.spec.ts runs Go's own tests on the result.
import { Reader, type Section, sectionsOf, withCount, withLength, withSections } from './bytes.ts';
import { packData } from './data.ts';
import { pushingReturnAddress, shortenIdioms } from './idioms.ts';
import { decode, encode } from './instructions.ts';
import { straightenJumps } from './jumps.ts';

const ids = { imports: 2, types: 3, code: 10, data: 11 };
/** That of all functions that Go compiles. Only a few in its runtime have another. */
const goFunctionType = 0;
/** A store, `i32.const 0` and a call. Bytes that only look like it cost a little size, and nothing else. */
const callBytes = Buffer.of(0x37, 0x03, 0x00, 0x41, 0x00, 0x10);

/** With one call, the push is shorter where it is. */
function calledTwice(code: Buffer): number[] {
  const calls = new Map<number, number>();
  for (let at = code.indexOf(callBytes); at >= 0; at = code.indexOf(callBytes, at + 1)) {
    const callee = new Reader(code, at + callBytes.length).number();
    calls.set(callee, (calls.get(callee) ?? 0) + 1);
  }
  return [...calls].flatMap(([callee, count]) => (count > 1 ? [callee] : []));
}

function shrinkCode(code: Buffer, types: number[], imported: number): Buffer {
  const pushesItself = new Set(calledTwice(code).filter((callee) => types[callee - imported] === goFunctionType));
  const bodies = new Reader(code).list((reader) => reader.run());
  return withCount(
    bodies.map((body, index) => {
      if (types[index] !== goFunctionType) return withLength(body);
      const reader = new Reader(body);
      reader.list(() => [reader.number(), reader.byte()]);
      const locals = body.subarray(0, reader.at);
      const shorter = shortenIdioms(straightenJumps(decode(reader)), pushesItself);
      const entry = pushesItself.has(imported + index) ? pushingReturnAddress() : [];
      return withLength(Buffer.concat([locals, encode(entry), encode(shorter)]));
    }),
  );
}

export function shrink(module: Buffer): Buffer {
  const sections = sectionsOf(module);
  const section = (id: number): Section => sections.find((each) => each.id === id) as Section;
  // Go imports nothing but functions.
  const imported = new Reader(section(ids.imports).content).number();
  const types = new Reader(section(ids.types).content).list((reader) => reader.number());
  const [code, data] = [section(ids.code), section(ids.data)];
  code.content = shrinkCode(code.content, types, imported);
  data.content = packData(data.content);
  return withSections(module, sections);
}
