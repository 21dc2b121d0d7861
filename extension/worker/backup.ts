// When the daily backup is written, a restore is committed, and what either left behind is deleted.
import { type Daily, readDaily } from '../backup/daily-state.ts';
import { explain } from '../backup/problems.ts';
import { alone, deleteScratch, tidyAlarm, tidyLater } from '../backup/scratch.ts';
import { deleteStage, outcomeKey, stage, staged } from '../backup/stage.ts';
import { dailyKey } from '../storage/inventory.ts';
import { offscreen } from '../tools/support/offscreen.ts';
import { startCore, withoutCore } from './core.ts';
import { awake } from './lifetime.ts';

const dailyAlarm = 'backup-daily';
const hourMillis = 3600_000;
/** Chrome can take a minute to write localStorage. */
const settlingMillis = 180_000;

let writing: Promise<void> | undefined;

/** A day after the last backup, and an hour after a failure. */
async function setDailyAlarm(): Promise<void> {
  const daily = await readDaily();
  if (!daily) return void (await chrome.alarms.clear(dailyAlarm));
  const due = daily.failed ? daily.failed.at + hourMillis : (daily.saved?.at ?? 0) + 24 * hourMillis;
  await chrome.alarms.create(dailyAlarm, { when: Math.max(due, Date.now()), periodInMinutes: 60 });
}

async function writeDaily(): Promise<void> {
  await startCore();
  const daily = await readDaily();
  if (!daily) return;
  await tidyLater();
  const order = { local: await chrome.storage.local.get(null), release: chrome.runtime.getManifest().version };
  const result = await offscreen('backUpToDaemon', order, daily.encrypted).catch((error: unknown) => ({
    problem: explain(error),
  }));
  const at = Date.now();
  const news: Partial<Daily> =
    'saved' in result ? { saved: { ...result.saved, at }, failed: undefined } : { failed: { ...result, at } };
  // It may have been switched off meanwhile.
  const latest = await readDaily();
  if (latest) await chrome.storage.local.set({ [dailyKey]: { ...latest, ...news } });
  await setDailyAlarm();
}

function backUpNow(): Promise<void> {
  writing ??= awake(writeDaily).finally(() => {
    writing = undefined;
  });
  return writing;
}

async function tidy(): Promise<void> {
  await startCore();
  await alone(async () => {
    await deleteScratch();
    const { [outcomeKey]: last } = await chrome.storage.session.get<Record<string, { at: number }>>(outcomeKey);
    const phase = await staged('phase');
    if (phase === 'committed' || (phase === 'settling' && Date.now() - (last?.at ?? 0) < settlingMillis)) return;
    await deleteStage();
    await chrome.alarms.clear(tidyAlarm);
  });
}

async function commitRestore(): Promise<void> {
  if (!(await staged('checked'))) throw new Error('No restore is staged.');
  await withoutCore(() => stage({ phase: 'committed' }));
  // Starting the core is what finishes it.
  startCore().catch(() => undefined);
}

/** Chrome may forget alarms when it is restarted or the extension is updated. */
function setAlarms(): void {
  void setDailyAlarm();
  void tidyLater();
}

const requests = new Map(Object.entries({ commitRestore, setDailyAlarm, backUpNow }));

export function listenToBackups(): void {
  chrome.alarms.onAlarm.addListener(({ name }) => {
    if (name === dailyAlarm) void backUpNow();
    // Whatever is in the way, the alarm rings again.
    if (name === tidyAlarm) tidy().catch(() => undefined);
  });
  chrome.runtime.onStartup.addListener(setAlarms);
  chrome.runtime.onInstalled.addListener(() => void setDailyAlarm());
  chrome.runtime.onMessage.addListener((message, { origin }, respond) => {
    const asked = requests.get(message?.backup);
    // Our scripts in web pages can send messages too.
    if (!asked || origin !== location.origin) return false;
    asked().then(
      () => respond({}),
      (error: unknown) => respond({ problem: explain(error) }),
    );
    return true;
  });
}
