// A regular expression can run for ever, so it gets a thread that can be ended.
import type { Span } from '../page/content/text-index.ts';
import type { Search } from './match-worker.ts';

/** The matches in each text, or null if finding them takes longer than `ms`. */
export function match(search: Search, ms: number): Promise<Span[][] | null> {
  const worker = new Worker(new URL('./match-worker.ts', import.meta.url), { type: 'module' });
  return new Promise<Span[][] | null>((resolve, reject) => {
    worker.onmessage = ({ data }) => (data === 'started' ? setTimeout(resolve, ms, null) : resolve(data));
    worker.onerror = ({ message }) => reject(new Error(message));
    worker.postMessage(search);
  }).finally(() => worker.terminate());
}
