// Chrome gives a tab a new id when it discards it. A run that waited meanwhile still knows it by the old one.
const key = (id: number): string => `replaced:${id}`;

export function listenToReplacedTabs(): void {
  chrome.tabs.onReplaced.addListener((added, removed) => void chrome.storage.session.set({ [key(removed)]: added }));
}

/** The id that a tab has now. */
export async function currentId(id: number): Promise<number> {
  const next = (await chrome.storage.session.get<Record<string, number>>(key(id)))[key(id)];
  return next ? currentId(next) : id;
}
