const wakeAlarm = 'resume-runs';
let heartbeat: ReturnType<typeof setInterval> | undefined;

/** Any extension API call resets Chrome's 30 s idle timer. */
const beatHeart = () => setInterval(() => void chrome.runtime.getPlatformInfo(), 20_000);

/** While a run is under way, keeps the worker alive, and has Chrome wake it if it is stopped anyway. */
export async function setBusy(busy: boolean): Promise<void> {
  clearInterval(heartbeat);
  if (!busy) {
    await chrome.alarms.clear(wakeAlarm);
    return;
  }
  heartbeat = beatHeart();
  // Chrome raises the period to 30 s for a packed extension.
  await chrome.alarms.create(wakeAlarm, { periodInMinutes: 0.1 });
}

/** Keeps the worker alive for work of its own. */
export function awake<T>(work: () => Promise<T>): Promise<T> {
  const beat = beatHeart();
  return work().finally(() => clearInterval(beat));
}

/** An id that outlives the worker but not the browser, whose restart renumbers every tab. */
export async function browserSession(): Promise<string> {
  const { session = crypto.randomUUID() } = await chrome.storage.session.get<{ session?: string }>('session');
  await chrome.storage.session.set({ session });
  return session;
}

/** Holds how a run ended while the disk has no room to say so. */
export function noteEnding(chat: string, note: string): Promise<void> {
  return chrome.storage.session.set({ [`ending:${chat}`]: note });
}

export async function notedEnding(chat: string): Promise<string> {
  const key = `ending:${chat}`;
  return (await chrome.storage.session.get<Record<string, string>>(key))[key] ?? '';
}

export function forgetEndings(chats: string[]): Promise<void> {
  return chrome.storage.session.remove(chats.map((chat) => `ending:${chat}`));
}
