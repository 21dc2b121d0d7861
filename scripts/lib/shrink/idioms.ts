// Shorter spellings of what Go's compiler writes again and again.
import { type Instruction, isLoad, isStore, make, noResult, op, stackGrowth } from './instructions.ts';
import { blockLocal } from './jumps.ts';

/** Go's stack pointer is a global, of which each function keeps a copy. */
const [stackGlobal, stackLocal] = [0, 1];

/** An opcode, or one with the value that it must have. */
type Shape = number | readonly [number, number];
type Found = (index: number) => Instruction;
interface Idiom {
  shape: Shape[];
  /** Gives nothing to leave the code as it is. */
  shorter(found: Found, pushesItself: ReadonlySet<number>): Instruction[] | false;
}

const getStack = [op.localGet, stackLocal] as const;
const setStack = [
  [op.localTee, stackLocal],
  [op.globalSet, stackGlobal],
] as const;
const fits = ({ value }: Instruction): boolean => value >= 0 && value < 2 ** 31;

/** The integer comparisons, in the order of their opcodes. */
const comparisons = ['eq', 'ne', 'lt_s', 'lt_u', 'gt_s', 'gt_u', 'le_s', 'le_u', 'ge_s', 'ge_u'];
const negations = ['ne', 'eq', 'ge_s', 'ge_u', 'le_s', 'le_u', 'gt_s', 'gt_u', 'lt_s', 'lt_u'];
const negatedComparisons = [op.i32Eq, op.i64Eq].flatMap((first): Idiom[] =>
  negations.map((negation, index) => ({
    shape: [first + index, op.i32Eqz],
    shorter: () => [make(first + comparisons.indexOf(negation))],
  })),
);

const idioms: Idiom[] = [
  { shape: [op.nop], shorter: () => [] },
  { shape: [op.extend, op.wrap], shorter: () => [] },
  { shape: [op.extend, op.i64Eqz], shorter: () => [make(op.i32Eqz)] },
  { shape: [op.i32Eqz, op.i32Eqz, op.brIf], shorter: (at) => [at(2)] },
  { shape: [op.i32Eqz, op.i32Eqz, op.if], shorter: (at) => [at(2)] },
  { shape: [op.i32Eqz, op.i32Eqz, op.i32Eqz], shorter: (at) => [at(2)] },
  ...negatedComparisons,
  { shape: [op.i64Const, op.wrap], shorter: (at) => fits(at(0)) && [make(op.i32Const, at(0).value)] },
  {
    shape: [op.localSet, op.localGet],
    shorter: (at) => at(0).value === at(1).value && [make(op.localTee, at(0).value)],
  },
  { shape: [op.br, op.end], shorter: (at) => at(0).block === at(1).block && at(0).block?.op === op.block && [at(1)] },
  // An address on the stack, worked out in 64 bits.
  {
    shape: [getStack, op.extend, op.i64Const, op.i64Add, op.wrap],
    shorter: (at) => fits(at(2)) && [at(0), make(op.i32Const, at(2).value), make(op.i32Add)],
  },
  // A return drops the frame, and then the return address.
  {
    shape: [op.i32Const, op.i32Add, ...setStack, getStack, op.i32Const, op.i32Add, ...setStack, op.i32Const, op.return],
    shorter: (at) => [make(op.i32Const, at(0).value + at(5).value), at(1), at(3), at(9), at(10)],
  },
  // Only the checks for stack room and for nil make such a call. Neither comes back, so the stack pointer is not needed again.
  {
    shape: [op.if, op.i32Const, op.call, [op.globalGet, stackGlobal], [op.localSet, stackLocal], op.brIf, op.end],
    shorter: (at) => [at(0), at(1), at(2), at(5), at(6)],
  },
  // A call pushes the return address. See `pushingReturnAddress`.
  {
    shape: [
      getStack,
      [op.i32Const, 8],
      op.i32Sub,
      ...setStack,
      getStack,
      op.i64Const,
      [op.i64Store, 0],
      [op.i32Const, 0],
      op.call,
    ],
    shorter: (at, pushesItself) =>
      pushesItself.has(at(9).value) && fits(at(6)) && at(6).value >= 2 ** 16 && [make(op.i32Const, at(6).value), at(9)],
  },
];

const opOf = (shape: Shape | undefined): number => (typeof shape === 'object' ? shape[0] : (shape as number));
const idiomsByLast = Array.from({ length: 256 }, (_, last) =>
  idioms.filter(({ shape }) => opOf(shape.at(-1)) === last),
);

function endsWith(code: Instruction[], shapes: Shape[], end = code.length): boolean {
  for (let back = 1; back <= shapes.length; back++) {
    const [each, shape] = [code[end - back], shapes[shapes.length - back]];
    if (each?.op !== opOf(shape) || (typeof shape === 'object' && each.value !== shape[1])) return false;
  }
  return true;
}

const stackAddress = [getStack, op.i32Const, op.i32Add];

/** Moves what is added to the stack pointer into the offset of the load or store that comes next. */
function foldOffset(code: Instruction[], access: Instruction): void {
  let end = code.length;
  // A store's address comes before its value.
  for (let missing = isStore(access.op) ? 1 : 0; missing !== 0; ) {
    missing -= stackGrowth(code[--end]?.op ?? op.end);
    if (Number.isNaN(missing)) return;
  }
  if (!endsWith(code, stackAddress, end) || !fits(code[end - 2] as Instruction)) return;
  access.value += code.splice(end - 2, 2)[0]?.value as number;
}

export function shortenIdioms(code: Instruction[], pushesItself: ReadonlySet<number>): Instruction[] {
  const out: Instruction[] = [];
  const add = (each: Instruction): void => {
    if (isLoad(each.op) || isStore(each.op)) foldOffset(out, each);
    out.push(each);
    for (const { shape, shorter } of idiomsByLast[each.op] as Idiom[]) {
      const from = out.length - shape.length;
      const replacement = endsWith(out, shape) && shorter((index) => out[from + index] as Instruction, pushesItself);
      if (!replacement) continue;
      out.length = from;
      replacement.forEach(add);
      return;
    }
  };
  code.forEach(add);
  return out;
}

/**
 * A function's one parameter is the block at which to resume, which is below 2^16, or 0 for a call. A function that starts
 * with this also takes a return address there, and pushes it. That is written once, and not at each of its calls.
 */
export function pushingReturnAddress(): Instruction[] {
  const called = make(op.if, noResult);
  // biome-ignore format: a statement a line
  return [
    make(op.localGet, blockLocal), make(op.i32Const, 16), make(op.i32ShrU), called,
    make(op.globalGet, stackGlobal), make(op.i32Const, 8), make(op.i32Sub), make(op.globalSet, stackGlobal),
    make(op.globalGet, stackGlobal), make(op.localGet, blockLocal), make(op.extend), make(op.i64Store),
    make(op.i32Const, 0), make(op.localSet, blockLocal),
    make(op.end, 0, called),
  ];
}
