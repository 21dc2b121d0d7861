// The reads that only a workflow makes.
import type { PageOutcome } from '../generated/wire.gen.ts';
import { requestsInFlight } from './engine/debugger.ts';
import { Failure, NoAnswer } from './engine/failure.ts';
import type { Frame } from './engine/frame.ts';
import type { Tab } from './engine/tab.ts';
import { DialogOpen } from './engine/tab-connection.ts';
import { poll } from './engine/timing.ts';
import type { Tools } from './engine/tool.ts';

const valueMs = 5000;
/** How long a page that only may be refusing gets to show otherwise. */
const doubtMs = 700;

/** Asks the page that the tab shows now. One that is just being replaced gives no answer. */
async function ask<T>(tab: Tab, question: (top: Frame) => Promise<T>): Promise<T | undefined> {
  const top = await tab.current();
  tab.requireJudgedSite(top.url);
  return question(top).catch((error: unknown) => {
    if (error instanceof NoAnswer && !(error instanceof DialogOpen)) return undefined;
    throw error;
  });
}

function numberIn(text: string): string | undefined {
  const [, sign, digits] = /^[^\d(−-]{0,4}([(−-]?)[^\d]{0,4}(\d[\d,.]*)/.exec(text) ?? [];
  const number = digits?.replace(/[.,]$/, '');
  // A decimal comma is not guessed at.
  if (!number || !/^(\d+|\d{1,3}(,\d{3})+)(\.\d+)?$/.test(number)) return undefined;
  return (sign ? '-' : '') + number.replaceAll(',', '');
}

export const replayTools: Tools<'read_value' | 'read_outcome'> = {
  read_value: {
    async run({ as, ...place }, { tab, signal }) {
      if (!place.label && !(place.row && place.column)) throw new Failure('Give a label, or a row and a column.');
      await tab.top();
      const found = await poll(valueMs, signal, async () => {
        const values = await ask(tab, ({ agent }) => agent.valuesAt(place));
        return values?.length ? [...new Set(values)] : undefined;
      });
      const [text, ...others] = found ?? [];
      if (!text) throw new Failure('No value stands there.');
      if (others.length) throw new Failure('Several values fit:', found?.slice(0, 5).join('\n'));
      const data =
        as === 'number' ? numberIn(text) : as === 'word' ? text.split(' ')[0]?.replace(/[.,;。，]$/, '') : text;
      if (!data) throw new Failure('What stands there is not a number:', text);
      return { text: '', data };
    },
  },
  read_outcome: {
    async run({ text, gone, path, from, unsent, timeout = 0 }, { tab, signal }) {
      await tab.top();
      const began = performance.now();
      let seen: PageOutcome | undefined;
      const isSettled = async (): Promise<boolean> => {
        const { url = 'about:blank', pendingUrl, status } = await tab.info();
        const now = await ask(tab, ({ agent }) => agent.outcome(text, gone));
        if (!now) return false;
        const { pathname, hash } = new URL(url);
        const here = pathname + (hash.startsWith('#/') ? hash.split('?')[0] : '');
        seen = { ...now, arrived: !path || (here !== from && new RegExp(path).test(here)) };
        const hasSign = Boolean(text || gone || path);
        if (pendingUrl) return false;
        if (hasSign && seen.arrived && (now.shows || now.praises) && status !== 'loading') return true;
        const hasWaited = performance.now() - began > doubtMs;
        if (requestsInFlight(tab.id) || status === 'loading') return hasWaited && Boolean(now.errors?.length);
        if (now.errors?.length || (!hasSign && !unsent)) return true;
        return hasWaited && Boolean(now.doubts?.length || (unsent && now.standing?.length));
      };
      if (!(await isSettled())) await poll(timeout, signal, isSettled);
      if (!seen) throw new Failure('The page could not be read.');
      return { text: '', data: JSON.stringify(seen) };
    },
  },
};
