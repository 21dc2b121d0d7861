// The frame around every action: send input once, wait for the page to react, say what changed.
import type { BrowserResult } from '../../generated/wire.gen.ts';
import { interceptPickers } from './debugger.ts';
import { unshareLog } from './download-log.ts';
import { Failure, NoAnswer, orStopped } from './failure.ts';
import type { Frame, Placed } from './frame.ts';
import { addToGroup, noteOpener, openerOf } from './groups.ts';
import { guardOf } from './guard.ts';
import { type Input, inputFor } from './input.ts';
import { linesOf } from './lines.ts';
import { followNewTab, orderNewTabs } from './new-tabs.ts';
import { changedItems, describeChanges, describeTraces, firstLook, heading, type View } from './report.ts';
import { Tab } from './tab.ts';
import { DialogOpen } from './tab-connection.ts';
import { startNotingTimers, stopNotingTimers } from './timers.ts';
import { poll } from './timing.ts';
import type { Context } from './tool.ts';
import { Watch } from './watch.ts';

const timerSlackMs = 20;

export class Action {
  /** Something may have reached the page. From then on, silence from it is no longer a plain failure. */
  sent = false;
  /** What changed on the page, once it has settled. */
  changes?: Placed[];
  /** Leaves out of the reply the changes that only repeat what the model asked for. */
  isExpected: (item: Placed) => boolean = () => false;
  /** Its effect was read back, so a page that shows nothing else is no cause for doubt. */
  confirmed = false;
  /** Set while a dialog that opened now would leave the action half done: what to say then. */
  ifBlocked?: string;
  /** Runs once the page has settled, and may fail the action. */
  verify?: () => Promise<void>;

  constructor(
    readonly tab: Tab,
    readonly input: Input,
    readonly watch: Watch,
    /** The frame that input went to last. */
    public frame: Frame,
    /** What the model is told if nothing fails. */
    public done: string,
  ) {}

  /** Does something that the page will notice. */
  send<T>(frame: Frame, work: () => Promise<T>): Promise<T> {
    this.tab.signal.throwIfAborted();
    this.sent = true;
    this.frame = frame;
    return work();
  }
}

export async function failureResult({ message, evidence }: Failure): Promise<BrowserResult> {
  const data = typeof evidence === 'string' ? evidence : (await linesOf(evidence)).join('\n');
  return { failed: true, text: message, data };
}

export function combine(first: BrowserResult, second: Partial<BrowserResult>): BrowserResult {
  const join = (parts: Array<string | undefined>, gap: string): string => parts.filter(Boolean).join(gap);
  return {
    ...first,
    ...second,
    text: join([first.text, second.text], ' '),
    data: join([first.data, second.data], '\n'),
  };
}

/** A page that cannot be looked at does not undo what was done to get there. */
export async function orExplanation(view: Promise<Partial<BrowserResult>>): Promise<Partial<BrowserResult>> {
  try {
    return await view;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    const { text, data } = await failureResult(error);
    return { text, data };
  }
}

export function look(tab: Tab): Promise<Partial<BrowserResult>> {
  return orExplanation(tab.current().then(firstLook));
}

/** Waits for a tab that has just been made to show its page. */
export async function settleNewTab(tab: Tab, ms = 30_000): Promise<void> {
  await Watch.during(tab, async (watch) => {
    await poll(ms, tab.signal, async () => {
      const { url, pendingUrl } = await tab.info();
      return url && !pendingUrl;
    });
    await watch.settle(undefined, ms);
  });
}

/** Takes over the tabs that the page opened, and gives the user back the one that they were looking at. */
async function adopt(context: Context, watch: Watch, front: chrome.tabs.Tab[]): Promise<Partial<BrowserResult>> {
  const { opened } = watch;
  for (const id of opened) {
    const { active, windowId } = await chrome.tabs.get(id).catch(() => ({ active: false, windowId: 0 }));
    const previous = front.find((tab) => tab.windowId === windowId)?.id;
    if (active && previous) await chrome.tabs.update(previous, { active: true }).catch(() => undefined);
    await Promise.all([addToGroup(id, context.call), noteOpener(id, context.tab.id)]);
  }
  const tab = new Tab(opened.at(-1) ?? 0, context.call, context.signal);
  const view = await orExplanation(settleNewTab(tab).then(() => look(tab)));
  const { downloading } = watch;
  const downloads = await watch.downloads();
  const shown = await tab.info().catch(() => undefined);
  if (!shown) return combine({ text: 'A new tab opened and closed again.' }, downloads);
  if (downloading && ['', 'about:blank'].includes(shown.url ?? '')) {
    // Chrome closes a tab that only downloads, unless it began blank.
    if (downloads.downloads) await chrome.tabs.remove(tab.id).catch(() => undefined);
    return downloads;
  }
  opened.forEach(unshareLog);
  context.source = tab;
  return combine(
    { text: `Tab ${tab.id} opened, and you now work in it.`, workingTab: tab.id, openedTabs: opened },
    combine({ text: '', ...downloads }, view),
  );
}

/** What became of the tab, once it has settled. */
export async function aftermath(
  watch: Watch,
  top: Frame | undefined,
  action?: Action,
): Promise<Partial<BrowserResult>> {
  const { tab } = watch;
  if (watch.closed) {
    const openerId = await openerOf(tab.id);
    return {
      text: `The tab closed.${openerId ? ` You now work in tab ${openerId}, which opened it.` : ''}`,
      workingTab: openerId,
      tabClosed: true,
    };
  }
  const notes = [watch.unfinished && 'The page is still loading.'];
  let view: View & { text?: string };
  if (watch.error && watch.error !== 'net::ERR_ABORTED') {
    view = { text: `The page did not load (${watch.error}).` };
  } else if (watch.committed || !top) {
    view = combine({ text: action ? 'A new page loaded.' : '' }, await look(tab));
  } else {
    const items = action?.changes ?? (await changedItems(top));
    view = await describeChanges(
      tab,
      items.filter((item) => !action?.isExpected(item)),
    );
    if (watch.rerouted) view.data = `${await heading(tab)}\n${view.data}`.trim();
    const hasNews = items.length || watch.rerouted || watch.alerts.length || watch.downloading || watch.picker;
    if (watch.error && !watch.downloading && !guardOf(tab.id)?.heldBack)
      notes.push('A navigation began and was dropped: the server sent no page.');
    else if (!hasNews) view = action?.confirmed ? {} : await describeTraces(action?.frame ?? top, Boolean(action));
  }
  const alerts = watch.alerts.map((message) => `Alert: ${JSON.stringify(message)}`);
  return combine(
    combine({ text: notes.filter(Boolean).join(' '), data: alerts.join('\n') }, await watch.downloads()),
    view,
  );
}

/** Lets the page react, and finds what changed. If nothing came or went, the timers that the input set get their turn. */
async function observe(action: Action, top: Frame, timed: Frame): Promise<void> {
  const { watch, tab, frame } = action;
  const changes: Placed[] = [];
  const hasNews = async (): Promise<boolean> => {
    if (!watch.left) changes.push(...((await watch.unlessLeft(changedItems(top))) ?? []));
    return watch.left || watch.downloading || changes.some(({ change }) => change !== 'changed');
  };
  await watch.settle(frame);
  if (watch.left) return;
  const [due, answered] = await Promise.all([watch.unlessLeft(stopNotingTimers(timed)), hasNews()]);
  const dueMs = (changes.length || action.verify || action.confirmed ? due?.short : due?.long) ?? 0;
  const waits = !answered && dueMs > 0;
  if (waits) await poll(dueMs + timerSlackMs, tab.signal, hasNews);
  if (waits || watch.left) {
    await watch.settle(frame);
    await hasNews();
  }
  // Of a control that changed twice, the later state counts.
  const isSuperseded = ({ id, frame }: Placed, index: number): boolean =>
    id > 0 && changes.slice(index + 1).some((later) => later.id === id && later.frame.documentId === frame.documentId);
  action.changes = waits ? changes.filter((item, index) => !isSuperseded(item, index)) : changes;
}

/** Performs an action in a frame of the judged page, and reports it as `done` with what changed. */
export async function act(
  context: Context,
  frame: Frame,
  done: string,
  perform: (action: Action) => Promise<void>,
): Promise<BrowserResult> {
  const { tab, call } = context;
  const top = await tab.top();
  const [input, front] = await Promise.all([
    inputFor(tab),
    chrome.tabs.query({ active: true }),
    top.gather(({ agent }) => agent.remember(call.chat)),
    startNotingTimers(frame),
    orderNewTabs(frame, 'start'),
  ]).catch((error: unknown) => Promise.reject(orStopped(error, context.signal)));
  return Watch.during(tab, async (watch) => {
    const action = new Action(tab, input, watch, frame, done);
    let failure: BrowserResult | undefined;
    const following: Array<Promise<unknown>> = [];
    watch.onBlankTab = (tabId) => following.push(followNewTab(frame, tabId).catch(() => undefined));
    const attempt = async (step: () => Promise<unknown>): Promise<void> => {
      try {
        await step();
      } catch (error) {
        if (!action.sent || !(error instanceof Failure) || error instanceof DialogOpen) throw error;
        if (error instanceof NoAnswer) throw new Error(error.message);
        failure = await failureResult(error);
      }
    };
    try {
      await attempt(() => perform(action));
      if (!failure) action.ifBlocked = undefined;
      await attempt(() => observe(action, top, frame));
      await Promise.all(following);
      if (!failure && !watch.left) await attempt(async () => action.verify?.());
    } catch (error) {
      if (!action.sent) throw orStopped(error, context.signal);
      if (!(error instanceof DialogOpen)) throw error;
      const { ifBlocked } = action;
      const result = failure ?? { failed: Boolean(ifBlocked), text: ifBlocked ?? action.done };
      return combine(result, { text: error.message, data: error.evidence as string });
    } finally {
      if (input.trusted) void interceptPickers(tab.id, false);
      void orderNewTabs(frame, 'stop');
      if (!action.changes && !watch.left) stopNotingTimers(frame).catch(() => undefined);
    }
    // The failure says what happened.
    action.confirmed ||= Boolean(failure);
    const notes = [
      !input.trusted && 'The debugger is unavailable, so the input was simulated; some pages ignore that.',
      watch.picker && 'The page asks for a file: call file_upload on the same element.',
    ];
    const result = combine(failure ?? { text: action.done }, { text: notes.filter(Boolean).join(' ') });
    const after = watch.opened.length ? adopt(context, watch, front) : aftermath(watch, top, action);
    return combine(result, await orExplanation(after));
  });
}
