// What the model is told about a page after an action, so that it seldom has to look again.

import type { BrowserResult } from '../../generated/wire.gen.ts';
import { shorten } from '../../page/model/text.ts';
import type { ListOptions } from '../../page/reports/listing.ts';
import type { Frame, Placed } from './frame.ts';
import { findHandlers } from './handlers.ts';
import { linesOf, withoutEchoes } from './lines.ts';
import { chosen, folded, inRows, noteShown } from './outline.ts';
import type { TabConnection } from './tab-connection.ts';
import { replyOverhead } from './tokens.ts';

export type View = Pick<BrowserResult, 'data' | 'hint'>;

const lookTokens = 1500;
const changeTokens = 1200;
const namedGone = 3;

export async function heading(tab: TabConnection): Promise<string> {
  const { title = '', url = '' } = await tab.info();
  // Chrome titles a page that has no title with its address.
  const name = url.includes(title) ? '' : shorten(title, 120);
  return [name, url.length > 200 ? `${url.slice(0, 200)}…` : url].filter(Boolean).join('\n');
}

/** All that the chat could be shown of a page. It counts as seen from now on. */
export async function listItems(top: Frame, options: ListOptions): Promise<Placed[]> {
  // An outline shows the text, which can be clicked as it is. A list of controls has to know which text is one.
  await findHandlers(top, !options.withText);
  return top.gather((frame) => frame.agent.list(frame.tab.call.chat, options));
}

function choose(tab: TabConnection, items: Placed[], wanted: number): Placed[] {
  const shown = chosen(items, Math.min(wanted, tab.call.maxTokens - 3 * replyOverhead));
  noteShown(tab.call.chat, shown);
  return shown;
}

async function outlineItems(top: Frame): Promise<Placed[]> {
  return inRows(withoutEchoes(await listItems(top, { withText: true })));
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

/** The title, the address and the top of a page that the chat has not seen. One that asks for so many `tokens` gets nothing folded. */
export async function firstLook(top: Frame, tokens?: number): Promise<View> {
  const whole = await outlineItems(top);
  const items = tokens ? whole : folded(top.tab.call.chat, whole);
  const shown = choose(top.tab, items, tokens ?? lookTokens);
  const [title, lines] = await Promise.all([heading(top.tab), linesOf(shown)]);
  return { data: [title, ...lines].join('\n'), hint: hintFor(items, shown) };
}

/** What is on screen. */
export async function screenView(top: Frame): Promise<View> {
  const items = (await outlineItems(top)).filter(({ onScreen }) => onScreen);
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

export async function describeChanges(tab: TabConnection, items: Placed[]): Promise<View> {
  const present = inRows(withoutEchoes(items.filter(({ change }) => change !== 'gone')));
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

/** For an action that changed no text or control. wasm/workflow/changes.go knows such a reply by its words. */
export async function describeTraces(frame: Frame, hadInput: boolean): Promise<View & { text: string }> {
  const { restyled, focused, selectedText, scrolled } =
    (hadInput && (await frame.optional(frame.agent.traces()))) || {};
  const lines = await linesOf(frame.place([restyled, focused].filter((item) => item !== undefined)));
  const data = [
    restyled && `Looks different: ${lines[0]}`,
    focused && `Has the focus: ${lines.at(-1)}`,
    selectedText && `Selected: ${JSON.stringify(selectedText)}`,
    scrolled && 'The view scrolled.',
  ].filter(Boolean);
  if (data.length) return { text: 'No other change shows in the text or controls.', data: data.join('\n') };
  return {
    text: 'Unconfirmed: no change shows in the text or controls. It may have worked, or be under way. Before you repeat it, check with wait_element, capture_page or a page that would show the result.',
  };
}
