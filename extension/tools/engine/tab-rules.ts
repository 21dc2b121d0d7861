// Session rules that decide what a tab may load. They outlast the worker, so those that nothing holds are swept up.
import { borrow, openDialog, stopLoading } from './debugger.ts';
import { inTurn } from './timing.ts';

type Rule = chrome.declarativeNetRequest.Rule;
type Release = () => Promise<void>;

const sweepAgainMs = 1000;
const held = new Set<number>();
/** Above the IDs of the rules for model servers. */
let lastRuleId = 1_000_000;

/** Whether a load that began under a rule is still on its way, even after trying to stop it. */
async function keepsLoading(tabId: number): Promise<boolean> {
  const isPending = async (): Promise<boolean> =>
    Boolean((await chrome.tabs.get(tabId).catch(() => undefined))?.pendingUrl);
  // A load that a dialog holds up has not begun.
  if (!(await isPending()) || (await openDialog(tabId))) return false;
  await borrow(tabId, () => stopLoading(tabId));
  return isPending();
}

/** Removes the rules that were released, or that a stopped worker left, once no redirect can follow. */
export function sweepRules(): Promise<void> {
  return inTurn('tab rules', async () => {
    const rules = await chrome.declarativeNetRequest.getSessionRules();
    const left = rules.filter(({ id, condition }) => condition.tabIds && !held.has(id));
    const removeRuleIds: number[] = [];
    for (const [tabId = 0, ofTab] of Map.groupBy(left, ({ condition }) => condition.tabIds?.[0])) {
      const isInUse = rules.some(({ id, condition }) => held.has(id) && condition.tabIds?.includes(tabId));
      if (!isInUse && (await keepsLoading(tabId))) setTimeout(sweepRules, sweepAgainMs);
      else removeRuleIds.push(...ofTab.map(({ id }) => id));
    }
    if (removeRuleIds.length) await chrome.declarativeNetRequest.updateSessionRules({ removeRuleIds });
  });
}

function addRules(tabId: number, rules: Array<Omit<Rule, 'id'>>): Promise<Release> {
  return inTurn('tab rules', async () => {
    const onTab = { tabIds: [tabId], resourceTypes: ['main_frame' as const] };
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

/** Lets a tab load only the pages that fit `allowed`, until the function that this returns is called. */
export function confine(tabId: number, allowed: Rule['condition'], otherwise: Rule['action']): Promise<Release> {
  return addRules(tabId, [
    { priority: 1, condition: {}, action: otherwise },
    { priority: 2, condition: allowed, action: { type: 'allow' } },
  ]);
}

/** Keeps a tab from posting a form again while `load` runs, where no debugger could hold the request and ask. */
export async function withoutPosting<T>(tabId: number, load: () => Promise<T>): Promise<T> {
  const rule = { priority: 3, condition: { requestMethods: ['post' as const] }, action: { type: 'block' as const } };
  const release = await addRules(tabId, [rule]);
  return load().finally(release);
}
