import { signal } from '@preact/signals';

type Tab = chrome.tabs.Tab;

// Chrome's lastAccessed misses a change of window, and counts a tab opened in the background as just used.
const lastActive = new Map<number | undefined, number>();

export function isWebPage(tab: Tab | undefined): boolean {
  return /^(https?|file):/.test(tab?.url ?? '');
}

/**
 * The tab that the user means by "this page". Beside the side panel it is the window's active tab.
 * When the panel is itself a tab or a pop-out, it is the web tab that was active last.
 */
export async function findCurrentTab(): Promise<Tab | undefined> {
  if (!(await chrome.tabs.getCurrent())) {
    const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
    return tab?.url?.startsWith('chrome-extension:') ? undefined : tab;
  }
  const activeAt = (tab: Tab): number => lastActive.get(tab.id) ?? tab.lastAccessed ?? 0;
  return (await chrome.tabs.query({})).filter(isWebPage).sort((a, b) => activeAt(b) - activeAt(a))[0];
}

/** For display. What is sent looks the tab up afresh. */
export const currentTab = signal<Tab>();

async function refresh(): Promise<void> {
  currentTab.value = await findCurrentTab();
}

function activated(tabId: number | undefined): void {
  lastActive.set(tabId, Date.now());
  void refresh();
}

chrome.tabs.onActivated.addListener(({ tabId }) => activated(tabId));
chrome.windows.onFocusChanged.addListener(async (windowId) => {
  if (windowId === chrome.windows.WINDOW_ID_NONE) return;
  const [tab] = await chrome.tabs.query({ active: true, windowId });
  activated(tab?.id);
});
chrome.tabs.onCreated.addListener(({ id, active }) => {
  if (!active && !lastActive.has(id)) lastActive.set(id, 0);
});
chrome.tabs.onUpdated.addListener((_, { url, title, favIconUrl }) => {
  if (url || title || favIconUrl) void refresh();
});
chrome.tabs.onRemoved.addListener((tabId) => {
  lastActive.delete(tabId);
  void refresh();
});
void refresh();
