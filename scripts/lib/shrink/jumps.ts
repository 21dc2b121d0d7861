// Go makes a function one loop around a table of blocks, and each jump goes back to that table. Chrome counts this as
// looping, and spends more time optimising such functions than they ever run. Here a forward jump goes straight to its block.
import { type Instruction, make, op } from './instructions.ts';

/** The local that says which block the table picks. */
export const blockLocal = 0;

const is = (each: Instruction | undefined, code: number, value = 0): boolean =>
  each?.op === code && each.value === value;

export function straightenJumps(code: Instruction[]): Instruction[] {
  const start = code.findIndex((each) => each.table);
  const dispatch = code[start];
  const loop = code.slice(0, start).find((each) => each.op === op.loop);
  if (!dispatch?.table || !loop || !is(code[start - 1], op.localGet, blockLocal)) return code;
  const { table } = dispatch;
  const out: Instruction[] = [];
  const passed = new Set<Instruction | undefined>();
  const jumpedTo = new Set<Instruction | undefined>();
  /** Blocks that end after a conditional jump. No goroutine resumes there, as it does after a call. */
  const afterJump = new Set<Instruction | undefined>();
  let lastCondition: Instruction | undefined;
  for (const each of code) {
    if (
      each.op === op.br &&
      each.block === loop &&
      is(out.at(-1), op.localSet, blockLocal) &&
      out.at(-2)?.op === op.i32Const
    ) {
      const target = table[out.at(-2)?.value as number] ?? table.at(-1);
      jumpedTo.add(target);
      if (!passed.has(target)) {
        out.length -= 2;
        each.block = target;
      }
    }
    if (each.op === op.end && out.at(-1)?.op === op.br && out.at(-2) === each.block && each.block?.op === op.if) {
      lastCondition = make(op.brIf, 0, out.at(-1)?.block);
      out.splice(-2, 2, lastCondition);
      continue;
    }
    if (each.op === op.end) {
      passed.add(each.block);
      if (out.at(-1) === lastCondition) afterJump.add(each.block);
    }
    out.push(each);
  }
  const resumable = new Set<Instruction | undefined>(table);
  const unused = new Set([...afterJump].filter((block) => resumable.has(block) && !jumpedTo.has(block)));
  if (!out.some((each) => each.op !== op.end && each.block === loop)) unused.add(loop);
  for (const [at, block] of table.entries()) if (unused.has(block)) table[at] = table[at - 1] as Instruction;
  return out.filter((each) => !unused.has(each) && !(each.op === op.end && unused.has(each.block)));
}
