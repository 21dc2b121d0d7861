// What outside agents need of Chrome: a worker that wakes, and a way to call the user.
import type { Attention } from '../generated/wire.gen.ts';
import { languageFor } from '../ui/language.ts';
import { openSidePanel, showChat } from './panel.ts';

const linkAlarm = 'link:';
const chatNotification = 'chat:';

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

export async function notify(json: string): Promise<void> {
  const { chat, title, message, where, language }: Attention = JSON.parse(json);
  const id = chatNotification + chat;
  if (!title) return void (await chrome.notifications.clear(id));
  const locale = languageFor(language);
  await chrome.notifications.create(id, {
    type: 'basic',
    iconUrl: 'icons/128.png',
    title: title[locale],
    message: message[locale],
    contextMessage: where,
    requireInteraction: true,
  });
}

export function listenToNotifications(): void {
  chrome.notifications.onClicked.addListener((id) => {
    if (!id.startsWith(chatNotification)) return;
    void chrome.notifications.clear(id);
    // Waiting for a promise would lose the gesture, without which the side panel stays shut.
    chrome.windows.getLastFocused({ windowTypes: ['normal'] }, (window) => {
      void showChat(id.slice(chatNotification.length), openSidePanel(window?.id));
      if (window?.id) void chrome.windows.update(window.id, { focused: true });
    });
  });
}
