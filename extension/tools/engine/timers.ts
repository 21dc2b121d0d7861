// A page that answers input after a timer, as a search box does, is otherwise silent until then.
import type { Frame } from './frame.ts';

const shortMs = 1000;

/** Runs in the page's own world. While `on`, it notes the short timers that event handlers set. Returns the ms until the last is due. */
function noteTimers(on: boolean, maxMs: number): number {
  const key = Symbol.for('outrigger.timers');
  const scope = window as unknown as Record<symbol, { due: number; undo(): void } | undefined>;
  const left = (scope[key]?.due ?? 0) - performance.now();
  scope[key]?.undo();
  delete scope[key];
  if (!on) return left;
  const original = window.setTimeout;
  const noting = new Proxy(original, {
    apply(target, self, args) {
      if (window.event && args[1] <= maxMs) state.due = Math.max(state.due, performance.now() + Number(args[1]));
      return Reflect.apply(target, self, args);
    },
  });
  const state = {
    due: 0,
    undo(): void {
      if (window.setTimeout === noting) window.setTimeout = original;
    },
  };
  scope[key] = state;
  window.setTimeout = noting;
  return 0;
}

export async function startNotingTimers(frame: Frame): Promise<void> {
  await frame.evaluate('MAIN', noteTimers, true, shortMs);
}

/** Returns the ms until the last noted timer is due. */
export async function stopNotingTimers(frame: Frame): Promise<number> {
  // The page can replace the clock that this was read from.
  return Math.min(await frame.evaluate('MAIN', noteTimers, false, shortMs), shortMs);
}
