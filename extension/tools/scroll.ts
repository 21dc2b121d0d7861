import type { ToolArgs } from '../generated/tools.gen.ts';
import type { Move, Position } from '../page/targets/scrolling.ts';
import { Failure } from './engine/failure.ts';
import type { Frame } from './engine/frame.ts';
import { type Located, locate, locatePart, search } from './engine/locate.ts';
import { screenView } from './engine/report.ts';
import type { Tools } from './engine/tool.ts';
import { Watch } from './engine/watch.ts';

type Args = ToolArgs['scroll_to'];

const defaultScrolls = 30;
const mostScrolls = 200;

function moveOf({ target, x, y, ref, text, selector }: Args): Move | undefined {
  if (target === 'top' || target === 'bottom' || target === 'up' || target === 'down') return target;
  if (target === 'coordinates' || (!target && (x || y))) return { x, y };
  return target || ref || text || selector ? undefined : 'down';
}

/** Finds an element, scrolling down for it if the page draws or loads its content only as it comes into view. */
async function seek(watch: Watch, top: Frame, { ref, text, selector, maxScrolls }: Args): Promise<Located> {
  const scrolls = Math.min(maxScrolls ?? defaultScrolls, mostScrolls);
  for (
    let done = 0;
    !ref && (text || selector) && done < scrolls && !(await search(top, { text, selector })).count;
    done++
  ) {
    if (!(await top.agent.scroll('down')).moved) break;
    await watch.settle(top);
  }
  return locate(watch.tab, { ref, text, selector });
}

function describePosition({ moved, percent }: Position): string {
  const place = percent === 0 ? 'the top' : percent === 100 ? 'the bottom' : `${percent}%`;
  return moved ? `Scrolled to ${place}.` : `It did not scroll: it is at ${place}.`;
}

export const scrollTools: Tools<'scroll_to'> = {
  scroll_to: {
    exclusive: true,
    async run(args, { tab }) {
      const top = await tab.top();
      // A hidden tab fires no scroll events, so nothing that loads on scrolling would.
      if (await top.agent.isHidden()) await tab.attach();
      return Watch.during(tab, async (watch) => {
        const move = moveOf(args);
        if (move) {
          const inside = await locatePart(tab, args);
          const frame = inside?.frame ?? top;
          const { moved } = await frame.agent.scroll(move, inside?.id);
          await watch.settle(frame);
          // More may have loaded, which moves the bottom away.
          const position = await frame.agent.scroll({}, inside?.id).catch(() => undefined);
          const text = position ? describePosition({ ...position, moved }) : 'Scrolled.';
          return { text, ...(moved && (await screenView(top))) };
        }
        const { frame, id } = await seek(watch, top, args);
        if (!(await frame.agent.isShown(id)))
          throw new Failure('The element is hidden, so there is nowhere to scroll to.');
        await frame.agent.reveal(id, args.align ?? 'center');
        await watch.settle(frame);
        return { text: 'Scrolled to the element.', ...(await screenView(top)) };
      });
    },
  },
};
