// The worker's part in a restore: no core runs from its commit until its end. backup/stage.ts says how it outlasts a crash.
import { unfinished } from '../backup/problems.ts';
import { tidyLater } from '../backup/scratch.ts';
import { outcomeKey, stage, staged } from '../backup/stage.ts';
import { dailyKey } from '../storage/inventory.ts';
import { offscreen } from '../tools/support/offscreen.ts';
import { announceRestoring } from '../ui/restoring.ts';
import { awake } from './lifetime.ts';

const page = 'restore.html';

async function replaceLocal(local: Record<string, unknown>): Promise<void> {
  const { [dailyKey]: _, ...restored } = local;
  const present = Object.keys(await chrome.storage.local.get(null));
  await chrome.storage.local.remove(present.filter((key) => key !== dailyKey));
  await chrome.storage.local.set(restored);
}

/** After a crash, no page is there to say how it ended. */
async function showOutcome(): Promise<void> {
  const tabs = await chrome.runtime.getContexts({ contextTypes: ['TAB'] });
  if (tabs.some(({ documentUrl }) => documentUrl === chrome.runtime.getURL(page))) return;
  await chrome.tabs.create({ url: `${page}?done`, active: false });
}

async function rollForward(): Promise<void> {
  announceRestoring(0);
  // It also wakes the next worker, if this one is stopped.
  await tidyLater();
  await offscreen('applyRestore');
  const after = await staged('after');
  if (!after) throw new Error('The staged restore is gone.');
  await replaceLocal(after.local);
  await stage({ phase: 'settling', file: undefined, checked: undefined, after: { ...after, local: {} } });
  await chrome.storage.session.set({ [outcomeKey]: { ...after.outcome, at: Date.now() } });
  await tidyLater();
  showOutcome().catch(() => undefined);
}

/** Finishes a restore that was committed. With none, it costs one look at the list of databases. */
export async function finishRestore(): Promise<void> {
  const phase = await staged('phase');
  if (phase === 'committed') {
    await awake(rollForward).catch((error: unknown) => Promise.reject(unfinished(error)));
  } else if (phase === 'settling' && !(await chrome.storage.session.get(outcomeKey))[outcomeKey]) {
    await offscreen('applyPageStorage').catch(() => undefined);
    await chrome.storage.session.set({ [outcomeKey]: { ...(await staged('after'))?.outcome, at: Date.now() } });
  }
}
