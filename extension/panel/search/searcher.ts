import { signal } from '@preact/signals';
import type { Hit, Search, Searched } from '../../generated/wire.gen.ts';
import { recentSearches, searchesKey } from '../../storage/typed.ts';
import { call, onDisconnect, onPush } from '../../ui/core.ts';
import { Task } from '../../ui/task.ts';

const maxRecent = 20;
let latest = 0;

/** The hits of the latest search, as they stream in. */
export const hits = signal<Hit[]>([]);
export const searching = new Task<Searched>();
export const recent = signal(recentSearches());

// Another window has searched, or a chat has taken its searches with it.
addEventListener('storage', () => {
  recent.value = recentSearches();
});

onPush(({ found, chats }) => {
  if (chats?.purged) hits.value = hits.value.filter(({ message }) => !chats.purged?.includes(message.chat));
  if (found?.search === latest) hits.value = [...hits.value, ...found.hits];
});

// A search that was under way is sent again, and finds everything anew.
onDisconnect(() => {
  if (searching.busy.value) hits.value = [];
});

export function search(request: Omit<Search, 'id'>): void {
  hits.value = [];
  void searching.run(() => call('search', { ...request, id: ++latest }));
}

/** Drops the hits, so that the next sheet does not open on them. */
export function endSearch(): void {
  latest++;
  hits.value = [];
}

export function remember(query: string): void {
  if (!query.trim()) return;
  recent.value = [...new Set([query.trim(), ...recentSearches()])].slice(0, maxRecent);
  localStorage.setItem(searchesKey, JSON.stringify(recent.value));
}
