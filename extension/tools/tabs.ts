import type { ToolArgs } from '../generated/tools.gen.ts';
import type { BrowserResult } from '../generated/wire.gen.ts';
import { aftermath, combine, look, orExplanation, settleNewTab } from './engine/action.ts';
import { keepConsole, openDialog, send } from './engine/debugger.ts';
import { Failure } from './engine/failure.ts';
import type { Frame } from './engine/frame.ts';
import { addToGroup } from './engine/groups.ts';
import { isWebPage, Tab } from './engine/tab.ts';
import { DialogOpen } from './engine/tab-connection.ts';
import { withoutPosting } from './engine/tab-rules.ts';
import { poll, waitLimit } from './engine/timing.ts';
import type { Context, Tools } from './engine/tool.ts';
import { Watch } from './engine/watch.ts';
import { keptOn, siteOf } from './support/confine.ts';

type Args = ToolArgs['manage_tab'];

interface History {
  currentIndex: number;
  entries: Array<{ id: number; url: string }>;
}

const loadMs = 30_000;
const leastGuardedMs = 5000;
const closeMs = 10_000;
const ownPageMs = 10_000;

function requireUrl({ url }: Args): string {
  if (!url || !/^https?:\/\//i.test(url)) throw new Failure('Give a url that starts with http:// or https://.');
  return url;
}

/** Has the tab's requests held, if the core asked for that. Returns false where it did and there is no debugger to hold them. */
async function guarded(tab: Tab, { guard }: Context): Promise<boolean> {
  if (!guard) return true;
  const canHold = await tab.canDebug();
  await guard.watch(tab.id);
  return canHold;
}

async function load(args: Args, context: Context, tab: Tab, top?: Frame): Promise<BrowserResult> {
  const url = requireUrl(args);
  const confine = (await guarded(tab, context)) ? tab.call.confine : siteOf(url);
  // Confinement ends with the wait, so the model may not shorten that.
  const waiting = confine ? { action: args.action } : args;
  return keptOn(confine, tab, () => follow(waiting, tab, top, 'Loaded.', () => chrome.tabs.update(tab.id, { url })));
}

async function open(args: Args, context: Context): Promise<BrowserResult> {
  const { call, signal } = context;
  const url = requireUrl(args);
  const startsBlank = call.confine || call.guarded;
  const beside = call.tab && (await chrome.tabs.get(call.tab.id).catch(() => undefined));
  const isNormal = beside && (await chrome.windows.get(beside.windowId)).type === 'normal';
  const { id = 0 } = await chrome.tabs.create({
    // A tab can be confined or guarded only once it exists.
    url: startsBlank ? 'about:blank' : url,
    active: args.active ?? false,
    windowId: isNormal ? beside.windowId : undefined,
  });
  const tab = new Tab(id, call, signal);
  context.source = tab;
  await addToGroup(id, call);
  const opened = { text: `Opened tab ${id}.`, workingTab: id, openedTabs: [id] };
  if (startsBlank) {
    await poll(loadMs, signal, async () => (await tab.info()).status === 'complete');
    return combine(opened, await orExplanation(load(args, context, tab)));
  }
  if (args.waitForLoad === false) return opened;
  const view = await orExplanation(settleNewTab(tab, waitLimit(args.loadTimeout, loadMs)).then(() => look(tab)));
  const frame = await chrome.webNavigation.getFrame({ tabId: id, frameId: 0 });
  return combine({ ...opened, failed: frame?.errorOccurred }, view);
}

async function switchTo({ active }: Args, { tab }: Context): Promise<BrowserResult> {
  await tab.info();
  if (active) await chrome.tabs.update(tab.id, { active });
  const view = await orExplanation(tab.top().then(() => look(tab)));
  return combine({ text: `You now work in tab ${tab.id}.`, workingTab: tab.id }, view);
}

/** Readies a tab for leaving its page, and returns that page's top frame if it can be read. */
async function beforeLeaving(tab: Tab): Promise<Frame | undefined> {
  const { url, pendingUrl } = await tab.info();
  tab.requireJudgedSite(url || pendingUrl || '');
  const top = await tab.current().catch(() => undefined);
  // Only the debugger can see and answer "Leave site?".
  if (await top?.optional(top.agent.mayAskBeforeLeaving())) await tab.attach();
  return top;
}

async function close({ tab }: Context): Promise<BrowserResult> {
  await beforeLeaving(tab);
  return Watch.during(tab, async (watch) => {
    // This never settles if the user chooses to stay.
    chrome.tabs.remove(tab.id).catch(() => undefined);
    // A dialog that was open already goes with the tab.
    const wasBlocked = await openDialog(tab.id);
    const isGone = wasBlocked
      ? await poll(closeMs, tab.signal, async () => watch.closed)
      : await watch.until(() => watch.closed, closeMs);
    if (!isGone) throw new Error('The tab has not closed yet.');
    return { text: `Closed tab ${tab.id}.` };
  });
}

/** Chrome often aborts a navigation that is sent while a new tab's blank page or error page is still loading. */
async function letOwnPageLoad(tab: Tab): Promise<void> {
  const shown = await chrome.webNavigation.getFrame({ tabId: tab.id, frameId: 0 });
  if (!shown?.errorOccurred && shown?.url !== 'about:blank') return;
  await poll(ownPageMs, tab.signal, async () => {
    const { status, pendingUrl } = await tab.info();
    return status !== 'loading' || pendingUrl;
  });
}

async function beforeNavigating(tab: Tab): Promise<Frame | undefined> {
  const dialog = await openDialog(tab.id);
  if (dialog && !tab.call.afresh) throw new DialogOpen(dialog);
  if (dialog) {
    await send(tab.id, 'Page.handleJavaScriptDialog', { accept: false });
    await poll(ownPageMs, tab.signal, async () => (await openDialog(tab.id)) !== dialog);
  }
  await letOwnPageLoad(tab);
  const top = await beforeLeaving(tab);
  await top?.optional(keepConsole(tab.id).catch(() => undefined));
  return top;
}

/** Loads a page that the tab has shown before, which may be the answer to a form. */
async function revisit(args: Args, context: Context, done: string, go: () => Promise<unknown>): Promise<BrowserResult> {
  const { tab } = context;
  const top = await beforeNavigating(tab);
  const visit = (): Promise<BrowserResult> => follow(args, tab, top, done, go);
  return (await guarded(tab, context)) ? visit() : withoutPosting(tab.id, visit);
}

/** What `go` returns if the page's own address stays, so that it may be only a frame that moves. */
const sameAddress = Symbol('same address');

/** Starts a navigation away from `top`, and reports where it ended. */
function follow(
  args: Args,
  tab: Tab,
  top: Frame | undefined,
  done: string,
  go: () => Promise<unknown>,
): Promise<BrowserResult> {
  return Watch.during(tab, async (watch) => {
    const mayBeInFrame = (await go()) === sameAddress;
    // A request that is made after the call has ended is not held.
    const mayHurry = !tab.call.guarded;
    if (mayHurry && args.waitForLoad === false) return { text: 'The page is loading.', workingTab: tab.id };
    const ms = mayHurry
      ? waitLimit(args.loadTimeout, loadMs)
      : Math.max(waitLimit(args.loadTimeout, loadMs), leastGuardedMs);
    if (!(await watch.begun(ms, mayBeInFrame))) throw new Error('The navigation was asked for, but has not begun.');
    const view = await orExplanation(watch.settle(top, ms).then(() => aftermath(watch, top)));
    const arrived = !watch.error && (watch.committed || watch.rerouted || (mayBeInFrame && watch.frameMoved));
    const result = {
      text: arrived ? done : '',
      failed: !arrived && !watch.unfinished && !view.downloads,
      workingTab: tab.id,
    };
    return combine(result, view);
  });
}

function traverse(direction: 'back' | 'forward', args: Args, context: Context): Promise<BrowserResult> {
  const { tab } = context;
  return revisit(args, context, `Went ${direction}.`, async () => {
    const none = new Failure(`There is no page to go ${direction} to.`);
    // Chrome's own buttons skip the pages that were left without a user's gesture, as ours often are.
    if (!(await tab.canDebug())) {
      return (direction === 'back' ? chrome.tabs.goBack(tab.id) : chrome.tabs.goForward(tab.id)).catch(() =>
        Promise.reject(none),
      );
    }
    const { currentIndex, entries } = await send<History>(tab.id, 'Page.getNavigationHistory');
    const entry = entries[currentIndex + (direction === 'back' ? -1 : 1)];
    if (!entry || !isWebPage(entry.url)) throw none;
    await send(tab.id, 'Page.navigateToHistoryEntry', { entryId: entry.id });
    return entry.url === entries[currentIndex]?.url && sameAddress;
  });
}

export const tabTools: Tools<'manage_tab'> = {
  manage_tab: {
    exclusive: true,
    guardsItself: true,
    check(args) {
      if (args.action === 'open' || (args.action === 'navigate' && !args.direction)) requireUrl(args);
    },
    run(args, context) {
      const { action, direction, bypassCache = false } = args;
      switch (action) {
        case 'open':
          return open(args, context);
        case 'switch':
          return switchTo(args, context);
        case 'close':
          return close(context);
        case 'reload':
          return revisit(args, context, 'Reloaded.', () => chrome.tabs.reload(context.tab.id, { bypassCache }));
        case 'navigate': {
          if (direction && !args.url) return traverse(direction, args, context);
          if (!context.call.tab) return open(args, context);
          return beforeNavigating(context.tab).then((top) => load(args, context, context.tab, top));
        }
        default:
          return traverse(action, args, context);
      }
    },
  },
};
