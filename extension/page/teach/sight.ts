// Reports what the document shows, in the terms of an action's report.
import { lastSeenBy } from '../model/model.ts';
import { changes } from '../reports/changes.ts';
import { list } from '../reports/listing.ts';
import { report, stamp, viewer } from './link.ts';

const firstSeen = new WeakMap<Element, number>();
let isKnown = false;

export function forgetPage(): void {
  isKnown = false;
}

/** When an element was first on show. */
export function shownSince(element: Element): number {
  return firstSeen.get(element) ?? Date.now();
}

export function look(): Promise<void> | undefined {
  if (!document.body) return undefined;
  const [whole, now] = [!isKnown, stamp()];
  const items = (whole ? list(viewer, { withText: true }) : changes(viewer)).filter(({ kind }) => kind !== 'frame');
  isKnown = true;
  for (const { element, concealed } of lastSeenBy(viewer)?.entries ?? [])
    if (!concealed && !firstSeen.has(element)) firstSeen.set(element, now.at);
  return items.length ? report({ ...now, items, sight: { whole, title: document.title, lines: [] } }) : undefined;
}
