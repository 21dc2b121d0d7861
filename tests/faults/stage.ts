import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { CDPSession } from '@playwright/test';
import { defaultSettings } from '../../extension/generated/wire.gen.ts';
import { extensionDir } from '../../scripts/lib/paths.ts';
import { Agentd } from '../support/agentd.ts';
import type { App } from '../support/app.ts';
import { saveClubWorkflow } from '../support/batch.ts';
import { launch } from '../support/fixtures.ts';
import { type ScriptedModel, startModel } from '../support/model.ts';
import { type Site, startSite } from '../support/site.ts';
import { Panel } from '../ui/panel.ts';
import { deskRoutes, engineRoutes, paced, storeRoutes } from './servers.ts';

/** What storage has to spare while it is not full. */
export const roomMegabytes = 16;

/** Copies the build without `unlimitedStorage`, with which no quota binds it. */
async function copyWithQuota(to: string): Promise<void> {
  await cp(extensionDir, to, { recursive: true });
  const manifest = JSON.parse(await readFile(join(to, 'manifest.json'), 'utf8'));
  manifest.permissions = manifest.permissions.filter((name: string) => name !== 'unlimitedStorage');
  await writeFile(join(to, 'manifest.json'), JSON.stringify(manifest));
}

/** A browser with its panel open, agentd, and the fixture servers. One serves many runs. */
export class Stage {
  app!: App;
  panel!: Panel;
  devtools!: CDPSession;
  model!: ScriptedModel;
  agentd!: Agentd;
  store!: Site;
  /** A site that the user never allows. */
  spy!: Site;
  desk!: Site;
  engine!: Site;
  /** Every request to a fixture waits for this before it is answered. */
  onRequest: () => Promise<void> = async () => {};
  private folder = '';

  async open(): Promise<void> {
    const pace = () => this.onRequest();
    this.folder = await mkdtemp(join(tmpdir(), 'outrigger-faults-'));
    await copyWithQuota(join(this.folder, 'extension'));
    this.model = await startModel();
    this.agentd = await Agentd.launch();
    this.spy = await startSite({}, 'spy.test');
    this.store = await startSite(paced(storeRoutes(this.spy), pace), 'store.test');
    this.engine = await startSite(paced(engineRoutes(this.store), pace), 'search.test');
    this.desk = await startSite(deskRoutes(pace));
    await this.launchBrowser();
    const { app, agentd } = this;
    await app.configure(this.model, {
      confirmConsequential: true,
      research: { ...defaultSettings.research, engine: 'searxng', searxngUrl: this.engine.origin, unattended: true },
    });
    await app.call('pairDaemon', { code: await agentd.pairCode(), address: agentd.url, name: 'Here' });
    const address = new URL(agentd.url).host;
    const url = this.desk.url('/mcp');
    await app.call('saveMcpServer', {
      address,
      request: { id: 'desk', name: 'Desk', enabled: true, transport: 'streamableHttp', url },
    });
    await saveClubWorkflow(app, this.store);
    await this.openPanel();
  }

  async launchBrowser(): Promise<void> {
    this.app = await launch({ profile: join(this.folder, 'profile'), extension: join(this.folder, 'extension') });
    this.devtools = await this.app.context.newCDPSession(this.app.control);
    await this.devtools.send('ServiceWorker.enable');
    await this.leaveRoom();
  }

  async openPanel(): Promise<void> {
    this.panel = new Panel(await this.app.openPanel());
    await this.panel.message.waitFor();
  }

  /** Sets the quota to what is in use and so much more, or with no room, to one byte. */
  async leaveRoom(megabytes = roomMegabytes): Promise<void> {
    const origin = `chrome-extension://${this.app.id}`;
    const { usage } = await this.devtools.send('Storage.getUsageAndQuota', { origin });
    const quotaSize = megabytes > 0 ? usage + megabytes * 2 ** 20 : 1;
    await this.devtools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize });
  }

  /** Closes the last run's tabs, and returns the ID of a new chat in the panel. */
  async newChat(): Promise<string> {
    const { context, control } = this.app;
    const tabs = context.pages().filter((page) => page !== control && page !== this.panel.page);
    await Promise.all(tabs.map((page) => page.close()));
    for (const site of [this.store, this.spy, this.desk, this.engine, this.model]) site.requests.length = 0;
    await this.leaveRoom();
    await this.panel.button('New chat').first().click();
    return control.evaluate(async () => (await chrome.storage.local.get<{ openChat: string }>('openChat')).openChat);
  }

  /** The panel's buttons by name, the text in its composer, and that of what it asks. */
  screen(): Promise<{ buttons: string[]; unsent: string; asked: string }> {
    return this.panel.page.evaluate(() => ({
      // Subtasks may ask at once, and are answered in order.
      buttons: [...document.querySelectorAll('button')]
        .filter((each) => [null, document.querySelector('.open-ask')].includes(each.closest('.open-ask')))
        .map((each) => each.ariaLabel ?? each.textContent),
      asked: document.querySelector('.open-ask')?.textContent ?? '',
      unsent: document.querySelector('textarea')?.value ?? '',
    }));
  }

  /** Presses a button if it is still there, and the panel still asks the same. */
  press(name: string, asked: string): Promise<void> {
    return this.panel.page.evaluate(
      ([name, asked]) => {
        const ask = document.querySelector('.open-ask');
        if ((ask?.textContent ?? '').replace(/\d/g, '') !== asked.replace(/\d/g, '')) return;
        [...(ask ?? document).querySelectorAll('button')].find((each) => each.textContent === name)?.click();
      },
      [name, asked] as const,
    );
  }

  async close(): Promise<void> {
    const parts = [this.app, this.agentd, this.model, this.store, this.spy, this.desk, this.engine];
    await Promise.allSettled(parts.map((part) => part?.close()));
    await rm(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
