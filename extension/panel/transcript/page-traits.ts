import { useSignal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { admits } from '../../page/sites.ts';
import { type PageTraits, pageTraits } from '../../page/traits.ts';
import { locks } from '../../ui/locks.ts';
import { currentTab, isWebPage } from '../state/current-tab.ts';

/** Many applications draw their content some time after they have loaded. */
const lookAfterMillis = [0, 1500, 5000];

/** The traits of the page in view: none while they are unknown, and undefined if it is no page to work on. */
export function usePageTraits(): PageTraits | undefined {
  const tab = currentTab.value;
  const tabId = isWebPage(tab) && admits(locks.value.sites, tab?.url) ? tab?.id : undefined;
  const page = `${tabId} ${tab?.url}`;
  const found = useSignal<{ page: string; traits?: PageTraits }>();
  useEffect(() => {
    if (tabId === undefined) return;
    const watching = new AbortController();
    const look = async (): Promise<void> => {
      // Chrome keeps extensions out of some pages, which then get the general offers.
      const [top] = await chrome.scripting.executeScript({ target: { tabId }, func: pageTraits }).catch(() => []);
      if (!watching.signal.aborted) found.value = { page, traits: top?.result };
    };
    const timers = lookAfterMillis.map((millis) => setTimeout(look, millis));
    // The user may have opened a form since.
    document.documentElement.addEventListener('pointerenter', look, { signal: watching.signal });
    addEventListener('focus', look, { signal: watching.signal });
    return () => {
      watching.abort();
      timers.forEach(clearTimeout);
    };
  }, [tabId, page, found]);
  if (tabId === undefined) return undefined;
  return (found.value?.page === page && found.value.traits) || {};
}
