import { recentSearches, searchesKey } from '../storage/typed.ts';
import { stage, staged } from './stage.ts';

/** For some minutes after a restore its stage holds recent searches too, and would bring them back after a restart. */
export async function forgetSearches(gone: string[]): Promise<void> {
  const kept = JSON.stringify(recentSearches().filter((query) => !gone.includes(query)));
  localStorage.setItem(searchesKey, kept);
  const after = (await staged('phase')) === 'settling' && (await staged('after'));
  if (after) await stage({ after: { ...after, page: { ...after.page, [searchesKey]: kept } } });
}
