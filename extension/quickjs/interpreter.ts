// One script in QuickJS, advanced a call at a time.
import variant from '@jitl/quickjs-wasmfile-release-sync';
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
} from 'quickjs-emscripten-core';
import { maxScriptMemoryBytes, maxScriptOutput, type ScriptStart, type ScriptYield } from '../generated/wire.gen.ts';
import { type Guest, type GuestYield, guest } from './guest.ts';

export type Yielded = ScriptYield & { content?: string };

const fileName = 'script.js';
const pageBytes = 65_536;
/** What the module was built to start with. */
const firstPages = 256;
/** Below what the browser gives the interpreter's own frames. */
const stackBytes = 200_000;

const lineIn = (stack = ''): number => Number(/script\.js:(\d+)/.exec(stack)?.[1] ?? 0);

export class Interpreter {
  private readonly guest: QuickJSHandle;
  private millisLeft: number;
  private deadline = Infinity;

  private constructor(
    private readonly context: QuickJSContext,
    private readonly script: ScriptStart,
  ) {
    this.millisLeft = script.millis;
    context.runtime.setMaxStackSize(stackBytes);
    context.runtime.setInterruptHandler(() => performance.now() > this.deadline);
    this.guest = context.unwrapResult(context.evalCode(`(${guest})(${script.seed}, ${maxScriptOutput})`, 'guest'));
  }

  static async load(wasmBinary: ArrayBuffer, script: ScriptStart): Promise<Interpreter> {
    const wasmMemory = new WebAssembly.Memory({ initial: firstPages, maximum: maxScriptMemoryBytes / pageBytes });
    const module = await newQuickJSWASMModuleFromVariant(
      newVariant(variant, { wasmBinary, wasmMemory, wasmLocation: 'quickjs.wasm' }),
    );
    return new Interpreter(module.newContext(), script);
  }

  start(now: number): Yielded {
    return this.advance(() => {
      const { context, script } = this;
      if (script.input && script.input !== 'null') {
        context.newString(script.input).consume((text) => context.setProp(context.global, 'input', text));
        context.unwrapResult(context.evalCode('input = JSON.parse(input)')).dispose();
      }
      // The code starts on the first line, so that an error's line is its own.
      const main = this.context.evalCode(`(async function () {${this.script.code}\n})`, fileName);
      this.tell('start', this.context.newNumber(now), this.context.unwrapResult(main));
    });
  }

  answer(now: number, failed: boolean, text: string): Yielded {
    const { context } = this;
    return this.advance(() =>
      this.tell('answer', context.newNumber(now), failed ? context.true : context.false, context.newString(text)),
    );
  }

  private tell(method: keyof Guest, ...args: QuickJSHandle[]): unknown {
    const reply = this.context.unwrapResult(this.context.callMethod(this.guest, method, args));
    for (const handle of args) handle.dispose();
    return reply.consume((handle) => this.context.dump(handle));
  }

  private advance(nudge: () => void): Yielded {
    this.deadline = performance.now() + this.millisLeft;
    let next: GuestYield;
    try {
      nudge();
      this.context.unwrapResult(this.context.runtime.executePendingJobs());
      // The interrupt only rejects the script's promise, and the guest still has its line and its log.
      this.millisLeft = this.deadline - performance.now();
      this.deadline += 1000;
      next = this.tell('next') as GuestYield;
    } catch (error) {
      const { name, message, stack } = ((error as Error).cause ?? error) as Error;
      this.millisLeft = Math.min(this.millisLeft, this.deadline - performance.now());
      next = { error: `${name}: ${message}`, stack, logged: '' };
    }
    const { stack, isTooLong, ...yielded } = next;
    const place = { line: lineIn(stack), logged: yielded.logged };
    if (this.millisLeft <= 0) return { ...place, exceeded: 'time' };
    if (isTooLong) return { ...place, exceeded: 'output' };
    // With no memory left for an error, QuickJS throws null.
    if (/^(InternalError: out of memory|null|RuntimeError: .*memory.*)$/.test(yielded.error ?? ''))
      return { ...place, exceeded: 'memory' };
    return { ...yielded, ...place };
  }
}
