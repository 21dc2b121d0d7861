import { defaultSettings } from '../../extension/generated/wire.gen.ts';
import { App } from '../../tests/support/app.ts';
import { startModel } from '../../tests/support/model.ts';
import { startSite } from '../../tests/support/site.ts';
import { Camera, pageSize, panelSize } from './camera.ts';
import { scenes } from './scenes.ts';
import { type Say, shopRoutes } from './shop.ts';

/** Drives the built extension on a made-up shop, with a scripted model, and saves the pictures of one language. */
export async function takePictures(folder: string, language: 'en' | 'zh'): Promise<void> {
  const say: Say = (en, zh) => ({ en, zh })[language];
  const [model, shop] = [await startModel(), await startSite(shopRoutes(say), 'shop.test')];
  const app = await App.launch({ still: true });
  try {
    await app.call('saveSettings', { ...defaultSettings, language });
    const camera = new Camera(await app.context.newPage(), folder, language);
    const [page, panel] = [await app.open(shop.url()), await app.openPanel()];
    await page.setViewportSize(pageSize);
    await panel.setViewportSize(panelSize);
    if (language === 'en') {
      await panel.getByLabel('API key', { exact: true }).waitFor();
      await camera.panel('setup', panel);
      await camera.tiles();
      await camera.icon();
    }
    await app.configure(model, { language, confirmConsequential: true });
    for (const scene of scenes) await scene({ panel, page, shop, model, camera, say });
  } finally {
    await Promise.all([app.close(), model.close(), shop.close()]);
  }
}
