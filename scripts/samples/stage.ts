import { expect } from '@playwright/test';
import type { Send, Settings, StoredFile } from '../../extension/generated/wire.gen.ts';
import type { Agentd } from '../../tests/support/agentd.ts';
import type { App } from '../../tests/support/app.ts';
import { storedEvents } from '../../tests/support/follow.ts';
import type { ScriptedModel } from '../../tests/support/model.ts';
import { serve } from '../../tests/support/server.ts';
import type { Site } from '../../tests/support/site.ts';

/** What the samples are made with. */
export interface Stage {
  app: App;
  model: ScriptedModel;
  agentd: Agentd;
  shop: Site;
  /** The tab that shows the shop. */
  tab: number;
  settings: Settings;
}

export const samplePassphrase = 'the passphrase of the samples';

export const eventually = <T>(read: () => T | Promise<T>) => expect.poll(read, { timeout: 40_000, intervals: [50] });

/** Waits until a chat's last event is of that kind. */
export function reaches({ app }: Stage, chat: string, kind: string): Promise<void> {
  return eventually(async () => (await storedEvents(app, chat)).at(-1)).toHaveProperty(kind);
}

export async function send({ app, tab }: Stage, chat: string, text: string, more: Partial<Send> = {}): Promise<void> {
  await app.call('send', { chat, id: crypto.randomUUID(), text, tab, look: 'off', ...more });
}

/** The number of a chat's last event of that kind. */
export async function lastSeq({ app }: Stage, chat: string, kind: string): Promise<number> {
  return (await storedEvents(app, chat)).findLast((event) => event[kind])?.seq ?? 0;
}

/** Hands the core a file through the file store, as a page does, and takes it away afterwards. */
export async function withFile({ app }: Stage, name: string, text: string, use: (file: StoredFile) => unknown) {
  const file = { id: crypto.randomUUID(), name, type: 'text/plain', size: Buffer.byteLength(text) };
  await app.control.evaluate(
    async ([id, text]) => {
      const opening = indexedDB.open('outrigger');
      await new Promise((resolve) => opening.addEventListener('success', resolve));
      const writing = opening.result.transaction('files', 'readwrite');
      writing.objectStore('files').put(new Blob([text]), id);
      await new Promise((resolve) => writing.addEventListener('complete', resolve));
      opening.result.close();
    },
    [file.id, text] as const,
  );
  await use(file);
  await takeFile(app, file);
}

/** Removes a file from the file store, and returns its bytes. */
export async function takeFile(app: App, file: StoredFile): Promise<Buffer> {
  const bytes = await app.control.evaluate(async (id) => {
    const opening = indexedDB.open('outrigger');
    await new Promise((resolve) => opening.addEventListener('success', resolve));
    const store = opening.result.transaction('files', 'readwrite').objectStore('files');
    const reading = store.get(id);
    store.delete(id);
    await new Promise((resolve) => store.transaction.addEventListener('complete', resolve));
    opening.result.close();
    return [...new Uint8Array(await (reading.result ?? new Blob()).arrayBuffer())];
  }, file.id);
  return Buffer.from(bytes);
}

export const handbook =
  '# Travel\n\n## Hotels\n\nA hotel may cost up to 480 yuan a night.\n\n## 出租车\n\n出租车费用凭票报销。\n';

/** An embedding model whose vectors say whether a text is about hotels or taxis. */
export async function startEmbedder() {
  const { port, close } = await serve((_, body, response) => {
    const embed = (text: string) => [Number(/hotel|lodging/i.test(text)), Number(/出租车|taxi/i.test(text)), 0.1];
    const data = JSON.parse(body).input.map((text: string, index: number) => ({ index, embedding: embed(text) }));
    response.end(JSON.stringify({ data }));
  });
  return { baseUrl: `http://127.0.0.1:${port}/v1`, close };
}
