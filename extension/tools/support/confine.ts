// Session rules that decide where a tab may go. They outlast the worker, so those that nothing holds are swept up.
import type { BrowserResult } from '../../generated/wire.gen.ts';
import { openDialog } from '../engine/debugger.ts';
import type { Tab } from '../engine/tab.ts';
import { inTurn } from '../engine/timing.ts';

type Rule = chrome.declarativeNetRequest.Rule;
type Load = () => Promise<BrowserResult>;

const held = new Set<number>();
/** Above the IDs of the rules for model servers. */
let lastRuleId = 1_000_000;

/** Removes the rules that were released, or that a stopped worker left. */
export function sweepRules(): Promise<void> {
  return inTurn('tab rules', async () => {
    const rules = await chrome.declarativeNetRequest.getSessionRules();
    const removeRuleIds = rules.filter(({ id, condition }) => condition.tabIds && !held.has(id)).map(({ id }) => id);
    if (removeRuleIds.length) await chrome.declarativeNetRequest.updateSessionRules({ removeRuleIds });
  });
}

/** Lets a tab load only the pages that fit `allowed`, until the function that this returns is called. */
export function confine(
  tabId: number,
  allowed: Rule['condition'],
  otherwise: Rule['action'],
): Promise<() => Promise<void>> {
  return inTurn('tab rules', async () => {
    const condition = { tabIds: [tabId], resourceTypes: ['main_frame' as const] };
    const addRules: Rule[] = [
      { id: ++lastRuleId, priority: 1, condition, action: otherwise },
      { id: ++lastRuleId, priority: 2, condition: { ...condition, ...allowed }, action: { type: 'allow' } },
    ];
    // A stopped worker may have left rules with these IDs.
    await chrome.declarativeNetRequest.updateSessionRules({ addRules, removeRuleIds: addRules.map(({ id }) => id) });
    for (const { id } of addRules) held.add(id);
    return () => {
      for (const { id } of addRules) held.delete(id);
      return sweepRules();
    };
  });
}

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
    const result = await load().finally(release);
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
