import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Settings } from '../../extension/generated/wire.gen.ts';
import { Agentd } from '../../tests/support/agentd.ts';
import { App, settingsFor } from '../../tests/support/app.ts';
import { backUp } from '../../tests/support/backup.ts';
import { clubRoutes } from '../../tests/support/batch.ts';
import { startModel } from '../../tests/support/model.ts';
import { type Route, startSite } from '../../tests/support/site.ts';
import { plantSampleKey, saveStorage } from '../../tests/support/storage.ts';
import { fillAgentd, saveAgentd } from './agentd.ts';
import { finishedChats, unfinishedChats } from './chats.ts';
import { fillLibrary, writeExports } from './library.ts';
import { eventually, type Stage, samplePassphrase, startEmbedder } from './stage.ts';

interface Closable {
  close(): Promise<unknown>;
}

const shopRoutes: Record<string, Route> = {
  ...clubRoutes(),
  '/shop': `<title>Corner shop</title><p>A teapot costs 12 euros.</p>
    <button onclick="fetch('/order', { method: 'POST' })">Buy</button>
    <form method="post" action="/pay"><button>Pay</button></form>`,
  '/order': 'Ordered',
  // It never answers, so that the click on Pay stays under way.
  '/pay': () => {},
  '/minutes': `<title>Minutes</title>${'<p>The harbour committee met and agreed on nothing.</p>'.repeat(70)}`,
};

function sampleSettings(baseUrl: string, embedderUrl: string, shopUrl: string): Settings {
  const usual = settingsFor({ baseUrl });
  const provider = { preset: 'custom', api: 'chat', apiKey: 'sk-sample' } as const;
  const models = [
    { name: 'scripted', contextWindow: 128_000, vision: true },
    { name: 'small', contextWindow: 4096 },
  ];
  return {
    ...usual,
    providers: [
      { ...provider, id: 'test', name: 'Home server', baseUrl, models },
      { ...provider, id: 'vectors', name: 'Embedder', baseUrl: embedderUrl, models: [{ name: 'embedder' }] },
    ],
    knowledge: { ...usual.knowledge, embeddingModel: { provider: 'vectors', name: 'embedder' } },
    research: { ...usual.research, engine: 'custom', unattended: true, template: `${shopUrl}/search?q={query}` },
    assistants: [{ id: 'buyer', name: 'Buyer', icon: '🛒', prompt: 'Buy only what is listed.', model: usual.model }],
    prompts: [{ id: 'tldr', name: 'tldr', text: 'Summarise in one line.' }],
    limits: { ...usual.limits, approvalSeconds: 300 },
    theme: 'dark',
  };
}

/** Makes a request by a clock that is ten days behind, so that the next worker has something to sweep. */
async function ageAuditTrail({ app, settings }: Stage): Promise<void> {
  const [worker] = app.context.serviceWorkers();
  const [provider] = settings.providers;
  if (!worker || !provider) throw new Error('The worker has not started.');
  await worker.evaluate('globalThis.Date = class extends Date { getTime() { return super.getTime() - 864e6 } }; 0');
  await app.call('testModel', { provider, model: { name: 'scripted' } });
  await app.stopWorker();
  await eventually(() => app.call('listTools', {}).catch(() => undefined)).toBeDefined();
}

async function write(folder: string, closing: <T extends Closable>(it: T) => T): Promise<void> {
  const [model, embedder] = [closing(await startModel()), closing(await startEmbedder())];
  const shop = closing(await startSite(shopRoutes, 'shop.test'));
  const council = closing(
    await startSite({ '/': '<title>Bridge</title><p>It is 412 metres long.</p>' }, 'council.test'),
  );
  shop.routes['/search'] = `<h2><a href="${council.url()}">The bridge</a></h2>`;
  const [agentd, app] = [closing(await Agentd.launch()), closing(await App.launch())];
  const settings = sampleSettings(model.baseUrl, embedder.baseUrl, shop.origin);
  await plantSampleKey(app.control);
  await app.call('saveSettings', settings);
  const stage = { app, model, agentd, shop, settings, tab: await app.tabId(await app.open(shop.url('/shop'))) };

  await ageAuditTrail(stage);
  await fillLibrary(stage);
  await finishedChats(stage, council);
  await fillAgentd(stage);
  await writeExports(stage, (name, content) => writeFile(join(folder, 'exports', name), content));
  await unfinishedChats(stage, council);
  await backUp(app, join(folder, 'exports', 'backup.zip'), samplePassphrase);
  await saveStorage(app.control, join(folder, 'browser'));
  await saveAgentd(stage, join(folder, 'agentd'));
}

/** Writes the samples of the browser, of what it exports, and of the agentd that it is paired with. */
export async function sampleBrowser(folder: string): Promise<void> {
  const started: Closable[] = [];
  try {
    await write(folder, (it) => {
      started.unshift(it);
      return it;
    });
  } finally {
    for (const it of started) await it.close();
  }
}
