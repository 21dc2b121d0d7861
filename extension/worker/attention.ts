// How the user is called to a chat: a notification, and the badge on the toolbar's icon.
import type { Attention, Badge } from '../generated/wire.gen.ts';
import { inTurn } from '../tools/engine/timing.ts';
import { languageFor } from '../ui/language.ts';
import { openSidePanel, showChat } from './panel.ts';

const chatNotification = 'chat:';
/** Its ID goes on with the watch's and, after a space, its page's address, as the worker may be gone before it is clicked. */
const watchNotification = 'watch:';

export async function showBadge(json: string): Promise<void> {
  const { waiting, language }: Badge = JSON.parse(json);
  const title = { en: 'Outrigger is waiting for your answer', zh: 'Outrigger 正在等待你的回应' }[languageFor(language)];
  await Promise.all([
    chrome.action.setBadgeText({ text: waiting ? String(waiting) : '' }),
    chrome.action.setBadgeBackgroundColor({ color: '#b45309' }),
    chrome.action.setBadgeTextColor({ color: '#ffffff' }),
    chrome.action.setTitle({ title: waiting ? title : 'Outrigger' }),
  ]);
}

/** In turn, as Chrome loads a notification's icon first, and would raise it after a quick answer had taken it down. */
export const notify = (json: string): Promise<void> => inTurn('notifications', () => show(JSON.parse(json)));

async function show({ chat, watch, page, title, message, where, language }: Attention): Promise<void> {
  const id = watch ? `${watchNotification}${watch} ${page}`.slice(0, 500) : chatNotification + chat;
  if (!title) return void (await chrome.notifications.clear(id));
  // Chrome shows nothing new for an ID that it still has.
  if (watch) await chrome.notifications.clear(id);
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

/** Takes down what called the user to these chats, and what their `notify` tool said. */
export function clearNotifications(chats: string[]): Promise<unknown> {
  return inTurn('notifications', async () => {
    const own = Object.keys(await chrome.notifications.getAll()).filter((id) =>
      chats.includes(id.match(/^(?:chat|said):([\w-]+)/)?.[1] ?? ''),
    );
    return Promise.all(own.map((id) => chrome.notifications.clear(id)));
  });
}

export function listenToNotifications(): void {
  chrome.notifications.onClicked.addListener((id) => {
    if (id.startsWith(watchNotification)) {
      void chrome.notifications.clear(id);
      void chrome.tabs
        .create({ url: id.split(' ').at(-1) })
        .then(({ windowId }) => chrome.windows.update(windowId, { focused: true }));
    }
    if (!id.startsWith(chatNotification)) return;
    void chrome.notifications.clear(id);
    // Waiting for a promise would lose the gesture, without which the side panel stays shut.
    chrome.windows.getLastFocused({ windowTypes: ['normal'] }, (window) => {
      void showChat(id.slice(chatNotification.length), openSidePanel(window?.id));
      if (window?.id) void chrome.windows.update(window.id, { focused: true });
    });
  });
}
