import type { BrowserCall } from '../../generated/wire.gen.ts';
import { inTurn } from './timing.ts';

const groupKey = 'group:';
const color = 'cyan';
const shortened = (title: string): string => title.slice(0, 30);

/** Puts a tab in its chat's group. A pop-up window has no groups, so its tab stays as it is. */
export function addToGroup(tabId: number, { chat, title }: BrowserCall): Promise<void> {
  const key = groupKey + chat;
  return inTurn(key, async () => {
    const { windowId } = await chrome.tabs.get(tabId);
    const { [key]: known } = await chrome.storage.session.get<Record<string, number>>(key);
    const exists = (await chrome.tabGroups.query({ windowId })).some(({ id }) => id === known);
    const groupId = await chrome.tabs.group({
      tabIds: tabId,
      ...(exists ? { groupId: known } : { createProperties: { windowId } }),
    });
    if (exists) return;
    await chrome.tabGroups.update(groupId, { title: shortened(title) || 'Outrigger', color });
    await chrome.storage.session.set({ [key]: groupId });
  }).catch(() => undefined);
}

/** Takes away the groups that bear these chats' titles. Their tabs stay open. */
export async function dissolveGroups(chats: string[], titles: string[]): Promise<void> {
  const noted = await chrome.storage.session.get<Record<string, number>>(null);
  const keys = chats.map((chat) => groupKey + chat);
  const names = titles.filter(Boolean).map(shortened);
  for (const group of (await chrome.tabGroups?.query({})) ?? []) {
    const owner = Object.keys(noted).find((key) => key.startsWith(groupKey) && noted[key] === group.id);
    // Only a chat's latest group is noted, and none that Chrome has restored.
    if (owner ? !keys.includes(owner) : group.color !== color || !names.includes(group.title ?? '')) continue;
    // A group that closes meanwhile needs nothing more.
    await chrome.tabGroups.update(group.id, { title: '' }).catch(() => undefined);
    for (const { id = -1 } of await chrome.tabs.query({ groupId: group.id })) {
      await chrome.tabs.ungroup(id).catch(() => undefined);
    }
  }
  await chrome.storage.session.remove(keys);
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
