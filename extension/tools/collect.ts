import type { Frame } from './engine/frame.ts';
import { locateIfNamed } from './engine/locate.ts';
import { pause, poll, waitLimit } from './engine/timing.ts';
import { estimateTokens } from './engine/tokens.ts';
import type { Tools } from './engine/tool.ts';
import { Watch } from './engine/watch.ts';
import { inspect } from './support/frames.ts';
import { paged } from './support/paging.ts';

const defaultScrolls = 50;
const mostScrolls = 500;
/** How long a list that has reached its end gets to grow. */
const growthMs = 1200;

/** Where each chat is collecting. The row that named the list may have scrolled away since. */
const documents = new Map<string, string>();

export const collectTools: Tools<'scroll_collect'> = {
  scroll_collect: {
    exclusive: true,
    async run({ cursor = 0, maxScrolls, scrollPixels = 0, pauseMs, ...locator }, { tab, call, signal }) {
      const { chat } = call;
      const top = await tab.top();
      const target = cursor ? undefined : await locateIfNamed(tab, locator);
      const frame: Frame = target?.frame ?? ((cursor && (await top.descendant(documents.get(chat) ?? ''))) || top);
      documents.set(chat, frame.documentId);
      const page = inspect(frame);
      // A background tab gets no scroll events without the debugger, which also sees the requests for more rows.
      const draws = (await tab.attach()) || (await tab.info()).active;
      const ended = await Watch.during(tab, async (watch) => {
        if (!cursor) await page.startCollecting(chat, target?.id);
        let tokens = estimateTokens((await page.collected(chat)).slice(cursor));
        const collect = async (): Promise<string> => {
          const added = await page.collect(chat);
          tokens += estimateTokens(added);
          return added;
        };
        const advance = async (): Promise<unknown> =>
          (await collect()) || page.scrollOn(chat, Math.max(scrollPixels, 0));
        for (
          let left = Math.min(maxScrolls || (call.forScript ? mostScrolls : defaultScrolls), mostScrolls);
          ;
          left--
        ) {
          await watch.settle(frame);
          if (pauseMs) await pause(waitLimit(pauseMs, 0), signal);
          await collect();
          if (left <= 0 || (tokens > call.maxTokens && !call.forScript)) return false;
          if (!(await poll(growthMs, signal, advance))) return true;
        }
      });
      const content = await page.collected(chat);
      if (call.forScript)
        return { text: '', value: { text: content.slice(cursor), complete: ended && Boolean(draws) } };
      const { next, ...part } = cursor === content.length ? { next: undefined } : paged(content, { cursor }, call);
      const isDone = ended && !next;
      return {
        ...part,
        text: draws ? '' : 'The tab is in the background and the debugger is unavailable, so rows may be missing.',
        hint: isDone ? 'That is the end of the list.' : `For more, pass cursor=${next ?? content.length}.`,
        partial: !isDone || cursor > 0,
      };
    },
  },
};
