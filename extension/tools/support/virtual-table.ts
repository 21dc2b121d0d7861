// Reads a virtual grid whole. The worker keeps the time, because a background tab throttles timers.
import type { Table } from '../../page/content/tables.ts';
import { requestsInFlight } from '../engine/debugger.ts';
import type { Frame } from '../engine/frame.ts';
import { poll } from '../engine/timing.ts';
import { inspect } from './frames.ts';

export const tableLimits = { rows: 10_000, seconds: 60 };

/** How long a grid gets to draw the rows that came into view, and to load them. */
const drawMs = 1000;
const loadMs = 5000;

/** Scrolls through the table with this id until `deadline`, and puts it back as it was. */
export async function collectTable(frame: Frame, id: number, maxRows: number, deadline: number): Promise<Table> {
  const { tab } = frame;
  const page = inspect(frame);
  const isDrawn = (): Promise<boolean> => page.isTableDrawn(id);
  let since = performance.now();
  await page.startTable(id);
  try {
    do {
      const isLoading = (): boolean => requestsInFlight(tab.id, since) > 0;
      if (!(await poll(drawMs, tab.signal, isDrawn)) && isLoading()) await poll(loadMs, tab.signal, isDrawn);
      since = performance.now();
    } while ((await page.stepTable(id, maxRows)) && performance.now() < deadline);
  } finally {
    await page.putTableBack(id);
  }
  return page.collectedTable(id);
}
