import type { BrowserCall } from '../../generated/wire.gen.ts';
import { inTurn } from './timing.ts';

/** Puts a tab in its chat's group. A pop-up window has no groups, so its tab stays as it is. */
export function addToGroup(tabId: number, { chat, title }: BrowserCall): Promise<void> {
  const key = `group:${chat}`;
  return inTurn(key, async () => {
    const { windowId } = await chrome.tabs.get(tabId);
    const { [key]: known } = await chrome.storage.session.get<Record<string, number>>(key);
    const exists = (await chrome.tabGroups.query({ windowId })).some(({ id }) => id === known);
    const groupId = await chrome.tabs.group({
      tabIds: tabId,
      ...(exists ? { groupId: known } : { createProperties: { windowId } }),
    });
    if (exists) return;
    await chrome.tabGroups.update(groupId, { title: title.slice(0, 30) || 'Outrigger', color: 'cyan' });
    await chrome.storage.session.set({ [key]: groupId });
  }).catch(() => undefined);
}

/** Chrome does not record which tab opened a pop-up window. */
export function noteOpener(tabId: number, openerId: number): Promise<void> {
  return chrome.storage.session.set({ [`opener:${tabId}`]: openerId });
}

/** The tab to go back to now that this one has closed, if it is still open. */
export async function openerOf(tabId: number): Promise<number | undefined> {
  const key = `opener:${tabId}`;
  const { [key]: openerId } = await chrome.storage.session.get<Record<string, number>>(key);
  await chrome.storage.session.remove(key);
  return (await chrome.tabs.query({})).find(({ id }) => id === openerId)?.id;
}
