// Reads and writes a function's instructions. A branch points at its block, so that blocks can be dropped.
import { leb, type Reader } from './bytes.ts';

// biome-ignore format: a table
export const op = {
  nop: 0x01, block: 0x02, loop: 0x03, if: 0x04, end: 0x0b, br: 0x0c, brIf: 0x0d, brTable: 0x0e, return: 0x0f, call: 0x10,
  localGet: 0x20, localSet: 0x21, localTee: 0x22, globalGet: 0x23, globalSet: 0x24, i64Store: 0x37,
  i32Const: 0x41, i64Const: 0x42, i32Eqz: 0x45, i32Eq: 0x46, i64Eqz: 0x50, i64Eq: 0x51,
  i32Add: 0x6a, i32Sub: 0x6b, i32ShrU: 0x76, i64Add: 0x7c, wrap: 0xa7, extend: 0xad,
} as const;

export interface Instruction {
  op: number;
  /** An index, a constant, a block's type or a memory offset. It is NaN if `raw` holds it. */
  value: number;
  raw?: Buffer;
  /** What a branch leads to, or an `end` closes. */
  block?: Instruction;
  /** What a `br_table` leads to. */
  table?: Instruction[];
}

export const noResult = 0x40;

export function make(code: number, value = 0, block?: Instruction): Instruction {
  return { op: code, value, raw: undefined, block, table: undefined };
}

export const isLoad = (code: number): boolean => code >= 0x28 && code <= 0x35;
export const isStore = (code: number): boolean => code >= 0x36 && code <= 0x3e;
const opens = (code: number): boolean => code >= op.block && code <= op.if;
const takesIndex = (code: number): boolean => code === op.call || (code >= op.localGet && code <= op.globalSet);
const isBare = (code: number): boolean =>
  (code >= 0x45 && code <= 0xc4) || [0x00, 0x01, 0x05, 0x0f, 0x1a, 0x1b].includes(code);
const exactBytes = 7;

/** The bytes after the opcodes that are only copied: call_indirect, memory.size, memory.grow and the two floats. */
const copied: Record<number, number> = { 17: 2, 63: 1, 64: 1, 67: 4, 68: 8 };
/** The same after 0xfc, by the next byte: eight conversions, memory.copy and memory.fill. */
const copiedAfterPrefix = [1, 1, 1, 1, 1, 1, 1, 1, undefined, undefined, 3, 2];

function readOperands(reader: Reader, read: Instruction): void {
  const from = reader.at;
  if (isLoad(read.op) || isStore(read.op)) {
    // The alignment is only a hint.
    reader.byte();
    read.value = reader.number();
  } else if (read.op === op.i32Const || read.op === op.i64Const) {
    read.value = reader.number(true);
    if (reader.at - from > exactBytes)
      Object.assign(read, { value: Number.NaN, raw: reader.bytes.subarray(from, reader.at) });
  } else if (takesIndex(read.op)) read.value = reader.number();
  else if (!isBare(read.op)) {
    const length = read.op === 0xfc ? copiedAfterPrefix[reader.bytes.readUInt8(from)] : copied[read.op];
    if (!length)
      throw new Error(`Go wrote an instruction that scripts/lib/shrink does not know: ${read.op}. Add it there.`);
    read.raw = reader.take(length);
  }
}

export function decode(reader: Reader): Instruction[] {
  const code: Instruction[] = [];
  const open: Instruction[] = [];
  const label = (): Instruction => open[open.length - 1 - reader.number()] as Instruction;
  while (!reader.done) {
    const read = make(reader.byte());
    if (opens(read.op)) {
      read.value = reader.byte();
      open.push(read);
    } else if (read.op === op.end) read.block = open.pop();
    else if (read.op === op.br || read.op === op.brIf) read.block = label();
    else if (read.op === op.brTable) read.table = [...reader.list(label), label()];
    else readOperands(reader, read);
    code.push(read);
  }
  return code;
}

export function encode(code: Instruction[]): Buffer {
  const out: number[] = [];
  // A branch with no block leaves the function.
  const depths = new Map<Instruction | undefined, number>([[undefined, 0]]);
  let depth = 0;
  const label = (block?: Instruction): void => {
    const opened = depths.get(block);
    if (opened === undefined) throw new Error('A branch leads to no block.');
    leb(depth - opened, false, out);
  };
  for (const each of code) {
    out.push(each.op);
    if (each.raw) out.push(...each.raw);
    else if (opens(each.op)) {
      out.push(each.value);
      depths.set(each, ++depth);
    } else if (each.op === op.end) depth--;
    else if (each.op === op.br || each.op === op.brIf) label(each.block);
    else if (each.table) {
      leb(each.table.length - 1, false, out);
      each.table.forEach(label);
    } else if (isLoad(each.op) || isStore(each.op)) {
      out.push(0);
      leb(each.value, false, out);
    } else if (each.op === op.i32Const || each.op === op.i64Const) leb(each.value, true, out);
    else if (takesIndex(each.op)) leb(each.value, false, out);
  }
  return Buffer.from(out);
}

/** How many values an instruction adds to the stack. It is NaN for one that may do more than compute. */
export function stackGrowth(code: number): number {
  const within = (first: number, last: number): boolean => code >= first && code <= last;
  if (code === op.localGet || code === op.globalGet || within(0x41, 0x44)) return 1;
  if (isLoad(code) || code === op.localTee || code === op.i32Eqz || code === op.i64Eqz || within(0xa7, 0xc4)) return 0;
  return within(0x46, 0x66) || within(0x6a, 0x78) || within(0x7c, 0x8a) ? -1 : Number.NaN;
}
