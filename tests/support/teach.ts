import type { Page } from '@playwright/test';
import type { App } from './app.ts';

/** Records what `show` does by hand, from that page on, and returns the draft. A password that is not saved becomes a parameter. */
export async function teach(app: App, page: Page, show: () => Promise<void>): Promise<string> {
  await page.bringToFront();
  await app.call('startTeaching', { tab: await app.tabId(page) });
  try {
    await show();
    await app.call('stopTeaching', {});
    return (await app.call('draftTaught', {})).text;
  } finally {
    await app.call('discardTeaching', {});
  }
}
