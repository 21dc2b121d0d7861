import type { Modifiers } from '../../page/input/synthetic.ts';
import type { Point, Query } from '../../page/protocol.ts';
import { Failure } from './failure.ts';
import type { Frame, Placed } from './frame.ts';
import { type Address, addressOf, otherTabOf } from './refs.ts';
import type { Tab } from './tab.ts';
import type { TabConnection } from './tab-connection.ts';

/** How the model names an element. Text with a ref, a selector or a row means that text within it. */
export interface Locator extends Query {
  ref?: number;
  /** What a field is to be set to. */
  value?: string;
}

export type Located = Placed & {
  /** What it was found by, to find it again if the page draws it anew. */
  locator?: Locator;
  offset?: Point;
  /** The keys that are held while it is clicked. */
  held?: Modifiers;
};

const maxCandidates = 8;

/** A locator fits nothing. */
class NotFound extends Failure {
  constructor(
    readonly reason: string,
    evidence?: string,
  ) {
    super(`${reason}. See query_elements.`, evidence);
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
  return locator.ref === tab.id && !(await addressOf(tab, tab.id)) ? { ...locator, ref: undefined } : locator;
}

function whyNotFound({ text, selector, field, row, column }: Locator): string {
  if (row || column)
    return `Nothing is in such a ${[row && 'row', column && 'column'].filter(Boolean).join(' and ')}${text ? ' with that text' : ''}`;
  if (!text) return 'Nothing matches that selector';
  return `No visible ${field ? 'field has that label' : 'element has that text'}${selector ? ' within that selector' : ''}`;
}

export function namesElement({ ref, text, selector, row, column }: Locator): boolean {
  return Boolean(ref || text || selector || row || column);
}

export async function requireAddress(tab: TabConnection, ref: number): Promise<Address> {
  const address = await addressOf(tab, ref);
  if (address) return address;
  const other = await otherTabOf(tab, ref);
  if (other)
    throw new Failure(`Ref ${ref} is in tab ${other}, not in tab ${tab.id}, so nothing was done. Pass tabId=${other}.`);
  throw new NotFound(`There is no ref ${ref} in this tab`);
}

async function byRef(tab: Tab, { ref = 0, text, row, column, field }: Locator): Promise<Placed> {
  const [top, address] = await Promise.all([tab.top(), requireAddress(tab, ref)]);
  const frame = await top.descendant(address.documentId);
  if (!frame) throw new Failure(`Ref ${ref} is from an earlier page. Get new refs from query_elements.`);
  const named = await frame.agent.describeShown(address.id);
  if (!text && !row && !column) return { ...named, frame };
  const matches = frame.place(await frame.agent.find({ within: address.id, text, row, column, field }));
  return theOnly({ matches, count: matches[0]?.count ?? 0 }, { text, row, column, field });
}

function theOnly({ matches, count }: { matches: Placed[]; count: number }, locator: Locator): Placed {
  if (!matches[0]) throw new NotFound(whyNotFound(locator));
  if (count > 1 && matches[0].behind) throw new Failure('That is only behind the open dialog. Close the dialog first.');
  if (count > 1) throw new Failure(`${count} elements match. Choose one by ref:`, matches.slice(0, maxCandidates));
  return matches[0];
}

/** The best matches for a text or selector in all visible frames, and how many there are. */
export async function search(
  top: Frame,
  { text, selector, tag, field, radioGroup, row, column }: Query,
): Promise<{ matches: Placed[]; count: number; rank: number }> {
  const all = await top.gather((frame) => frame.agent.find({ text, selector, tag, field, radioGroup, row, column }));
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
  const { ref, text, selector, value } = locator;
  const repeats =
    text && text === value && (ref || (selector && !(await search(await tab.top(), { text, selector })).count));
  return repeats ? { ...locator, text: undefined } : locator;
}

/** Scrolls a grid that draws only what is in view until it draws the cell. */
async function seekCell(top: Frame, locator: Locator): ReturnType<typeof search> {
  const drawn = await search(top, locator);
  if (drawn.count) return drawn;
  // A hidden tab fires no scroll events.
  if (await top.agent.isHidden()) await top.tab.attach();
  const outcome = await top.agent.seekPlace(locator);
  if (outcome === 'too long')
    throw new Failure('The grid is too long to search for that row. Filter or sort it first.');
  const found = outcome === 'drawn' ? await search(top, locator) : drawn;
  if (found.count || !locator.column) return found;
  throw new NotFound(whyNotFound(locator), `Columns: ${(await top.agent.columnHeadings()).slice(0, 40).join(' | ')}`);
}

/** Finds the one element that a locator names, or fails, with the candidates if there are several. */
export async function locate(tab: Tab, given: Locator): Promise<Located> {
  const locator = await withoutValueAsText(tab, await withoutTabAsRef(tab, given));
  if (locator.ref) return byRef(tab, locator);
  if (!namesElement(locator)) throw new Failure('Name the element by ref, text or selector.');
  const top = await tab.top();
  const found = await (locator.row || locator.column ? seekCell(top, locator) : search(top, locator));
  const byName = !found.count && !locator.text && locator.selector ? await selectorAsName(tab, locator) : undefined;
  return byName ?? { ...theOnly(found, locator), locator };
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
