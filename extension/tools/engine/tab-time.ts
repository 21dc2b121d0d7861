// A tab's own clock, which stands still while one of its requests waits for the user.
import { within } from './timing.ts';

/** The core rules on most requests within this time, which is not worth giving back. */
const unnoticedMs = 100;

const stops = new Map<number, { total: number; since?: number }>();

function stoppedMs(tabId: number): number {
  const { total = 0, since } = stops.get(tabId) ?? {};
  return total + (since === undefined ? 0 : Math.max(performance.now() - since - unnoticedMs, 0));
}

export const tabTime = (tabId: number): number => performance.now() - stoppedMs(tabId);

export function stopClock(tabId: number): void {
  stops.set(tabId, { total: stoppedMs(tabId), since: performance.now() });
}

export function startClock(tabId: number): void {
  stops.set(tabId, { total: stoppedMs(tabId) });
}

/** `within`, by the tab's clock. */
export async function withinTabTime<T, L>(
  tabId: number,
  ms: number,
  signal: AbortSignal,
  work: Promise<T>,
  late: () => L,
): Promise<T | L> {
  const deadline = tabTime(tabId) + ms;
  const boxed = work.then((value) => ({ value }));
  for (let left = ms; ; ) {
    const outcome = await within(left, signal, boxed, () => undefined);
    if (outcome) return outcome.value;
    left = deadline - tabTime(tabId);
    if (left < 1) return late();
    left = Math.max(left, unnoticedMs);
  }
}
