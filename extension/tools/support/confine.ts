// Keeps a load whose address a model wrote on the site that the gate judged.
import type { BrowserResult } from '../../generated/wire.gen.ts';
import { openDialog } from '../engine/debugger.ts';
import type { Tab } from '../engine/tab.ts';
import { confine } from '../engine/tab-rules.ts';

type Load = () => Promise<BrowserResult>;

/** The site of each tab's confined navigation, while a dialog holds it up. */
const heldUp = new Map<number, string>();

/** Keeps a tab on a site, if one is given, while `load` runs. An address elsewhere is reported and not loaded. */
export async function keptOn(site: string | undefined, { id: tabId }: Tab, load: Load): Promise<BrowserResult> {
  heldUp.delete(tabId);
  if (!site) return load();
  // A blocked page would keep its address, and a reload would then fetch it.
  const blank = 'about:blank';
  const regexFilter = `^https?://(www\\.)?${site.replace(/[.[\]]/g, '\\$&')}/`;
  let location: string | undefined;
  const listener = ({ url, redirectUrl }: { url: string; redirectUrl: string }): void => {
    // Chrome reports either the server's redirect or ours.
    location ??= [url, redirectUrl].find((each) => /^https?:/.test(each) && !new RegExp(regexFilter).test(each));
  };
  chrome.webRequest.onBeforeRedirect.addListener(listener, { urls: ['<all_urls>'], tabId, types: ['main_frame'] });
  try {
    const release = await confine(tabId, { regexFilter }, { type: 'redirect', redirect: { url: blank } });
    let wasCutOff = false;
    const result = await load().finally(async () => {
      wasCutOff =
        Boolean((await chrome.tabs.get(tabId).catch(() => undefined))?.pendingUrl) && !(await openDialog(tabId));
      await release();
    });
    if (!location && wasCutOff)
      return { failed: true, text: 'The site did not answer in time, so the load was stopped.', workingTab: tabId };
    if (!location) return result;
    const text = 'That leads to another site, which was not loaded. To go on, navigate to:';
    return { failed: true, text, data: location, url: `https://${site}/`, workingTab: tabId };
  } finally {
    chrome.webRequest.onBeforeRedirect.removeListener(listener);
    if (await openDialog(tabId)) heldUp.set(tabId, site);
  }
}

/** Answers a dialog within the confinement of the navigation that it held up, if it did. */
export function stillKept(tab: Tab, answer: Load): Promise<BrowserResult> {
  return keptOn(heldUp.get(tab.id), tab, answer);
}
