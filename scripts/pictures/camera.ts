import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { extensionDir } from '../lib/paths.ts';
import { pictureName, screenshotSize, storeIcon, tiles } from '../store/pictures.ts';

const { width, height } = screenshotSize;
export const panelSize = { width: 420, height };
export const pageSize = { width: width - panelSize.width - 1, height };

const image = (bytes: Buffer, type = 'png'): string =>
  `<img src="data:image/${type};base64,${bytes.toString('base64')}">`;

const markImage = async (): Promise<string> => image(await readFile(join(extensionDir, 'icons/mark.svg')), 'svg+xml');

/** Saves pictures. A screenshot cannot take in Chrome's own frame, so the page and the panel are joined on `canvas`. */
export class Camera {
  constructor(
    private readonly canvas: Page,
    private readonly folder: string,
    private readonly language: 'en' | 'zh',
  ) {}

  async panel(name: string, panel: Page, height = panelSize.height): Promise<void> {
    const size = { ...panelSize, height };
    await panel.setViewportSize(size);
    await this.save(name, size, image(await this.shoot(panel)));
    await panel.setViewportSize(panelSize);
  }

  async window(name: string, page: Page, panel: Page): Promise<void> {
    await this.save(name, screenshotSize, image(await this.shoot(page)) + image(await this.shoot(panel)));
  }

  /** The Store shows one set of tiles in every language, so they hold only the mark and the name. */
  async tiles(): Promise<void> {
    const mark = await markImage();
    for (const [name, size] of Object.entries(tiles)) {
      const style = `body { align-items: center; justify-content: center; gap: .4em; color: #fff; background: #083f4a;
        font: 700 ${size.height / 6.5}px system-ui } img { height: 1.9em }`;
      await this.save(name, size, `<style>${style}</style>${mark}Outrigger`);
    }
  }

  async icon(): Promise<void> {
    const { name, side, padding } = storeIcon;
    const style = `html body { background: none } img { width: ${side - 2 * padding}px; margin: auto }`;
    await this.save(name, { width: side, height: side }, `<style>${style}</style>${await markImage()}`);
  }

  private async shoot(page: Page): Promise<Buffer> {
    await page.bringToFront();
    await page.mouse.move(0, 0);
    return page.screenshot({ animations: 'disabled' });
  }

  private async save(name: string, size: typeof screenshotSize, body: string): Promise<void> {
    await this.canvas.setViewportSize(size);
    const style = 'body { display: flex; gap: 1px; height: 100vh; margin: 0; background: #c9cfd1 }';
    await this.canvas.setContent(`<!doctype html><style>${style}</style>${body}`);
    await this.canvas.bringToFront();
    await this.canvas.screenshot({
      path: join(this.folder, pictureName(name, this.language)),
      omitBackground: name === storeIcon.name,
    });
  }
}
