import { type BrowserContext, chromium, type Page } from '@playwright/test';
import { defaultSettings, type Methods, portName, type Settings } from '../../extension/generated/wire.gen.ts';
import { findBrowser } from '../../scripts/lib/find-browser.ts';
import { extensionDir } from '../../scripts/lib/paths.ts';
import type { ScriptedModel } from './model.ts';

// Watching the worker's requests has Chrome encode and keep each body, the core's module too, which slows a start and adds to its memory.
process.env.PLAYWRIGHT_DISABLE_SERVICE_WORKER_NETWORK = '1';

export interface LaunchOptions {
  /** A folder to keep the profile in; by default it is thrown away. */
  profile?: string;
  args?: string[];
  /** The folder of a build other than dist/extension. */
  extension?: string;
  /** Opens the extension's pages with reduced motion. Animations are costly to draw without a GPU. */
  still?: boolean;
  /** Leaves Chrome's back-forward cache on, as users have it. Playwright cannot drive a page that comes out of it. */
  keepsPages?: boolean;
}

/**
 * With this, nothing but loopback resolves. The ports at which the set-up screen looks for a model server do not either,
 * unless `own` leads one to a server of the test's.
 */
export function resolverRules(own: Record<number, number> = {}): string {
  const usual = [11434, 1234, 8080].map(
    (port) => `MAP localhost:${port} ${own[port] ? `127.0.0.1:${own[port]}` : '~NOTFOUND'}`,
  );
  const rules = [...usual, 'MAP localhost localhost', 'MAP *.test 127.0.0.1', 'MAP * ~NOTFOUND', 'EXCLUDE 127.0.0.1'];
  return `--host-resolver-rules=${rules.join(', ')}`;
}

export const offlineArgs = [resolverRules()];

/** The default settings with `model` set up, except that a click on "Buy" does not ask. Tests of safety switch that on. */
export function settingsFor(model: Pick<ScriptedModel, 'baseUrl'>, contextWindow = 128_000): Settings {
  const provider = { id: 'test', name: 'Test', preset: 'custom', baseUrl: model.baseUrl, apiKey: 'sk-test' };
  return {
    ...defaultSettings,
    confirmConsequential: false,
    providers: [{ ...provider, api: 'chat', models: [{ name: 'scripted', contextWindow, vision: true }] }],
    model: { provider: 'test', name: 'scripted' },
  };
}

/** What release 0.1.0 needs of settings, for a benchmark that runs it beside this build. It has no approval without a limit. */
export const suitingRelease = { limits: { ...defaultSettings.limits, approvalSeconds: 300 } };

/** The built extension in a real browser. */
export class App {
  private readonly paired = new Set<string>();

  private constructor(
    readonly context: BrowserContext,
    readonly id: string,
    /** An extension page with no interface, from which tests call `chrome.*` and the core. */
    readonly control: Page,
    private readonly still = false,
  ) {}

  static async launch({
    profile = '',
    args = [],
    extension = extensionDir,
    still = false,
    keepsPages = false,
  }: LaunchOptions = {}): Promise<App> {
    const context = await chromium.launchPersistentContext(profile, {
      executablePath: findBrowser(),
      viewport: null,
      ignoreDefaultArgs: ['--disable-extensions', ...(keepsPages ? ['--disable-back-forward-cache'] : [])],
      args: ['--enable-unsafe-extension-debugging', '--window-size=1280,900', ...offlineArgs, ...args],
    });
    const browser = await context.browser()?.newBrowserCDPSession();
    if (!browser) throw new Error('The browser has no CDP session.');
    const { id } = await browser.send('Extensions.loadUnpacked', { path: extension });
    const control = context.pages()[0] ?? (await context.newPage());
    await control.goto(`chrome-extension://${id}/manifest.json`);
    return new App(context, id, control, still);
  }

  /** Calls the core as a page of the extension would. */
  async call<M extends keyof Methods>(method: M, params: Methods[M]['params']): Promise<Methods[M]['result']> {
    const response = await this.control.evaluate(
      ([name, request]) =>
        new Promise<{ result?: unknown; problem?: unknown }>((resolve, reject) => {
          const port = chrome.runtime.connect({ name });
          port.onDisconnect.addListener(() => reject(new Error('The worker closed the port.')));
          port.onMessage.addListener(({ response }) => {
            if (!response) return;
            port.disconnect();
            resolve(response);
          });
          port.postMessage(request);
        }),
      [portName, { id: 1, method, params: params as unknown }] as const,
    );
    if (response.problem) throw new Error(JSON.stringify(response.problem));
    if (method === 'pairDaemon') this.paired.add((params as { address: string }).address);
    return response.result as Methods[M]['result'];
  }

  /** Forgets the daemons that `call` paired, which saving settings does not. A test may have unpaired one itself. */
  async unpairAll(): Promise<void> {
    const hosts = [...this.paired].map((address) => address.replace('http://', ''));
    this.paired.clear();
    await Promise.allSettled(hosts.map((address) => this.call('unpairDaemon', { address, force: true })));
  }

  /** Saves the default settings with `model` set up, and `changes` on top. */
  async configure(model: ScriptedModel, changes: Partial<Settings> = {}, contextWindow = 128_000): Promise<void> {
    await this.call('saveSettings', { ...settingsFor(model, contextWindow), ...changes });
  }

  /** Opens a tab, which becomes the active one. */
  async open(url: string): Promise<Page> {
    const page = await this.context.newPage();
    if (this.still && url.startsWith('chrome-extension:')) await page.emulateMedia({ reducedMotion: 'reduce' });
    await page.goto(url);
    return page;
  }

  /** Opens the panel as a tab. It acts on the web tab that was active last. */
  openPanel(): Promise<Page> {
    return this.open(`chrome-extension://${this.id}/panel.html`);
  }

  /** Opens settings at a section or a group. By default that is the folded group, so that every section shows. */
  openOptions(at = 'rare'): Promise<Page> {
    return this.open(`chrome-extension://${this.id}/options.html#${at}`);
  }

  /** The id of the newest tab at the page's address. */
  tabId(page: Page): Promise<number> {
    return this.control.evaluate(
      async (url) => Math.max(...(await chrome.tabs.query({})).map((tab) => (tab.url === url && tab.id) || 0)),
      page.url(),
    );
  }

  /** Ends the service worker at once, as Chrome may. */
  async stopWorker(): Promise<void> {
    const session = await this.context.newCDPSession(this.control);
    await session.send('ServiceWorker.enable');
    await session.send('ServiceWorker.stopAllWorkers');
    await session.detach();
  }

  /** Ends the browser's process with no warning, as a crash would. */
  async kill(): Promise<void> {
    const browser = await this.context.browser()?.newBrowserCDPSession();
    const processes = (await browser?.send('SystemInfo.getProcessInfo'))?.processInfo ?? [];
    const closed = this.context.waitForEvent('close');
    for (const { type, id } of processes) if (type === 'browser') process.kill(id, 'SIGKILL');
    await closed;
  }

  close(): Promise<void> {
    return this.context.close();
  }
}
