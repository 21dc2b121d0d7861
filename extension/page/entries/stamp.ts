// Tells whether a document has changed since it was last read.

import { allRoots } from '../model/tree.ts';
import { expose } from '../protocol.ts';

let version = 0;

/** One change is enough to know, so a page pays for watching only until it first changes. */
function changed(): void {
  version++;
  observer.disconnect();
}

const observer = new MutationObserver(changed);

/** What can change without a mutation: fields, and whatever style shows or hides. */
function unobservable(root: Document | ShadowRoot): string {
  const fields = [...root.querySelectorAll<HTMLInputElement>('input:not([type=password]),select,textarea')];
  // biome-ignore lint/performance/useDomNodeTextContent: only innerText follows style
  const shown = [...root.children].map((child) => (child as HTMLElement).innerText);
  return JSON.stringify([fields.map(({ value, checked }) => [value, checked]), shown]);
}

let lastSeen = '';

const entry = {
  stamp(): string {
    const roots = allRoots();
    const seen = [location.href, ...roots.map(unobservable)].join();
    if (observer.takeRecords().length || seen !== lastSeen) changed();
    lastSeen = seen;
    for (const root of roots)
      observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    const isSettled =
      document.readyState === 'complete' && !document.getAnimations().some(({ playState }) => playState === 'running');
    return isSettled ? String(version) : '';
  },
};

export type Stamp = typeof entry;

expose('stamp', entry);
