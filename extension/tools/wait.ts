import type { ToolArgs } from '../generated/tools.gen.ts';
import { aftermath, combine, look, orExplanation } from './engine/action.ts';
import { lastRequestAt, requestsInFlight } from './engine/debugger.ts';
import { takeDownloads } from './engine/downloads.ts';
import { Failure, NoAnswer } from './engine/failure.ts';
import type { Frame } from './engine/frame.ts';
import { namesElement, requireAddress, search } from './engine/locate.ts';
import { changedItems, describeChanges } from './engine/report.ts';
import type { Tab } from './engine/tab.ts';
import { DialogOpen } from './engine/tab-connection.ts';
import { pause, poll, waitLimit } from './engine/timing.ts';
import type { Tools } from './engine/tool.ts';
import { Watch } from './engine/watch.ts';

const defaultMs = 10_000;
/** How long a page that had no input gets to send us on by itself. */
const redirectMs = 2000;
const quietMs = 500;

type Presence = 'absent' | 'hidden' | 'shown';

const satisfying: Record<NonNullable<ToolArgs['wait_element']['state']>, Presence[]> = {
  appeared: ['hidden', 'shown'],
  visible: ['shown'],
  hidden: ['absent', 'hidden'],
  disappeared: ['absent'],
};

async function presence(top: Frame, { ref, text, selector }: ToolArgs['wait_element']): Promise<Presence> {
  if (!ref) {
    const { matches } = await search(top, { text, selector });
    return !matches.length ? 'absent' : matches.every(({ hidden }) => hidden) ? 'hidden' : 'shown';
  }
  const address = await requireAddress(top.tab, ref);
  const shown = await (await top.descendant(address.documentId))?.agent.isShown(address.id);
  return shown === undefined ? 'absent' : shown ? 'shown' : 'hidden';
}

/** Asks the page that the tab shows now. One that is just being replaced gives no answer. */
async function askCurrent<T>(tab: Tab, ask: (top: Frame) => Promise<T>): Promise<T | undefined> {
  const top = await tab.current();
  return top.optional(ask(top));
}

async function untilNetworkIdle({ id, signal }: Tab, ms: number): Promise<boolean> {
  let busyAt = performance.now();
  return poll(ms, signal, async () => {
    if (requestsInFlight(id)) busyAt = performance.now();
    return performance.now() - Math.max(busyAt, lastRequestAt(id)) >= quietMs;
  });
}

export const waitTools: Tools<'wait_element' | 'wait_navigation'> = {
  wait_element: {
    async run(args, { tab, signal }) {
      const { state = 'visible' } = args;
      const isPause = !namesElement(args);
      if (isPause && !args.timeout)
        throw new Failure('Name the element by ref, text or selector, or give only a timeout to pause.');
      const first = await tab.top();
      // A hidden tab draws nothing and runs its timers late.
      if (await first.agent.isHidden()) await tab.attach();
      const ms = waitLimit(args.timeout, defaultMs);
      let now: Presence | undefined;
      if (isPause) await first.gather(({ agent }) => agent.remember(tab.call.chat)).then(() => pause(ms, signal));
      const met =
        isPause ||
        (await poll(ms, signal, async () => {
          const top = await tab.current();
          tab.requireJudgedSite(top.url);
          now = await presence(top, args).catch((error: unknown) => {
            // The page is just being replaced.
            if (error instanceof NoAnswer && !(error instanceof DialogOpen)) return undefined;
            throw error;
          });
          return now && satisfying[state].includes(now);
        }));
      const top = await tab.current();
      const view =
        top.documentId === first.documentId ? await describeChanges(tab, await changedItems(top)) : await look(tab);
      const text = isPause
        ? `Waited ${ms} ms.`
        : met
          ? `The element is ${now}.`
          : `After ${ms} ms the element is still ${now ?? 'unknown'}.`;
      return combine(combine({ failed: !met, text }, await takeDownloads(tab)), view);
    },
  },
  wait_navigation: {
    run: ({ timeout, waitUntil = 'load' }, { tab, call, signal }) =>
      Watch.during(tab, async (watch) => {
        const ms = waitLimit(timeout, defaultMs);
        const deadline = performance.now() + ms;
        const left = (): number => deadline - performance.now();
        const wantsIdle = waitUntil === 'networkidle';
        if (wantsIdle && !(await tab.attach())) {
          throw new Failure('Watching the network needs the debugger, which is unavailable here. Use wait_element.');
        }
        const first = await tab.current();
        const { isNew, hadInput } = (await first.optional(first.agent.standing(call.chat))) ?? { isNew: true };
        const isUnderWay = isNew || (await tab.info()).status === 'loading';
        if (!isUnderWay && !wantsIdle && !(await watch.begun(hadInput ? ms : Math.min(ms, redirectMs)))) {
          const text = hadInput
            ? `No navigation began in ${ms} ms.`
            : 'The page is loaded, and no navigation is under way.';
          return combine({ failed: hadInput, text }, await aftermath(watch, first));
        }
        const ready = waitUntil === 'domcontentloaded' ? /interactive|complete/ : /complete/;
        const isLoaded = await poll(left(), signal, async () => {
          if (watch.navigating || (await tab.info()).pendingUrl) return false;
          return (
            watch.error ||
            ready.test((await askCurrent(tab, ({ agent }) => agent.standing(call.chat)))?.readyState ?? '')
          );
        });
        const met = isLoaded && !watch.error && (!wantsIdle || (await untilNetworkIdle(tab, left())));
        const text = met ? `The page reached ${waitUntil}.` : `The page did not reach ${waitUntil} in ${ms} ms.`;
        return combine({ failed: !met, text }, await orExplanation(aftermath(watch, isNew ? undefined : first)));
      }),
  },
};
