// What the user typed lately, which is kept apart from the chats.

export const inputKey = 'recentInput';
export const searchesKey = 'recentSearches';

/** A text that Up recalls. Release 0.1.0 stored the text alone. */
export type RecentInput = string | { text: string; chat: string };

export const textOf = (input: RecentInput): string => (typeof input === 'string' ? input : input.text);

/** The latest first. */
export async function recentInputs(): Promise<RecentInput[]> {
  return (await chrome.storage.local.get<Record<string, RecentInput[]>>(inputKey))[inputKey] ?? [];
}

/** The latest first. Only a page can reach these. */
export function recentSearches(): string[] {
  return JSON.parse(localStorage.getItem(searchesKey) ?? '[]');
}
