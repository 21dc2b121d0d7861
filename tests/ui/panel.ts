import { readFile } from 'node:fs/promises';
import { expect, type Page } from '@playwright/test';
import type { App } from '../support/app.ts';
import { type Handler, sendDelta, type Turn } from '../support/model.ts';

/** The panel, by the names that scripts and screen readers rely on. Loose matches prove that each is unique. */
export class Panel {
  readonly log;
  readonly message;
  readonly alert;

  constructor(readonly page: Page) {
    this.log = page.getByRole('log');
    this.message = page.getByRole('textbox', { name: 'Message' });
    this.alert = page.getByRole('alert');
  }

  /** Opens the panel on a new chat. */
  static async open(app: App) {
    const panel = new Panel(await app.openPanel());
    await panel.button('New chat').click();
    return panel;
  }

  button(name: string | RegExp) {
    return this.page.getByRole('button', { name });
  }

  async send(text: string) {
    await this.message.fill(text);
    await this.message.press('Enter');
  }

  /** Runs the first match in the command palette. */
  async command(name: string) {
    await this.page.keyboard.press('ControlOrMeta+k');
    await this.page.getByRole('combobox', { name: 'Command palette' }).fill(name);
    await this.page.keyboard.press('Enter');
  }

  /** Waits for the run to end with this text. */
  async answered(text: string) {
    await expect(this.log).toContainText(text);
    await expect(this.button(/^Stop$/)).toBeHidden();
  }
}

/** A reply that the test streams piece by piece. Give `turn` to the model's script. */
export function heldReply() {
  let turn!: Handler;
  const response = new Promise<Parameters<Handler>[1]>((resolve) => {
    turn = (_, opened) => void resolve(opened);
  });
  return {
    turn,
    requested: response,
    say: async (content: string) => sendDelta(await response, { content }),
    think: async (thought: string) => sendDelta(await response, { reasoning_content: thought }),
    async end(content = '') {
      sendDelta(await response, { content }, 'stop');
      (await response).end('data: [DONE]\n\n');
    },
  };
}

/** A turn that the model gives only once the test calls `release`. */
export function heldTurn(turn: Turn) {
  let release!: () => void;
  const released = new Promise<Turn>((resolve) => {
    release = () => resolve(turn);
  });
  return { turn: () => released, release };
}

/** Fails a request as a provider that does not know the key. */
export const wrongKey: Handler = (_, response) => {
  response.writeHead(401, { 'content-type': 'application/json' });
  response.end(JSON.stringify({ error: { message: 'Incorrect API key provided' } }));
};

/** A page whose button tells its server of each click. */
export const shop = {
  '/': `<title>Corner shop</title><h1>Teapot</h1><label>Name <input></label>
    <button onclick="fetch('/order', { method: 'POST' })">Buy</button>`,
  '/order': 'ok',
};

/** The bytes of the file that `start` makes the page download. */
export async function downloaded(page: Page, start: () => Promise<unknown>) {
  const [download] = await Promise.all([page.waitForEvent('download'), start()]);
  return readFile(await download.path());
}
