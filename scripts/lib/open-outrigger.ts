import { buildAll } from './build.ts';
import { findBrowser } from './find-browser.ts';
import { extensionDir } from './paths.ts';
import { PipeBrowser } from './pipe-browser.ts';
import { profileFor, whyNotStarted } from './profile.ts';

const manualSteps = `To use Outrigger in your everyday browser:
  1. Open chrome://extensions and turn on Developer mode.
  2. Choose "Load unpacked" and pick ${extensionDir}`;

function requireDisplay(args: string[]): void {
  const { DISPLAY, WAYLAND_DISPLAY } = process.env;
  if (process.platform !== 'linux' || DISPLAY || WAYLAND_DISPLAY) return;
  if (args.some((arg) => arg.startsWith('--headless'))) return;
  throw new Error(
    'There is no display to open a browser on (DISPLAY and WAYLAND_DISPLAY are not set).\n' +
      'Run this from a desktop, or load the built extension into a browser as shown above.',
  );
}

/** Opens the extension's pages in blank tabs, with the set-up form filled in from the environment. */
async function show(browser: PipeBrowser, id: string, tabs: Map<string, string>): Promise<void> {
  const { OPENAI_BASE_URL: baseUrl, OPENAI_API_KEY: apiKey, OPENAI_MODEL: model } = process.env;
  for (const [tab, page] of tabs) {
    if (baseUrl || apiKey || model) {
      // Session storage is in memory only. It is written from a page with no interface, before the form reads it.
      const setupDraft = { baseUrl, apiKey, model };
      await browser.navigate(tab, `chrome-extension://${id}/manifest.json`);
      await browser.evaluate(tab, `chrome.storage.session.set(${JSON.stringify({ setupDraft })})`);
    }
    await browser.navigate(tab, `chrome-extension://${id}/${page}`);
    await browser.command(tab, 'Page.resetNavigationHistory');
    await browser.command(tab, 'Page.bringToFront');
  }
}

export interface OpenOutrigger {
  /** Resolves when the user has closed the browser. */
  closed: Promise<void>;
  /** Loads the extension again from its folder, and reopens its pages. */
  reload(): Promise<void>;
}

/** Builds the extension and opens it in a browser of its own, to which `args` go. */
export async function openOutrigger(args: string[]): Promise<OpenOutrigger> {
  console.log('Building…');
  await buildAll();
  console.log(`\n${manualSteps}`);
  requireDisplay(args);

  const program = findBrowser();
  const profile = profileFor(program);
  const browser = new PipeBrowser(profile, [...args, 'about:blank']);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => void browser.close());
  let id: string;
  try {
    // The first load runs the worker script that the profile has cached. Only a reload reads the new one.
    await browser.loadExtension();
    id = await browser.loadExtension();
    const blank = (await browser.targets()).find(({ type, url }) => type === 'page' && url === 'about:blank');
    await show(browser, id, new Map([[blank?.targetId ?? (await browser.open('about:blank')), 'panel.html']]));
  } catch (error) {
    await browser.close();
    throw new Error(whyNotStarted(error, program, profile));
  }
  console.log(`\nOutrigger is open. Its settings and chats are kept in ${profile}`);
  console.log('Close the browser or press Ctrl+C to stop.');

  async function reload(): Promise<void> {
    const origin = `chrome-extension://${id}/`;
    const open = (await browser.targets()).filter(({ type, url }) => type === 'page' && url.startsWith(origin));
    // Chrome closes the extension's tabs as it reloads, so their successors come first.
    const tabs = new Map<string, string>();
    for (const page of new Set(open.map(({ url }) => url.slice(origin.length)))) {
      tabs.set(await browser.open('about:blank'), page);
    }
    await browser.loadExtension();
    await show(browser, id, tabs);
  }
  return { closed: browser.exited, reload };
}
