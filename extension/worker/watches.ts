import { loadWatched } from '../tools/support/watched-page.ts';

const watchAlarm = 'watches';
let ring: (() => void) | undefined;
let heartbeat: ReturnType<typeof setInterval> | undefined;

/** What watches need of Chrome. */
export const watching = {
  async setWatchAlarm(when: number): Promise<void> {
    if (!when) return void (await chrome.alarms.clear(watchAlarm));
    // It repeats until the core sets the next, in case the worker is stopped during a check.
    await chrome.alarms.create(watchAlarm, { when, periodInMinutes: 1 });
    // A packed extension's alarms are at least 30 s away.
    if (when <= Date.now()) setTimeout(() => ring?.());
  },
  async onWatchAlarm(listener: () => void): Promise<void> {
    ring = listener;
  },
  async setWatchBusy(busy: boolean): Promise<void> {
    clearInterval(heartbeat);
    if (busy) heartbeat = setInterval(() => void chrome.runtime.getPlatformInfo(), 20_000);
  },
  loadWatched: async (json: string): Promise<string> => JSON.stringify(await loadWatched(JSON.parse(json))),
};

export function listenToWatches(): void {
  chrome.alarms.onAlarm.addListener(({ name }) => name === watchAlarm && ring?.());
}
