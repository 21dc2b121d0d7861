const scheduleAlarm = 'schedules';
let ring: (() => void) | undefined;

/** What schedules need of Chrome. */
export const scheduling = {
  async setScheduleAlarm(when: number): Promise<void> {
    // It repeats until the core sets the next, in case the worker is stopped before then.
    if (when) await chrome.alarms.create(scheduleAlarm, { when, periodInMinutes: 1 });
    else await chrome.alarms.clear(scheduleAlarm);
  },
  async onScheduleAlarm(listener: () => void): Promise<void> {
    ring = listener;
  },
  closeTab: (id: number): Promise<void> => chrome.tabs.remove(id),
};

/** Tells a core that is running. One that is starting looks for itself. */
export function listenToSchedules(): void {
  chrome.alarms.onAlarm.addListener(({ name }) => name === scheduleAlarm && ring?.());
}
