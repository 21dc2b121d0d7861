import type { ServerResponse } from 'node:http';
import { setTimeout as delay } from 'node:timers/promises';
import { sendDelta } from '../support/model.ts';
import { roomMegabytes } from './stage.ts';
import type { Trial } from './trial.ts';
import type { WorkloadName } from './workloads.ts';

export type Spoiler = (response: ServerResponse) => unknown;

/** `size` is a strike's own random number, from 0 up to 1. */
export interface Fault {
  /** How often it is drawn. Over half of all strikes end the worker or the browser. */
  weight: number;
  /** The workloads that use what it breaks; by default, all. */
  only?: WorkloadName[];
  /** For a fault of the model's server: what it does to the next requests, one each. */
  spoilers?(size: number): Spoiler[];
  /** Returns false if there was nothing to break. */
  strike?(trial: Trial): Promise<unknown>;
  /** Waits for the run to meet a fault that lies in wait, and reports whether it did. */
  bites?(trial: Trial): Promise<boolean>;
  recover?(trial: Trial, size: number): Promise<unknown>;
}

const withModel: WorkloadName[] = ['chat', 'plan', 'research', 'mcp'];

/** Up to 6 failures in a row, of which the core retries 3. */
function storm(size: number, fail: Spoiler): Spoiler[] {
  return Array.from({ length: 1 + Math.floor(size * 6) }, () => fail);
}

function refuse(status: number, headers = {}): Spoiler {
  return (response) =>
    response
      .writeHead(status, { 'content-type': 'application/json', ...headers })
      .end('{"error":{"message":"Try again later."}}');
}

export const cutText = 'Half a thou';

const cuts: Spoiler[] = [
  (response) => response.destroy(),
  (response) => {
    sendDelta(response, { content: cutText });
    setTimeout(() => response.destroy(), 20);
  },
  (response) => {
    const call = { name: 'interact_element', arguments: '{"text":"Buy item-1' };
    sendDelta(response, { tool_calls: [{ index: 0, id: 'cut', type: 'function', function: call }] });
    setTimeout(() => response.destroy(), 20);
  },
  (response) => {
    sendDelta(response, { content: cutText });
    response.end('data: {"choices":[{"ind');
  },
];

async function closeWorkingTab({ stage, journal }: Trial): Promise<boolean> {
  const used = journal.map(({ started, intent, result }) => result?.workingTab ?? intent?.tab ?? started?.tab?.id);
  return stage.app.control.evaluate((id) => {
    // Chrome drops a close that meets a page's arrival, and never answers it. A user would press again.
    const again = setInterval(() => chrome.tabs.remove(id).catch(() => undefined), 1000);
    const closed = chrome.tabs.remove(id).then(
      () => true,
      () => false,
    );
    return closed.finally(() => clearInterval(again));
  }, used.findLast(Boolean) ?? 0);
}

async function fillStorage({ stage }: Trial): Promise<void> {
  await stage.leaveRoom(0);
  // IndexedDB goes by the room that it last saw, until a write would not fit in it.
  await stage.app.control.evaluate(async (megabytes) => {
    const opening = indexedDB.open('ballast');
    opening.addEventListener('upgradeneeded', () => opening.result.createObjectStore('ballast'));
    await new Promise((resolve) => opening.addEventListener('success', resolve));
    const writing = opening.result.transaction('ballast', 'readwrite');
    writing.objectStore('ballast').put(new Blob(Array(megabytes).fill(new Blob([new Uint8Array(2 ** 20)]))), 0);
    await new Promise((resolve, reject) => {
      writing.addEventListener('abort', resolve);
      writing.addEventListener('complete', () => reject(new Error('The quota does not bind the extension.')));
    });
    opening.result.close();
  }, 2 * roomMegabytes);
}

export const faults = {
  'worker stopped': { weight: 210, strike: ({ stage }) => stage.devtools.send('ServiceWorker.stopAllWorkers') },
  'browser killed': {
    weight: 14,
    strike: ({ stage }) => stage.app.kill(),
    async recover({ stage, workload }) {
      await stage.launchBrowser();
      if (workload.inTab) await stage.app.open(stage.store.url('/store?restored'));
      await stage.openPanel();
    },
  },
  'panel closed': {
    weight: 7,
    strike: ({ stage }) => stage.panel.page.close(),
    recover: ({ stage }, size) => delay(size * 300).then(() => stage.openPanel()),
  },
  'tab closed': { weight: 36, only: ['chat', 'plan', 'batch'], strike: closeWorkingTab },
  'agentd killed': {
    weight: 30,
    only: ['mcp'],
    strike: ({ stage }) => stage.agentd.stop('SIGKILL'),
    recover: ({ stage }) => stage.agentd.start(),
  },
  // One cut, or now and then several in a row.
  'stream cut': {
    weight: 20,
    only: withModel,
    spoilers: (size) => cuts.slice(Math.floor(size * cuts.length)).slice(0, (size * 100) % 1 < 0.7 ? 1 : undefined),
  },
  '429 storm': { weight: 14, only: withModel, spoilers: (size) => storm(size, refuse(429, { 'retry-after-ms': 50 })) },
  '500 storm': { weight: 8, only: withModel, spoilers: (size) => storm(size, refuse(500)) },
  'storage full': {
    weight: 7,
    strike: fillStorage,
    async bites(trial) {
      await trial.untilIdle('with storage full');
      return trial.stage.panel.page.getByText('could not save').first().isVisible();
    },
    async recover(trial, size) {
      const { stage } = trial;
      // While there is still no room, the user writes, or opens the panel again, or Chrome stops the worker.
      if (size < 0.3 && trial.workload.talks) await trial.speak();
      if (size > 0.7) {
        if (size > 0.85) await stage.devtools.send('ServiceWorker.stopAllWorkers');
        await stage.panel.page.reload();
        await stage.panel.log
          .getByText(trial.said[0] ?? '')
          .first()
          .waitFor({ state: 'attached' });
        await trial.untilIdle('in a panel that was opened with storage full');
      }
      await stage.leaveRoom();
    },
  },
} satisfies Record<string, Fault>;

export type FaultName = keyof typeof faults;
