import type { Inspect } from '../../page/entries/inspect.ts';
import type { Frame, Remote } from '../engine/frame.ts';
import { type Locator, locatePart } from '../engine/locate.ts';
import type { Tab } from '../engine/tab.ts';

/** A document, or one element of it. */
export interface Region {
  frame: Frame;
  within?: number;
}

const maxFrames = 50;

export function inspect(frame: Frame): Remote<Inspect> {
  return frame.entry<Inspect>('inspect');
}

/** The element that the arguments name, or else the page. */
export async function regionOf(tab: Tab, locator: Locator): Promise<Region> {
  const target = await locatePart(tab, locator);
  const frame = target?.frame ?? (await tab.top());
  await frame.agent.parsed();
  return { frame, within: target?.id };
}

export async function framesIn({ frame, within }: Region): Promise<Region[]> {
  if (!(await frame.children()).length) return [];
  const [hosts, children] = await Promise.all([inspect(frame).shownFrames(within), frame.childrenByHost()]);
  return hosts.flatMap((host) => children.get(host) ?? []).map((child) => ({ frame: child }));
}

/** The region, and the visible frames in it at any depth that answer. */
export async function withFrames(region: Region): Promise<Region[]> {
  const regions = [region, ...(await framesIn(region))];
  for (let next = 1; next < Math.min(regions.length, maxFrames); next++) {
    const inner = regions[next] as Region;
    regions.push(...((await inner.frame.optional(framesIn(inner))) ?? []));
  }
  return regions.slice(0, maxFrames);
}

/** Asks each region. Only the first has to answer: a stuck frame gives `fallback`. */
export function askEach<T>(regions: Region[], fallback: T, ask: (region: Region) => Promise<T>): Promise<T[]> {
  return Promise.all(
    regions.map(
      async (region, index) => (index ? await region.frame.optional(ask(region)) : await ask(region)) ?? fallback,
    ),
  );
}
