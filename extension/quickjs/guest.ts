// What a script finds around it. This function is turned into text and run inside QuickJS, so it may use nothing of this module.

/** A call, or the script's end. `content` is the JSON of what a call writes. */
export interface GuestYield {
  tool?: string;
  args?: string;
  content?: string;
  returned?: string;
  error?: string;
  /** The stack of the call or of the error. */
  stack?: string;
  logged: string;
  isTooLong?: boolean;
}

export interface Guest {
  start(now: number, main: () => Promise<unknown>): void;
  /** Settles the oldest call. */
  answer(now: number, failed: boolean, text: string): void;
  /** Says what the script waits for, once it has nothing left to run. */
  next(): GuestYield;
}

export function guest(seed: number, maxOutput: number): Guest {
  interface Call {
    tool: string;
    args: string;
    content?: string;
    /** Made at the call, for its line. */
    error: Error;
    resolve(value: unknown): void;
    reject(error: unknown): void;
  }
  const { parse, stringify } = JSON;
  const calls: Call[] = [];
  let timers: Array<{ id: number; due: number; run(): void }> = [];
  let end: Partial<GuestYield> | undefined;
  let [clock, lastTimer, output, logged] = [0, 0, 0, ''];

  // JSON would turn these into null or {}, which a model would believe.
  const faithful = (_: string, value: unknown): unknown => {
    if (value instanceof Map) return Object.fromEntries(value);
    if (value instanceof Set) return [...value];
    if (value instanceof Promise) return '[a Promise: await it]';
    const isOdd = typeof value === 'bigint' || (typeof value === 'number' && !Number.isFinite(value));
    return isOdd || value instanceof Error ? String(value) : value;
  };
  const shown = (value: unknown): string => {
    const text = typeof value === 'string' ? value : String(stringify(value, faithful));
    output += text.length + 1;
    if (output > maxOutput) throw new RangeError('Too much output.');
    return text;
  };
  const fail = (error: unknown): void => {
    const stack = error instanceof Error ? error.stack : undefined;
    const isObject = typeof error === 'object' && !(error instanceof Error);
    end ??= { error: (isObject ? stringify(error) : String(error)) || 'It threw an empty error.', stack };
  };
  const call = (tool: string, args: unknown, content?: string): Promise<unknown> => {
    const error = new Error();
    return new Promise((resolve, reject) => {
      calls.push({ tool, args: stringify(args ?? {}), content, error, resolve, reject });
    });
  };
  const log = (...values: unknown[]): void => {
    logged += `${values.map(shown).join(' ')}\n`;
  };
  const absent = (name: string, instead: string): PropertyDescriptor => ({
    get(): never {
      throw new ReferenceError(`A script has no ${name}. Use ${instead}.`);
    },
  });

  // Time and chance come from the journal, so that the same code takes the same path again.
  const now = (): number => clock;
  const RealDate = Date;
  const construct = (_: unknown, args: unknown[], target: DateConstructor): object =>
    Reflect.construct(RealDate, args.length ? args : [clock], target);
  RealDate.now = now;
  Math.random = (): number => {
    seed = (seed + 0x9e3779b9) | 0;
    const mixed = Math.imul(seed ^ (seed >>> 16), 0x21f0aaad);
    const again = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((again ^ (again >>> 15)) >>> 0) / 2 ** 32;
  };
  Object.assign(globalThis, {
    Date: new Proxy(RealDate, { construct, apply: () => String(new RealDate(clock)) }),
    performance: { now },
    console: { log, info: log, warn: log, error: log, debug: log, table: log },
    tools: new Proxy(
      {},
      { get: (_, tool) => (tool === 'then' ? undefined : (args: unknown) => call(String(tool), args)) },
    ),
    files: {
      read: (name: string) => call('read_file', { name, as: 'text' }),
      rows: (name: string, sheet?: string) => call('read_file', { name, as: 'rows', sheet }),
      write: (name: string, content: unknown) => call('write_file', { name }, stringify(content ?? null, faithful)),
    },
    ask: (prompt: string, text: unknown, schema?: unknown) =>
      call('ask_model', { prompt, text: typeof text === 'string' ? text : stringify(text), schema: stringify(schema) }),
    setTimeout(run: () => void, ms: number): number {
      timers.push({ id: ++lastTimer, due: clock + (Number(ms) || 0), run });
      return lastTimer;
    },
    clearTimeout(id: number): void {
      timers = timers.filter((timer) => timer.id !== id);
    },
  });
  Object.defineProperties(globalThis, {
    document: { ...absent('DOM', 'tools.extract_data or tools.query_elements'), configurable: true },
    window: { ...absent('DOM', 'tools.extract_data or tools.query_elements'), configurable: true },
    fetch: { ...absent('network', 'tools.fetch_url'), configurable: true },
  });

  /** A timer runs only when no call is waiting, so one that guards a call never delays it. */
  const waitForTimer = (): void => {
    const [first] = timers.sort((a, b) => a.due - b.due);
    if (!first) return;
    call('script_wait', { timeout: Math.ceil(Math.max(first.due - clock, 1)) })
      .then(() => (clock >= first.due ? timers.shift()?.run() : undefined))
      .catch(fail);
  };

  return {
    start(at, main) {
      clock = at;
      main()
        .then((value) => {
          if (typeof value === 'function') throw new TypeError('The code returned a function. Call it.');
          end ??= { returned: value === undefined ? '' : shown(value) };
        })
        .catch(fail);
    },
    answer(at, failed, text) {
      const { resolve, reject, error } = calls.shift() as Call;
      clock = at;
      if (failed) reject(Object.assign(error, { message: text }));
      else resolve(parse(text));
    },
    next() {
      const said = { logged, isTooLong: output > maxOutput };
      logged = '';
      if (!calls.length && !end) waitForTimer();
      // Calls that nobody awaited are still made, unless the script has failed.
      const [waiting] = end?.error ? [] : calls;
      if (!waiting) return { ...said, ...(end ?? { error: 'It waits for a promise that nothing can settle.' }) };
      return {
        ...said,
        tool: waiting.tool || '?',
        args: waiting.args,
        content: waiting.content,
        stack: waiting.error.stack,
      };
    },
  };
}
