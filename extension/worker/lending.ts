// What outside agents need of Chrome: a worker that wakes.
const linkAlarm = 'link:';

/** Keeps an alarm for each daemon. Traffic keeps a linked worker alive, so a short period costs nothing then. */
export async function watchLinks(json: string): Promise<void> {
  const linked: Record<string, boolean> = JSON.parse(json);
  for (const { name } of await chrome.alarms.getAll()) {
    if (name.startsWith(linkAlarm) && !(name.slice(linkAlarm.length) in linked)) await chrome.alarms.clear(name);
  }
  for (const [address, isLinked] of Object.entries(linked)) {
    await chrome.alarms.create(linkAlarm + address, { periodInMinutes: isLinked ? 0.1 : 0.5 });
  }
}

/** A daemon that is not running is not worth compiling the core for. */
export async function needsCore({ name }: chrome.alarms.Alarm): Promise<boolean> {
  if (!name.startsWith(linkAlarm)) return true;
  return fetch(`http://${name.slice(linkAlarm.length)}/api/status`, { credentials: 'omit' }).then(
    ({ ok }) => ok,
    () => false,
  );
}
