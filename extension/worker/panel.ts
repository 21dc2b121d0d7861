/** Resolves to whether Chrome opened the side panel, which it does only in the course of a user's gesture. */
export function openSidePanel(windowId = -1): Promise<boolean> {
  if (windowId < 0) return Promise.resolve(false);
  return chrome.sidePanel.open({ windowId }).then(
    () => true,
    () => false,
  );
}

/** Puts a chat on screen: in the side panel if that is open, or else in a tab. */
export async function showChat(chat: string, opened: Promise<boolean> | undefined): Promise<void> {
  await chrome.storage.local.set({ openChat: chat });
  // With no panel open, nobody receives this.
  void chrome.runtime.sendMessage({ showChat: chat }).catch(() => undefined);
  if ((await opened) || (await chrome.runtime.getContexts({ contextTypes: ['SIDE_PANEL'] })).length) return;
  await chrome.tabs.create({ url: 'panel.html' });
}
