import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import type { Agentd } from '../support/agentd.ts';
import type { App } from '../support/app.ts';
import { Panel } from './panel.ts';

export async function writeTree(folder: string, files: Record<string, string | Uint8Array>) {
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), content);
  }
}

/** The panel with its workspace view open. */
export class WorkspaceView extends Panel {
  readonly tree;
  readonly preview;

  constructor(
    private readonly app: App,
    page: Page,
  ) {
    super(page);
    this.tree = page.getByRole('tree', { name: 'Files' });
    this.preview = page.getByRole('region', { name: 'Preview' });
  }

  /** Opens it on agentd's files, or without one on the browser's. */
  static async over(app: App, agentd?: Agentd) {
    if (agentd)
      await app.call('pairDaemon', { address: new URL(agentd.url).host, code: await agentd.pairCode(), name: '' });
    const view = new WorkspaceView(app, await app.openPanel());
    await view.message.press('ControlOrMeta+Shift+E');
    await expect(view.button('New folder')).toBeEnabled();
    return view;
  }

  row(name: string) {
    return this.tree.getByRole('treeitem').filter({ has: this.page.getByTitle(name, { exact: true }) });
  }

  async press(...keys: string[]) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Waits for exactly these rows, each indented by a space for each folder that it is in. */
  async shows(...rows: string[]) {
    const shown = () =>
      this.tree
        .getByRole('treeitem')
        .evaluateAll((all) =>
          all.map((row) => ' '.repeat(Number(row.ariaLevel) - 1) + row.querySelector('[title]')?.textContent),
        );
    await expect.poll(shown).toEqual(rows);
  }

  /** Drops files and folders from the disk on the empty end of the list, as the system's file manager does. */
  async drop(files: string[]) {
    const { x = 0, y = 0, height = 0 } = (await this.tree.boundingBox()) ?? {};
    const session = await this.app.context.newCDPSession(this.page);
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
      const data = { items: [], files, dragOperationsMask: 1 };
      await session.send('Input.dispatchDragEvent', { type, x: x + 50, y: y + height - 10, data });
    }
  }

  downloads() {
    return this.app.control.evaluate(() => chrome.downloads.search({}));
  }

  /** Downloads the selection, and returns what Chrome saved. */
  async download() {
    await this.app.control.evaluate(() => chrome.downloads.erase({}));
    await this.button(/^Download$/).click();
    await expect.poll(() => this.downloads()).toMatchObject([{ state: 'complete' }]);
    return readFile((await this.downloads())[0]?.filename ?? '');
  }
}
