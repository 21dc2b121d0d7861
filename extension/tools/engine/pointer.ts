import type { Gesture } from '../../page/input/synthetic.ts';
import type { Point } from '../../page/protocol.ts';
import type { AimOptions } from '../../page/targets/aim.ts';
import type { Action } from './action.ts';
import { Failure, NoAnswer } from './failure.ts';
import type { Frame } from './frame.ts';
import type { Spot } from './input.ts';
import { type Located, locate } from './locate.ts';
import type { Tab } from './tab.ts';
import { pause } from './timing.ts';

/** How long a disabled or covered element gets to become usable. */
export const patienceMs = 1000;
/** How long an element gets to stop moving. */
const restMs = 4000;

export async function spotOf(frame: Frame, inFrame: Point): Promise<Spot> {
  let inTab = inFrame;
  for (let inner = frame; inner.parent; inner = inner.parent) {
    const host = await inner.host();
    if (!host) throw new Failure('The frame of the element is no longer on the page.');
    inTab = await inner.parent.agent.throughFrame(host, inTab);
  }
  return { frame, inFrame, inTab };
}

/** The element that the target's text or selector names now, if it has the same role and name. */
export async function redrawn(tab: Tab, target: Located): Promise<Located> {
  const again = target.locator && (await locate(tab, target.locator).catch(() => undefined));
  return again && again.role === target.role && again.name === target.name
    ? { ...again, offset: target.offset, held: target.held }
    : target;
}

async function aimAt({ frame, id, offset, words }: Located, options: AimOptions): Promise<Spot> {
  return spotOf(frame, await frame.agent.expectPointer(id, { ...options, offset, words }));
}

async function reaches({ input, watch }: Action, spot: Spot): Promise<boolean> {
  await input.pointer('hover', spot);
  const seen = await watch.unlessLeft(spot.frame.agent.witnessed());
  return !seen || seen.events.includes('pointermove');
}

/** One try. Returns false if the element was not under the pointer and the page has seen no press. */
async function tryGesture(action: Action, target: Located, gesture: Gesture, spot: Spot): Promise<boolean> {
  const { input, watch } = action;
  const { frame } = target;
  const expect = (): Promise<Point> =>
    frame.agent.expectPointer(target.id, { offset: target.offset, words: target.words });
  if (gesture === 'hover') return (await reaches(action, spot)) && action.send(frame, async () => true);
  // Chrome routes input to frames by a map that lags behind scrolling, so the way is tested with a harmless move. A scroll
  // that another frame asked for can still be on its way then, so it is tested again once that has had time to show.
  if (frame.parent && input.trusted) {
    if (!(await reaches(action, spot))) return false;
    await frame.agent.isStill(target.id);
    await expect();
    if (!(await reaches(action, spot))) return false;
    await expect();
  }
  const { sent } = action;
  await action.send(frame, () =>
    watch.unlessLeft(input.pointer(gesture, spot, target.held).catch(unlessClosed(action))),
  );
  const seen = watch.committed || watch.closed ? undefined : await watch.unlessLeft(frame.agent.witnessed());
  if (!seen) {
    // A document that goes away in answer to a click cannot say that it saw it.
    if (frame.parent || (await watch.until(() => watch.left, 1000))) return true;
    throw new Error('The page stopped answering after the click.');
  }
  if (seen.missed) {
    action.sent = sent;
    return false;
  }
  if (!seen.events.includes('pointerdown')) throw new Error('The click was sent, but the element did not report it.');
  return true;
}

/** A click that closes its own tab takes the debugger with it. */
export function unlessClosed({ watch }: Action): (error: unknown) => Promise<void> {
  return async (error) => {
    if (error instanceof Failure || !(await watch.until(() => watch.closed, 500))) throw error;
  };
}

/** Clicks or hovers once the element can take it. It tries again only while the page has seen no press. */
export async function point(action: Action, first: Located, gesture: Gesture, patience = patienceMs): Promise<void> {
  const { signal } = action.tab;
  const start = performance.now();
  const waited = (): number => performance.now() - start;
  for (let target = first, tries = 0; ; target = await redrawn(action.tab, target), tries++) {
    let spot: Spot;
    try {
      while (tries && !(await target.frame.agent.isStill(target.id)) && waited() < restMs) await pause(10, signal);
      spot = await aimAt(target, { evenIfDisabled: gesture === 'hover' });
    } catch (error) {
      if (!(error instanceof Failure) || error instanceof NoAnswer || waited() >= patience) throw error;
      await target.frame.agent.closeLatePicker();
      await pause(30, signal);
      continue;
    }
    if (await tryGesture(action, target, gesture, spot)) return;
    if (waited() > Math.max(restMs, patience)) {
      throw new Failure('The element keeps moving or being covered, so it was not reached.');
    }
  }
}
