// Keeps a load that no debugger holds on the site that the gate judged.
import type { BrowserResult } from '../../generated/wire.gen.ts';
import { openDialog } from '../engine/debugger.ts';
import type { Tab } from '../engine/tab.ts';
import { confine, type Tabs } from '../engine/tab-rules.ts';

type Load = () => Promise<BrowserResult>;

/** The site of each tab's confined navigation, while a dialog holds it up. */
const heldUp = new Map<number, string>();

export const siteOf = (url: string): string => new URL(url).host.replace(/^www\./, '');

/** Keeps tabs on a site while `load` runs. An address elsewhere is reported and not loaded. */
export async function keepTabsOn(site: string, tabs: Tabs, load: Load): Promise<BrowserResult> {
  // A blocked page would keep its address, and a reload would then fetch it.
  const blank = 'about:blank';
  const regexFilter = `^https?://(www\\.)?${site.replace(/[.[\]]/g, '\\$&')}/`;
  let location: string | undefined;
  const listener = ({ tabId, url, redirectUrl }: { tabId: number; url: string; redirectUrl: string }): void => {
    if ('tabIds' in tabs ? tabId !== tabs.tabIds[0] : tabs.excludedTabIds.includes(tabId)) return;
    // Chrome reports either the server's redirect or ours.
    location ??= [url, redirectUrl].find((each) => /^https?:/.test(each) && !new RegExp(regexFilter).test(each));
  };
  chrome.webRequest.onBeforeRedirect.addListener(listener, { urls: ['<all_urls>'], types: ['main_frame'] });
  try {
    const release = await confine(tabs, { regexFilter }, { type: 'redirect', redirect: { url: blank } });
    const result = await load().finally(release);
    if (!location) return result;
    const { workingTab, openedTabs } = result;
    const text = 'That leads to another site, which was not loaded. To go on, navigate to:';
    return { failed: true, text, data: location, url: `https://${site}/`, workingTab, openedTabs };
  } finally {
    chrome.webRequest.onBeforeRedirect.removeListener(listener);
  }
}

/** Keeps a tab on a site, if one is given. A load that is still on its way afterwards is stopped. */
export async function keptOn(site: string | undefined, { id: tabId }: Tab, load: Load): Promise<BrowserResult> {
  heldUp.delete(tabId);
  if (!site) return load();
  try {
    return await keepTabsOn(site, { tabIds: [tabId] }, async () => {
      const result = await load();
      const isPending = (await chrome.tabs.get(tabId).catch(() => undefined))?.pendingUrl && !(await openDialog(tabId));
      const text = 'The site did not answer in time, so the load was stopped.';
      return isPending ? { failed: true, text, workingTab: tabId } : result;
    });
  } finally {
    if (await openDialog(tabId)) heldUp.set(tabId, site);
  }
}

/** Answers a dialog within the confinement of the navigation that it held up, if it did. */
export function stillKept(tab: Tab, answer: Load): Promise<BrowserResult> {
  return keptOn(heldUp.get(tab.id), tab, answer);
}
