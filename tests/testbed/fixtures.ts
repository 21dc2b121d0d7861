import type { Page } from '@playwright/test';
import { Testbed } from '../../testbed/testbed.ts';
import type { WidgetPage } from '../../testbed/widgets/records.ts';
import { startWidgets, type Widgets, widgetState } from '../../testbed/widgets/server.ts';
import { test as base } from '../support/fixtures.ts';
import type { Puppet } from '../support/puppet.ts';

export { expect } from '@playwright/test';
export { widgetState };

export const maySkip = !process.env.CI && !process.env.OUTRIGGER_NO_SKIP;

interface Fixtures {
  /** The widget pages' server, with its records as they were seeded. */
  widgets: Widgets;
  /** Opens a widget page, and starts a run on it whose approvals are granted. */
  widget: (name: WidgetPage) => Promise<{ page: Page; agent: Puppet }>;
}

export const test = base.extend<Fixtures, { sharedWidgets: Widgets; testbed: Testbed }>({
  testbed: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern
    async ({}, use) => {
      const testbed = new Testbed();
      await use(testbed);
      await testbed.close();
    },
    { scope: 'worker' },
  ],
  sharedWidgets: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern
    async ({}, use) => {
      const widgets = await startWidgets();
      await use(widgets);
      await widgets.close();
    },
    { scope: 'worker', timeout: 300_000 },
  ],
  widgets: async ({ sharedWidgets }, use) => {
    await sharedWidgets.reset();
    await use(sharedWidgets);
  },
  widget: ({ app, widgets, puppet }, use) =>
    use(async (name) => {
      const page = await app.open(widgets.url(name));
      await widgetState(page);
      return { page, agent: await puppet(page, { approve: 'chat' }) };
    }),
});
