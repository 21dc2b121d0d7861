// Session rules that decide what a tab may load. They outlast the worker, so those that nothing holds are swept up.
import { borrow, openDialog, stopLoading } from './debugger.ts';
import { inTurn } from './timing.ts';

type Rule = chrome.declarativeNetRequest.Rule;
/** One tab, or those that a site opens from now on. */
export type Tabs = { tabIds: [number] } | { excludedTabIds: number[]; initiatorDomains: string[] };
type Release = () => Promise<void>;

const sweepAgainMs = 1000;
const held = new Set<number>();
/** Above the IDs of the rules for model servers. */
const firstRuleId = 1_000_000;
let lastRuleId = firstRuleId;

/** Whether a load that began under a rule is still on its way, even after trying to stop it. */
async function keepsLoading(tabId: number): Promise<boolean> {
  const isPending = async (): Promise<boolean> =>
    Boolean((await chrome.tabs.get(tabId).catch(() => undefined))?.pendingUrl);
  // A load that a dialog holds up has not begun.
  if (!(await isPending()) || (await openDialog(tabId))) return false;
  await borrow(tabId, () => stopLoading(tabId));
  return isPending();
}

async function tabsUnder({ tabIds, excludedTabIds = [] }: Rule['condition']): Promise<number[]> {
  if (tabIds) return tabIds;
  const opened = (await chrome.tabs.query({})).filter(({ openerTabId }) => openerTabId !== undefined);
  return opened.map(({ id = 0 }) => id).filter((id) => !excludedTabIds.includes(id));
}

/** Removes the rules that were released, or that a stopped worker left, once no redirect can follow. */
export function sweepRules(): Promise<void> {
  return inTurn('tab rules', async () => {
    const rules = await chrome.declarativeNetRequest.getSessionRules();
    const inUse = rules.flatMap(({ id, condition }) => (held.has(id) && condition.tabIds) || []);
    const left = rules.filter(({ id }) => id > firstRuleId && !held.has(id));
    const removeRuleIds: number[] = [];
    for (const { id, condition } of left) {
      const tabIds = (await tabsUnder(condition)).filter((tabId) => !inUse.includes(tabId));
      if (!(await Promise.all(tabIds.map(keepsLoading))).includes(true)) removeRuleIds.push(id);
    }
    if (removeRuleIds.length < left.length) setTimeout(sweepRules, sweepAgainMs);
    if (removeRuleIds.length) await chrome.declarativeNetRequest.updateSessionRules({ removeRuleIds });
  });
}

function addRules(tabs: Tabs, rules: Array<Omit<Rule, 'id'>>): Promise<Release> {
  return inTurn('tab rules', async () => {
    const onTab = { ...tabs, resourceTypes: ['main_frame' as const] };
    const added = rules.map((rule) => ({ ...rule, id: ++lastRuleId, condition: { ...onTab, ...rule.condition } }));
    // A stopped worker may have left rules with these IDs.
    await chrome.declarativeNetRequest.updateSessionRules({
      addRules: added,
      removeRuleIds: added.map(({ id }) => id),
    });
    for (const { id } of added) held.add(id);
    return () => {
      for (const { id } of added) held.delete(id);
      return sweepRules();
    };
  });
}

/** Lets tabs load only the pages that fit `allowed`, until the function that this returns is called. */
export function confine(tabs: Tabs, allowed: Rule['condition'], otherwise: Rule['action']): Promise<Release> {
  return addRules(tabs, [
    { priority: 1, condition: {}, action: otherwise },
    { priority: 2, condition: allowed, action: { type: 'allow' } },
  ]);
}

/** Keeps a tab from posting a form again while `load` runs, where no debugger could hold the request and ask. */
export async function withoutPosting<T>(tabId: number, load: () => Promise<T>): Promise<T> {
  const rule = { priority: 3, condition: { requestMethods: ['post' as const] }, action: { type: 'block' as const } };
  const release = await addRules({ tabIds: [tabId] }, [rule]);
  return load().finally(release);
}
