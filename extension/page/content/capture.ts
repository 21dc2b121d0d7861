import { elementOf } from '../handles.ts';
import { regionOf } from '../model/region.ts';
import { isSecret } from '../model/roles.ts';
import { allRoots } from '../model/tree.ts';
import { type Point, Refusal } from '../protocol.ts';

export interface Box extends Point {
  width: number;
  height: number;
}

let covers: Animation[] = [];

/** Blanks our own UI, and passwords that the page shows in the clear. An animation leaves the DOM as it is. */
export function coverSecrets(): void {
  // It lapses by itself if the worker is stopped before it can uncover them.
  const hold = (element: Element, frame: Keyframe): Animation => element.animate([frame, frame], 60_000);
  const fields = allRoots().flatMap((root) => [...root.querySelectorAll('input:not([type=password])')]);
  covers.push(
    ...fields.filter(isSecret).map((field) => hold(field, { clipPath: 'inset(50%)' })),
    ...[...document.querySelectorAll('[data-outrigger-ui]')].map((ours) => hold(ours, { opacity: 0 })),
  );
}

export function uncoverSecrets(): void {
  for (const cover of covers) cover.cancel();
  covers = [];
}

/** Brings an element into view, and returns its box in the frame's viewport. */
export function boxOf(id: number): Box {
  const element = regionOf(id);
  element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  const { x, y, width, height } = element.getBoundingClientRect();
  if (width < 1 || height < 1) throw new Refusal('The element has no size.');
  return { x, y, width, height };
}

/** Where the viewport of the frame in an element begins. */
export function contentOrigin(hostId: number): Point {
  const host = elementOf(hostId);
  host.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  const { x, y } = host.getBoundingClientRect();
  const { paddingLeft, paddingTop } = getComputedStyle(host);
  return {
    x: x + host.clientLeft + Number.parseFloat(paddingLeft),
    y: y + host.clientTop + Number.parseFloat(paddingTop),
  };
}
