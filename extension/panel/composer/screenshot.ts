import { admits } from '../../page/sites.ts';
import { locks } from '../../ui/locks.ts';
import { badInput } from '../../ui/problem.ts';
import { findCurrentTab, isWebPage } from '../state/current-tab.ts';

/** A picture of what is in view on the current page. */
export async function screenshot(): Promise<File> {
  const tab = await findCurrentTab();
  if (!tab?.id || !isWebPage(tab)) {
    throw badInput({
      en: 'There is no web page to capture. Open one, then try again.',
      zh: '当前没有可截图的网页。请打开网页后重试。',
    });
  }
  if (!admits(locks.value.sites, tab.url)) {
    throw badInput({
      en: 'Your organisation does not let Outrigger use this site. Settings list the sites that it may use.',
      zh: '你所在的组织不允许 Outrigger 使用此网站。可用的网站见设置。',
    });
  }
  // Chrome captures only the front tab, which is the panel itself when that is open as a tab.
  const [front] = tab.active ? [] : await chrome.tabs.query({ active: true, windowId: tab.windowId });
  try {
    if (front) await chrome.tabs.update(tab.id, { active: true });
    const picture = await fetch(await chrome.tabs.captureVisibleTab(tab.windowId, { format: 'png' }));
    const name = `Screenshot ${new Date().toLocaleTimeString('sv').replaceAll(':', '.')}.png`;
    return new File([await picture.blob()], name, { type: 'image/png' });
  } finally {
    if (front?.id) await chrome.tabs.update(front.id, { active: true });
  }
}
