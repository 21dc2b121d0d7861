// What the model is told about a page after an action, so that it seldom has to look again.
import type { BrowserResult } from '../../generated/wire.gen.ts';
import type { Frame, Placed } from './frame.ts';
import { findHandlers } from './handlers.ts';
import { fitting, linesOf, onScreenFirst, withoutEchoes } from './lines.ts';
import type { Tab } from './tab.ts';
import { replyOverhead } from './tokens.ts';

export type View = Pick<BrowserResult, 'data' | 'hint'>;

const lookTokens = 900;
const changeTokens = 600;
const namedGone = 3;

export async function heading(tab: Tab): Promise<string> {
  const { title = '', url = '' } = await tab.info();
  // Chrome titles a page that has no title with its address.
  const name = url.includes(title) ? '' : title.slice(0, 120);
  return [name, url.length > 200 ? `${url.slice(0, 200)}…` : url].filter(Boolean).join('\n');
}

/** All that the chat could be shown of a page. It counts as seen from now on. */
export function listItems(top: Frame, withText = false): Promise<Placed[]> {
  return top.gather(async (frame) => {
    await findHandlers(frame);
    return frame.agent.list(frame.tab.call.chat, { withText });
  });
}

/** The items that fit, in reading order. Those on screen are chosen first, and text gets at most a third if both do not fit. */
function choose(tab: Tab, items: Placed[], wanted: number): Placed[] {
  const tokens = Math.min(wanted, tab.call.maxTokens - 3 * replyOverhead);
  const ordered = onScreenFirst(items);
  const texts = ordered.filter(({ kind }) => kind === 'text');
  const someText = new Set(fitting(texts, tokens / 3));
  const preferred = ordered.filter((item) => item.kind !== 'text' || someText.has(item));
  const chosen = new Set(fitting([...preferred, ...texts.slice(someText.size)], tokens));
  return items.filter((item) => chosen.has(item));
}

function hintFor(all: Placed[], shown: Placed[]): string | undefined {
  const left = (kind: string): number =>
    all.filter((item) => item.kind === kind).length - shown.filter((item) => item.kind === kind).length;
  const hints = [
    left('control') && `${left('control')} more controls: query_elements.`,
    (left('text') || shown.some(({ kind, name }) => kind === 'text' && name.endsWith('…'))) &&
      'More text: page_content.',
  ];
  return hints.filter(Boolean).join(' ') || undefined;
}

/** The title, the address and the top of a page that the chat has not seen. */
export async function firstLook(top: Frame, tokens = lookTokens): Promise<View> {
  const items = withoutEchoes(await listItems(top, true));
  const shown = choose(top.tab, items, tokens);
  const [title, lines] = await Promise.all([heading(top.tab), linesOf(shown)]);
  return { data: [title, ...lines].join('\n'), hint: hintFor(items, shown) };
}

/** What is on screen. */
export async function screenView(top: Frame): Promise<View> {
  const items = withoutEchoes(await listItems(top, true)).filter(({ onScreen }) => onScreen);
  const shown = choose(top.tab, items, lookTokens);
  return { data: (await linesOf(shown)).join('\n'), hint: hintFor(items, shown) };
}

export function changedItems(top: Frame): Promise<Placed[]> {
  return top.gather((frame) => frame.agent.changes(frame.tab.call.chat));
}

function goneLine(gone: Placed[]): string[] {
  if (!gone.length) return [];
  const controlsFirst = gone.toSorted((a, b) => Number(b.kind === 'control') - Number(a.kind === 'control'));
  const names = controlsFirst.slice(0, namedGone).map(({ name, role }) => name || role);
  return [`Gone: ${names.join(', ')}${gone.length > namedGone ? ` and ${gone.length - namedGone} more` : ''}`];
}

export async function describeChanges(tab: Tab, items: Placed[]): Promise<View> {
  const present = withoutEchoes(items.filter(({ change }) => change !== 'gone'));
  const shown = choose(tab, present, changeTokens);
  const lines = await linesOf(shown);
  const section = (title: string, change: string): string[] => {
    const own = lines.filter((_, index) => shown[index]?.change === change);
    return own.length ? [title, ...own] : [];
  };
  const gone = goneLine(withoutEchoes(items.filter(({ change }) => change === 'gone')));
  const data = [
    ...section('New:', 'new'),
    ...section('Changed:', 'changed'),
    ...section('Now in this order:', 'moved'),
    ...gone,
  ].join('\n');
  return { data, hint: hintFor(present, shown) };
}
