import { randomUUID } from 'node:crypto';
import {
  type Answer,
  type ChatUpdate,
  type Item,
  type Push,
  portName,
  type Send,
  type Status,
} from '../../extension/generated/wire.gen.ts';
import type { App } from './app.ts';

export interface Outcome {
  status: Status;
  /** The transcript at the end. */
  items: Item[];
  last: ChatUpdate;
}

/** A test that words no message scripts every read itself, so none goes with it. */
export function withText(message: Partial<Send>): Partial<Send> & Pick<Send, 'text'> {
  return { ...(message.text === undefined && { look: 'off' }), text: 'Do the task.', ...message };
}

/** Sends a message and follows its run to the end as the panel does, reconnecting when the worker stops. */
export function runToEnd(app: App, message: Partial<Send>, answer: Answer = 'deny'): Promise<Outcome> {
  const send: Send = { chat: randomUUID(), id: randomUUID(), ...withText(message) };
  return app.control.evaluate(
    ([name, send, answer]) =>
      new Promise<Outcome>((resolve, reject) => {
        const items = new Map<string, Item>();
        const page = {
          connect(): void {
            const port = chrome.runtime.connect({ name });
            let last: ChatUpdate | undefined;
            let sent = false;
            port.onDisconnect.addListener(() => setTimeout(page.connect, chrome.runtime.lastError ? 20 : 0));
            port.onMessage.addListener(({ chat, response }: Push) => {
              if (response?.problem) reject(new Error(response.problem.message.en));
              if (response?.id === 1) port.postMessage({ id: 2, method: 'send', params: send });
              sent ||= response?.id === 2;
              last = chat ?? last;
              if (chat?.reset) items.clear();
              for (const item of chat?.items ?? []) {
                items.set(item.id, item);
                const params = { chat: send.chat, approval: item.id, answer };
                if (item.approval && !item.approval.answer) port.postMessage({ id: 3, method: 'answer', params });
              }
              if (!sent || !last || last.status === 'running' || last.status === 'waiting') return;
              port.disconnect();
              resolve({ status: last.status, items: [...items.values()], last });
            });
            port.postMessage({ id: 1, method: 'watchChat', params: { chat: send.chat } });
          },
        };
        page.connect();
      }),
    [portName, send, answer] as const,
  );
}

/** A chat's events from the one numbered `from`, read straight from IndexedDB. */
export function storedEvents<Event = { seq: number; [kind: string]: unknown }>(
  app: App,
  chat: string,
  from = 1,
): Promise<Event[]> {
  const keys = [`event/${chat}/${String(from).padStart(10, '0')}`, `event/${chat}/~`];
  return app.control.evaluate(async ([first, last]) => {
    const opening = indexedDB.open('outrigger');
    await new Promise((resolve) => opening.addEventListener('success', resolve));
    const reading = opening.result.transaction('records').objectStore('records').getAll(IDBKeyRange.bound(first, last));
    await new Promise((resolve) => reading.addEventListener('success', resolve));
    opening.result.close();
    return reading.result.map((bytes) => JSON.parse(new TextDecoder().decode(bytes)));
  }, keys);
}
