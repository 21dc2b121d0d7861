import type { Point, Query } from '../../page/protocol.ts';
import { Failure } from './failure.ts';
import type { Frame, Placed } from './frame.ts';
import { addressOf } from './refs.ts';
import type { Tab } from './tab.ts';

/** How the model names an element. A ref wins; text with a selector means that text within it. */
export interface Locator extends Query {
  ref?: number;
  /** What a field is to be set to. */
  value?: string;
}

export type Located = Placed & {
  /** What it was found by, to find it again if the page draws it anew. */
  locator?: Locator;
  offset?: Point;
};

const maxCandidates = 8;

/** A locator fits nothing. */
class NotFound extends Failure {
  constructor(readonly reason: string) {
    super(`${reason}. See query_elements.`);
  }
}

/** The part of a page that a locator names is not there. */
export class NoSuchPart extends Failure {
  constructor(readonly reason: string) {
    super(`${reason}. For the whole page, leave out ref, text and selector.`);
  }
}

/** Small models fill in every parameter, and give the tab's id as ref when they have no ref. */
async function withoutTabAsRef(tab: Tab, locator: Locator): Promise<Locator> {
  return locator.ref === tab.id && !(await addressOf(tab.id, tab.id)) ? { ...locator, ref: undefined } : locator;
}

function whyNotFound({ text, selector, field }: Locator): string {
  if (!text) return 'Nothing matches that selector';
  return `No visible ${field ? 'field has that label' : 'element has that text'}${selector ? ' within that selector' : ''}`;
}

export function namesElement({ ref, text, selector }: Locator): boolean {
  return Boolean(ref || text || selector);
}

async function byRef(tab: Tab, ref: number): Promise<Placed> {
  const [top, address] = await Promise.all([tab.top(), addressOf(tab.id, ref)]);
  if (!address) throw new NotFound(`There is no ref ${ref} in this tab`);
  const frame = await top.descendant(address.documentId);
  if (!frame) throw new Failure(`Ref ${ref} is from an earlier page. Get new refs from query_elements.`);
  return { ...(await frame.agent.describe(address.id)), frame };
}

/** The best matches for a text or selector in all visible frames, and how many there are. */
export async function search(
  top: Frame,
  { text, selector, tag, field, radioGroup }: Query,
): Promise<{ matches: Placed[]; count: number; rank: number }> {
  const all = await top.gather((frame) => frame.agent.find({ text, selector, tag, field, radioGroup }));
  const rank = Math.min(...all.map((match) => match.rank));
  const matches = all.filter((match) => match.rank === rank);
  const counts = new Map(matches.map(({ frame, count }) => [frame, count]));
  return { matches, rank, count: [...counts.values()].reduce((sum, count) => sum + count, 0) };
}

/** Small models also give a control's name as its selector. Only the exact name of one control will do. */
async function selectorAsName(tab: Tab, { selector, ...rest }: Locator): Promise<Located | undefined> {
  const locator = { ...rest, text: selector };
  const { matches, count, rank } = await search(await tab.top(), locator);
  const [match] = matches;
  // Rank 0 is a control that shows. A heading with the same words ranks lower.
  return count === 1 && rank === 0 && match && match.name === selector ? { ...match, locator } : undefined;
}

/** Small models also repeat a field's value as text, which is meant for its label. */
async function withoutValueAsText(tab: Tab, locator: Locator): Promise<Locator> {
  const { text, selector, value } = locator;
  const repeats = selector && text && text === value && !(await search(await tab.top(), { text, selector })).count;
  return repeats ? { ...locator, text: undefined } : locator;
}

/** Finds the one element that a locator names, or fails, with the candidates if there are several. */
export async function locate(tab: Tab, given: Locator): Promise<Located> {
  const locator = await withoutValueAsText(tab, await withoutTabAsRef(tab, given));
  if (locator.ref) return byRef(tab, locator.ref);
  if (!namesElement(locator)) throw new Failure('Name the element by ref, text or selector.');
  const { matches, count } = await search(await tab.top(), locator);
  const [match] = matches;
  if (!match) {
    const byName = locator.text ? undefined : await selectorAsName(tab, locator);
    if (byName) return byName;
    throw new NotFound(whyNotFound(locator));
  }
  if (count > 1) throw new Failure(`${count} elements match. Choose one by ref:`, matches.slice(0, maxCandidates));
  return { ...match, locator };
}

/** Like `locate`, for a tool that works on the whole page when no element is named. */
export async function locateIfNamed(tab: Tab, { ref, text, selector }: Locator): Promise<Located | undefined> {
  const locator = await withoutTabAsRef(tab, { ref, text, selector });
  return namesElement(locator) ? locate(tab, locator) : undefined;
}

/** Like `locateIfNamed`, for a tool that the model most often means to use on the whole page. */
export function locatePart(tab: Tab, locator: Locator): Promise<Located | undefined> {
  return locateIfNamed(tab, locator).catch((error: unknown) => {
    throw error instanceof NotFound ? new NoSuchPart(error.reason) : error;
  });
}

async function frameIn(frame: Frame, host: number): Promise<Frame> {
  const child = (await frame.childrenByHost()).get(host);
  if (!child) throw new Failure('That is in a frame that Chrome does not let extensions control.');
  return child;
}

export async function locateFocused(frame: Frame): Promise<Located> {
  const item = await frame.agent.describeFocused();
  return item.kind === 'frame' ? locateFocused(await frameIn(frame, item.id)) : { ...item, frame };
}

export async function locatePoint(frame: Frame, point: Point): Promise<Located> {
  const { item, offset } = await frame.agent.pointedAt(point);
  return item.kind === 'frame' ? locatePoint(await frameIn(frame, item.id), offset) : { ...item, frame, offset };
}
