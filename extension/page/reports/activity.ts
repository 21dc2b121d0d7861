// Tells the worker whether the document is still reacting. The worker keeps the time,
// because a background tab throttles timers and draws no frames.
import { elementOf } from '../handles.ts';
import { lastSeenBy } from '../model/model.ts';
import { awaitsEntrance } from './traces.ts';

interface Pulse {
  /** The document changed during the last frame, or something is fading or sliding into place. */
  busy: boolean;
  mutated: boolean;
  /** It has asked for another document. */
  leaving: boolean;
}

const revealing = /opacity|visibility|transform|translate|scale|height|width|^(top|left|right|bottom)$/i;
let leaving = false;
let hadInput = false;

// A sandboxed document has no navigation object.
const { navigation } = globalThis as { navigation?: EventTarget };
navigation?.addEventListener('navigate', (event) => {
  leaving = !(event as Event & { destination: { sameDocument: boolean } }).destination.sameDocument;
});
for (const type of ['navigatesuccess', 'navigateerror']) {
  navigation?.addEventListener(type, () => {
    leaving = false;
  });
}

navigation?.addEventListener('currententrychange', () => {
  hadInput = false;
});

export function noteInput(): void {
  hadInput = true;
}

/** Whether the chat has yet to see the document, and whether it has had input from us since it last navigated. */
export function standing(chat: string): { isNew: boolean; hadInput?: boolean; readyState?: DocumentReadyState } {
  return { isNew: !lastSeenBy(chat), hadInput, readyState: document.readyState };
}

export function isHidden(): boolean {
  return document.hidden;
}

/** Resolves once the page's next frame callbacks, and the tasks that they queue, have run. */
async function nextFrame(): Promise<void> {
  if (!document.hidden) {
    // A frame that is out of view gets no callbacks either.
    await new Promise((resolve) => {
      requestAnimationFrame(resolve);
      setTimeout(resolve, 40);
    });
  }
  await new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });
}

function isRevealing({ playState, effect }: Animation): boolean {
  if (playState !== 'running' || !(effect instanceof KeyframeEffect) || effect.pseudoElement) return false;
  const isBrief = Number(effect.getComputedTiming().endTime) <= 1000;
  return isBrief && effect.getKeyframes().some((frame) => Object.keys(frame).some((name) => revealing.test(name)));
}

export async function pulse(): Promise<Pulse> {
  let mutated = false;
  const observer = new MutationObserver(() => {
    mutated = true;
  });
  observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  await nextFrame();
  observer.disconnect();
  const result = { busy: mutated || document.getAnimations().some(isRevealing) || awaitsEntrance(), mutated, leaving };
  leaving = false;
  return result;
}

/** Whether an element stays where it is over two frames. */
export async function isStill(id: number): Promise<boolean> {
  const place = (): string => JSON.stringify(elementOf(id).getBoundingClientRect());
  const before = place();
  await nextFrame();
  await nextFrame();
  return place() === before;
}

/** There is no such wait for `load`: Chrome holds that event back while a script of ours has yet to answer. */
export async function parsed(): Promise<void> {
  if (document.readyState !== 'loading') return;
  await new Promise((resolve) => document.addEventListener('readystatechange', resolve, { once: true }));
}

/** Only a page that has had input may ask before it is left. */
export function mayAskBeforeLeaving(): boolean {
  return navigator.userActivation.hasBeenActive;
}
