// A page that answers input after a timer, as a search box does, is otherwise silent until then.
import type { Frame } from './frame.ts';

/** The timers that are waited for: the short ones if nothing has appeared, and the long ones if nothing has changed at all. */
const limits = { short: 1000, long: 3000 };

type Due = typeof limits;

/** Runs in the page's own world. While `on`, it notes the timers that event handlers set. Returns the ms until the last is due. */
function noteTimers(on: boolean, maxMs: Due): Due {
  const key = Symbol.for('outrigger.timers');
  const scope = window as unknown as Record<symbol, (Due & { undo(): void }) | undefined>;
  const left = {
    short: (scope[key]?.short ?? 0) - performance.now(),
    long: (scope[key]?.long ?? 0) - performance.now(),
  };
  scope[key]?.undo();
  delete scope[key];
  if (!on) return left;
  const original = window.setTimeout;
  const noting = new Proxy(original, {
    apply(target, self, args) {
      for (const kind of ['short', 'long'] as const) {
        if (window.event && args[1] <= maxMs[kind])
          state[kind] = Math.max(state[kind], performance.now() + Number(args[1]));
      }
      return Reflect.apply(target, self, args);
    },
  });
  const state = {
    short: 0,
    long: 0,
    undo(): void {
      if (window.setTimeout === noting) window.setTimeout = original;
    },
  };
  scope[key] = state;
  window.setTimeout = noting;
  return left;
}

export async function startNotingTimers(frame: Frame): Promise<void> {
  await frame.evaluate('MAIN', noteTimers, true, limits);
}

/** Returns the ms until the last noted timer is due. */
export async function stopNotingTimers(frame: Frame): Promise<Due> {
  // A frame that may run no script gives no answer.
  const { short = 0, long = 0 } = (await frame.evaluate('MAIN', noteTimers, false, limits)) ?? {};
  // The page can replace the clock that these were read from.
  return { short: Math.min(short, limits.short), long: Math.min(long, limits.long) };
}
