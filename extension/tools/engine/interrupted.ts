// The tabs in which a call was under way when its worker stopped. What its input then sends has nobody to judge or record it,
// and a retry would send it a second time.
import { SessionStore } from './session-store.ts';

/** As long as a call waits for the timers that its input set. */
const afterwardsMs = 3000;

const marks = new SessionStore<{ acting?: boolean }>('acting', () => ({}));
const interrupted = new Set<number>();
let takenUp: Promise<void> = Promise.resolve();

/** Call it as the worker starts. No call acts until `abort` has dealt with each such tab. */
export function takeUpInterrupted(abort: (tabId: number) => Promise<void>): void {
  const takeUp = async (tabId: number): Promise<void> => {
    if (!(await marks.get(tabId)).acting) return;
    interrupted.add(tabId);
    await abort(tabId);
    setTimeout(() => interrupted.has(tabId) && markActing(tabId, false), afterwardsMs);
  };
  takenUp = marks.sweep().then(async (tabIds) => void (await Promise.all(tabIds.map(takeUp))));
}

/** A call's mark is stored before its input, and cleared at its end, while it waits for the user, or once the tab shows another page. */
export async function markActing(tabId: number, acting: boolean): Promise<void> {
  await takenUp;
  interrupted.delete(tabId);
  const mark = await marks.get(tabId);
  if (Boolean(mark.acting) === acting) return;
  mark.acting = acting;
  await marks.save(tabId);
}

export async function wasInterrupted(tabId: number): Promise<boolean> {
  await takenUp;
  return interrupted.has(tabId);
}
