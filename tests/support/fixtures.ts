import { test as base, type Page } from '@playwright/test';
import { Agentd } from './agentd.ts';
import { App, type LaunchOptions } from './app.ts';
import { type ScriptedModel, startModel } from './model.ts';
import { Puppet } from './puppet.ts';
import { type Route, type Site, startSite } from './site.ts';

export { expect } from '@playwright/test';

interface Fixtures {
  model: ScriptedModel;
  /** A browser that tests share for speed, set up with `model`. Chats and grants outlast a test. */
  app: App;
  /** Starts a browser of the test's own, with nothing set up. */
  launch: (options?: LaunchOptions) => Promise<App>;
  /** Starts the built daemon, with data of its own. */
  agentd: typeof Agentd.launch;
  /** Starts a fixture site. */
  site: (routes?: Record<string, Route>, hostname?: string) => Promise<Site>;
  /** Starts a run on a page of `app`, in which the test plays the model. */
  puppet: (page: Page | number, options?: Parameters<typeof Puppet.start>[3]) => Promise<Puppet>;
}

/** Halves what a browser costs to start. Benchmarks go without, to measure the browser that users have. */
const thriftyArgs = [
  // Chromium would load two pages for an address bar that no test sees. This replaces Playwright's own list, so the
  // features that get in the way of automation are named too.
  `--disable-features=${[
    ...['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'WebUIOmniboxFullPopup', 'AimEnabled', 'LensOverlay'],
    ...['AvoidUnnecessaryBeforeUnloadCheckSync', 'DestroyProfileOnBrowserClose', 'PaintHolding', 'MediaRouter'],
    ...['HttpsUpgrades', 'HttpsFirstBalancedModeAutoEnable', 'OptimizationHints', 'NetworkTimeServiceQuerying'],
    ...['ThirdPartyStoragePartitioning', 'AvoidCorsURLLoaderRestartOnRedirect', 'PreconnectToSearch'],
  ]}`,
  // V8 would optimise parts of the core that a short test never runs again.
  '--js-flags=--wasm-tiering-budget=500000000',
];

export const launch = (options: LaunchOptions = {}): Promise<App> =>
  App.launch({ still: true, ...options, args: [...thriftyArgs, ...(options.args ?? [])] });

/** Lends a test a factory, and ends whatever it made afterwards. */
async function lend<A extends unknown[], T>(
  use: (factory: (...args: A) => Promise<T>) => Promise<void>,
  make: (...args: A) => Promise<T>,
  end: (made: T) => Promise<unknown>,
): Promise<void> {
  const all: T[] = [];
  await use(async (...args) => {
    const made = await make(...args);
    all.push(made);
    return made;
  });
  await Promise.all(all.map(end));
}

// biome-ignore-start lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern
export const test = base.extend<Fixtures, { sharedApp: App }>({
  sharedApp: [
    async ({}, use) => {
      const app = await launch();
      await use(app);
      await app.close();
    },
    { scope: 'worker' },
  ],
  model: async ({}, use) => {
    const model = await startModel();
    await use(model);
    await model.close();
  },
  app: async ({ sharedApp, model }, use) => {
    await sharedApp.configure(model);
    // The panel starts each test on a chat of its own.
    await sharedApp.control.evaluate(async () => {
      await chrome.storage.local.clear();
      await chrome.storage.local.set({ openChat: crypto.randomUUID() });
    });
    await use(sharedApp);
    const opened = sharedApp.context.pages().filter((page) => page !== sharedApp.control);
    await Promise.all(opened.map((page) => page.close()));
    await sharedApp.unpairAll();
  },
  launch: ({}, use) => lend(use, launch, (app) => app.close()),
  agentd: ({}, use) => lend(use, Agentd.launch, (agentd) => agentd.close()),
  site: ({}, use) => lend(use, startSite, (site) => site.close()),
  puppet: ({ app, model }, use) =>
    lend(
      use,
      (page, options?) => Puppet.start(app, model, page, options),
      (puppet) => puppet.stop(),
    ),
});
// biome-ignore-end lint/correctness/noEmptyPattern: see above
