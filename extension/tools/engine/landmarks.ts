// A workflow names its targets by landmark. Here they become refs, which is all that the tools need to know.
import type { BrowserCall, Landmark } from '../../generated/wire.gen.ts';
import type { Recorded } from '../../page/landmarks/landmarks.ts';
import { Failure, NoAnswer } from './failure.ts';
import type { Placed } from './frame.ts';
import type { Located } from './locate.ts';
import { addressOf, refsFor } from './refs.ts';
import { Tab } from './tab.ts';
import { DialogOpen } from './tab-connection.ts';
import { poll } from './timing.ts';

/** How long a page that is still drawing gets to show a target. */
const patienceMs = 10_000;

async function fitsOf(tab: Tab, landmarks: Landmark[]): Promise<Placed[][]> {
  const top = await tab.current();
  tab.requireJudgedSite(top.url);
  return Promise.all(landmarks.map((landmark) => top.gather(({ agent }) => agent.findLandmark(landmark))));
}

async function refsOf(tab: Tab, landmarks: Landmark[]): Promise<number[]> {
  // This wakes the tab, without tying the call to a page that may yet be replaced.
  await new Tab(tab.id, tab.call, tab.signal).top();
  let fits: Placed[][] = [];
  await poll(patienceMs, tab.signal, async () => {
    fits = await fitsOf(tab, landmarks).catch((error: unknown) => {
      // The page is just being replaced.
      if (error instanceof NoAnswer && !(error instanceof DialogOpen)) return [];
      throw error;
    });
    // A hidden tab draws nothing and runs its timers late.
    const allThere = fits.length && fits.every(({ length }) => length);
    if (!allThere) await tab.attach();
    return allThere;
  });
  const addresses = landmarks.map((_, index) => {
    const [only, ...others] = fits[index] ?? [];
    if (!only) throw new Failure(`Target ${index + 1} is not on the page.`);
    if (others.length) throw new Failure(`Several elements fit target ${index + 1}:`, [only, ...others]);
    return { documentId: only.frame.documentId, id: only.id };
  });
  return refsFor(tab, addresses);
}

/** Whether the call's refs are to a document that is gone, as when Chrome discarded the tab. */
async function isReloaded(tab: Tab, args: unknown): Promise<boolean> {
  const given = args as { ref?: number; sourceRef?: number; fields?: Array<{ ref?: number }> };
  const ref = given.ref || given.sourceRef || given.fields?.find((field) => field.ref)?.ref;
  if (!ref || ref === tab.id) return false;
  const address = await addressOf(tab, ref);
  return !address || !(await (await tab.top()).descendant(address.documentId));
}

/** The call's arguments, with a ref for each landmark that it goes by. */
export async function withRefs(tab: Tab, { tool, args, find, shown }: BrowserCall): Promise<unknown> {
  const landmarks = find ?? (shown && (await isReloaded(tab, args)) ? shown : undefined);
  if (!landmarks) return args;
  const refs = await refsOf(tab, landmarks);
  const given = args as { fields?: object[] };
  if (tool === 'drag_drop') return { ...given, sourceRef: refs[0], targetRef: refs[1] };
  if (given.fields)
    return { ...given, fields: given.fields.map((field, index) => ({ ...field, text: undefined, ref: refs[index] })) };
  return { ...given, ...(tool !== 'keyboard_input' && { text: undefined }), ref: refs[0] };
}

/** A row and a column name a cell better than its present words do, so a workflow's step keeps them. */
export function areCells(elements: Located[]): boolean {
  const locators = elements.map(({ locator }) => locator);
  return locators.some((each) => each?.row || each?.column) && locators.every((each) => each && !each.ref);
}

/** Only a recording needs these, so an element that has just been drawn anew does not fail its call. */
export function recordsOf(elements: Located[], { chat }: BrowserCall): Promise<Recorded[] | undefined> {
  if (areCells(elements)) return Promise.resolve(undefined);
  return Promise.all(elements.map(({ frame, id }) => frame.agent.recordOf(chat, id))).catch((error: unknown) => {
    if (error instanceof Failure) return undefined;
    throw error;
  });
}
