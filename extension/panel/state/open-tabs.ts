import { signal } from '@preact/signals';
import { isWebPage } from './current-tab.ts';

export interface OpenTab {
  id: number;
  url: string;
  title: string;
}

/** The web pages that are open in any window. */
export const openTabs = signal<OpenTab[]>([]);

async function refresh(): Promise<void> {
  const tabs = (await chrome.tabs.query({})).filter(isWebPage);
  openTabs.value = tabs.map(({ id = 0, url = '', title }) => ({ id, url, title: title || url }));
}

export function faviconOf(url: string): string {
  return `/_favicon/?size=32&pageUrl=${encodeURIComponent(url)}`;
}

chrome.tabs.onUpdated.addListener((_, { url, title }) => void ((url || title) && refresh()));
chrome.tabs.onRemoved.addListener(() => void refresh());
export const tabsLoaded = refresh();
