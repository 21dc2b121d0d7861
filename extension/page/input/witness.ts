// Input counts only if the page saw it. A witness listens for it, and swallows a press that
// lands on the wrong element because the page moved after we aimed.

import { elementOf } from '../handles.ts';
import { focusedElement } from '../model/tree.ts';
import type { Point } from '../protocol.ts';
import { noteInput } from '../reports/activity.ts';
import { watchTraces } from '../reports/traces.ts';
import { type AimOptions, aim, reaches } from '../targets/aim.ts';

interface Seen {
  /** The types of the events that reached the element. */
  events: string[];
  /** A press went elsewhere, and was swallowed. */
  missed: boolean;
}

/** If the worker dies in mid-click, the user's own clicks must not be swallowed. */
const lifetimeMs = 2000;
const pressEvents = [
  'pointerdown',
  'mousedown',
  'pointerup',
  'mouseup',
  'click',
  'auxclick',
  'dblclick',
  'contextmenu',
];

let current: { events: Set<string>; missed: boolean; stop: AbortController } | undefined;

function listen(types: string[], hear: (event: Event, seen: NonNullable<typeof current>) => void): void {
  noteInput();
  current?.stop.abort();
  const seen = { events: new Set<string>(), missed: false, stop: new AbortController() };
  current = seen;
  for (const type of types)
    addEventListener(type, (event) => hear(event, seen), { capture: true, signal: seen.stop.signal });
}

/** Aims at an element and listens for the pointer there. */
export function expectPointer(id: number, options: AimOptions): Point {
  const point = aim(id, options);
  const element = elementOf(id);
  const expiry = performance.now() + lifetimeMs;
  listen(['pointermove', 'dragend', 'drop', ...pressEvents], (event, seen) => {
    const { type, clientX: x, clientY: y } = event as MouseEvent;
    if (type === 'pointermove') {
      if (reaches(element, { x, y })) seen.events.add(type);
      return;
    }
    if (type === 'pointerdown' && !seen.events.has(type) && !reaches(element, { x, y })) seen.missed = true;
    if (!seen.missed) {
      if (type === 'pointerdown' && !seen.events.has(type)) watchTraces(element);
      if (type !== 'click' || reaches(element, { x, y })) seen.events.add(type);
    } else if (event.timeStamp < expiry) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      // Too late to be sure that it is ours, so it goes through and the outcome is unknown.
      seen.missed = false;
      seen.stop.abort();
    }
  });
  return point;
}

/** Listens for keys. Those that are meant for one field are swallowed once the focus has left it. */
export function expectKeys(field?: Element): void {
  const expiry = performance.now() + lifetimeMs;
  watchTraces(focusedElement() ?? document.documentElement);
  listen(['keydown', 'beforeinput', 'input'], (event, seen) => {
    const hasStrayed = field && event.type === 'keydown' && focusedElement() !== field;
    if (!hasStrayed || event.timeStamp > expiry) return void seen.events.add(event.type);
    event.preventDefault();
    event.stopImmediatePropagation();
  });
}

/** Stops listening, and says what arrived. */
export function witnessed(): Seen {
  current?.stop.abort();
  return { events: [...(current?.events ?? [])], missed: current?.missed ?? false };
}
