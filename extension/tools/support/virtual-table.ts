// Reads a virtual grid whole. The worker keeps the time, because a background tab throttles timers.
import type { Table } from '../../page/content/tables.ts';
import { requestsInFlight } from '../engine/debugger.ts';
import type { Frame } from '../engine/frame.ts';
import { poll } from '../engine/timing.ts';
import { inspect } from './frames.ts';

interface Collecting {
  maxRows: number;
  deadline: number;
  /** It goes on where an earlier call stopped. */
  resumes?: boolean;
  /** It gets time to load more rows at its end. */
  mayGrow?: boolean;
}

/** How long a grid gets to draw the rows that came into view, and to load them. */
const drawMs = 1000;
const loadMs = 5000;

/** Scrolls through the table with this id until `deadline`, and puts it back as it was. */
export async function collectTable(
  frame: Frame,
  id: number,
  { maxRows, deadline, resumes, mayGrow }: Collecting,
): Promise<Table> {
  const { tab } = frame;
  const page = inspect(frame);
  const isDrawn = (): Promise<boolean> => page.isTableDrawn(id);
  let since = performance.now();
  const isLoading = (): boolean => requestsInFlight(tab.id, since) > 0;
  const comes = async (news: () => Promise<boolean>): Promise<boolean> =>
    (await poll(drawMs, tab.signal, news)) || (isLoading() && poll(loadMs, tab.signal, news));
  const goesOn = async (): Promise<unknown> =>
    (await page.stepTable(id, maxRows)) || (mayGrow && comes(() => page.hasTableGrown(id)));
  await (resumes ? page.resumeTable(id) : page.startTable(id));
  try {
    do {
      await comes(isDrawn);
      since = performance.now();
    } while ((await goesOn()) && performance.now() < deadline);
  } finally {
    await page.putTableBack(id);
  }
  return page.collectedTable(id);
}
