/** Settles like `work`, or with `late()` after `ms`, or rejects when `signal` aborts. */
export function within<T, L>(ms: number, signal: AbortSignal, work: Promise<T>, late: () => L): Promise<T | L> {
  const { promise, resolve, reject } = Promise.withResolvers<T | L>();
  const abort = (): void => reject(signal.reason);
  const timer = setTimeout(() => resolve(Promise.resolve().then(late)), ms);
  signal.addEventListener('abort', abort);
  if (signal.aborted) abort();
  work.then(resolve, reject);
  return promise.finally(() => {
    clearTimeout(timer);
    signal.removeEventListener('abort', abort);
  });
}

export function pause(ms: number, signal: AbortSignal): Promise<void> {
  return within(ms, signal, new Promise<void>(() => {}), () => undefined);
}

const maxWaitMs = 120_000;

/** A wait that the model asked for, kept within bounds. */
export function waitLimit(ms: number | undefined, byDefault: number): number {
  return Math.min(Math.max(ms ?? byDefault, 0), maxWaitMs);
}

/** Asks until the answer is truthy or `ms` have passed, for what no event announces. Returns the last answer. */
export async function poll<T>(ms: number, signal: AbortSignal, ask: () => Promise<T>): Promise<T> {
  const deadline = performance.now() + ms;
  for (let gap = 10; ; gap = Math.min(gap * 2, 200)) {
    const answer = await ask();
    const left = deadline - performance.now();
    if (answer || left <= 0) return answer;
    await pause(Math.min(gap, left), signal);
  }
}

const turns = new Map<string, Promise<unknown>>();

/** Runs `work` after all earlier work with the same key. */
export function inTurn<T>(key: string, work: () => Promise<T>): Promise<T> {
  const result = (turns.get(key) ?? Promise.resolve()).then(work);
  const forget = (): void => void (turns.get(key) === done && turns.delete(key));
  const done = result.then(forget, forget);
  turns.set(key, done);
  return result;
}
