// A backup of a large profile, written and restored through the product's screens.
import { copyFile, mkdtemp, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { App } from '../../tests/support/app.ts';
import { beginBackup, chooseBackup, confirmRestore, openRestore, savedBackup } from '../../tests/support/backup.ts';
import { browserMemory, extensionMemory } from './memory.ts';
import { figure, heading, megabytes, ms, ratio, timed } from './report.ts';

const patience = 1_800_000;
const chatLength = 50;

/**
 * Stores chats as the core does, less what it derives for search, and files that do not compress: half as attachments
 * and half in the workspace, from 50 KB to the 50 MB that either may have.
 */
function fill(page: Page, messages: number, bytes: number): Promise<void> {
  return page.evaluate(
    async ([messages, bytes, chatLength]) => {
      const words = 'the order price table form answer result harbour paddle invoice shipping 今天 价格 订单'.split(
        ' ',
      );
      const stores = {
        async write(name: string, rows: Array<[store: string, key: string, value: unknown]>): Promise<void> {
          const opening = indexedDB.open(name);
          await new Promise((resolve) => opening.addEventListener('success', resolve));
          const writing = opening.result.transaction([...opening.result.objectStoreNames], 'readwrite', {
            durability: 'strict',
          });
          for (const [store, key, value] of rows) writing.objectStore(store).put(value, key);
          await new Promise((resolve) => writing.addEventListener('complete', resolve));
          opening.result.close();
        },
      };
      const [at, encoder] = [Date.now(), new TextEncoder()];
      const records: Array<[string, object]> = [];
      for (let chat = 0; chat < messages / chatLength; chat++) {
        const [id, events]: [string, object[]] = [`chat-${chat}`, [{ created: { format: 1 } }]];
        for (let turn = 0; turn < chatLength / 2; turn++) {
          const [asked, text] = [0, 1].map(() =>
            Array.from({ length: 32 }, () => words[Math.floor(Math.random() * words.length)]).join(' '),
          );
          events.push({ message: { id: `m${turn}`, text: asked } }, { started: { cause: 'message', session: 's' } });
          events.push({ reply: { text, exchange: { model: 'm', usage: {} } } }, { ended: { status: 'done' } });
        }
        for (const [seq, event] of events.entries()) {
          records.push([`event/${id}/${String(seq + 1).padStart(10, '0')}`, { seq: seq + 1, at, ...event }]);
        }
        records.push([`chat/${id}`, { id, title: `Chat ${chat}`, updatedAt: at, status: 'done' }]);
        if (records.length < 5000 && chat + 1 < messages / chatLength) continue;
        const rows = records.splice(0);
        await stores.write(
          'outrigger',
          rows.map(([key, value]) => ['records', key, encoder.encode(JSON.stringify(value))]),
        );
      }
      const sizes = [
        50 << 20,
        10 << 20,
        ...Array(10).fill(2 << 20),
        ...Array(20).fill(300 << 10),
        ...Array(40).fill(50 << 10),
      ];
      for (let [left, file] = [bytes, 0]; left > 0; file++) {
        const data = new Uint8Array(Math.min(sizes[(file >> 1) % sizes.length], Math.ceil(left / (2 - (file % 2)))));
        for (let from = 0; from < data.length; from += 65_536)
          crypto.getRandomValues(data.subarray(from, from + 65_536));
        left -= data.length;
        const [path, info] = [
          `workspace/${file}.bin`,
          { Mode: 420, ModTime: at * 1e6, Size: data.length, Parent: 'workspace' },
        ];
        if (file % 2) await stores.write('outrigger', [['files', `file-${file}`, new Blob([data])]]);
        else
          await stores.write('outrigger-files', [
            ['info', path, info],
            ['contents', path, data.length < 2 ** 16 ? data : new Blob([data])],
          ]);
      }
    },
    [messages, bytes, chatLength] as const,
  );
}

interface Measured {
  millis: number;
  extension: number;
  browser: number;
  steps: number;
}

/** Samples memory and the page's progress bar while `work` goes on. */
async function measure(app: App, page: Page, work: () => Promise<unknown>): Promise<Measured> {
  const [peak, shown, idle] = [{ extension: 0, browser: 0 }, new Set<unknown>(), await browserMemory(app)];
  let working = true;
  const sampling = (async () => {
    while (working) {
      peak.extension = Math.max(peak.extension, await extensionMemory(app));
      peak.browser = Math.max(peak.browser, (await browserMemory(app)) - idle);
      shown.add(await page.evaluate(() => document.querySelector('progress')?.value));
      await new Promise((resolve) => setTimeout(resolve, 200));
    }
  })();
  const millis = await timed(work).finally(() => {
    working = false;
  });
  await sampling;
  return { millis, ...peak, steps: shown.size };
}

function report(name: string, { millis, extension, browser, steps }: Measured, baseline: number): void {
  figure(name, ms(millis), `${ratio(millis, baseline)} storing the data; the progress bar showed ${steps} values`);
  figure('  Extension process, peak', megabytes(extension), 'target: under 250 MB');
  figure('  All of the browser, peak growth', megabytes(browser));
}

/** `share` scales the profile down, for a quick look. */
export async function benchBackup(share: number, passphrase?: string): Promise<void> {
  const [messages, bytes] = [100_000 * share, 2 ** 30 * share];
  const folder = await mkdtemp(join(tmpdir(), 'outrigger-backup-'));
  const [file, profile] = [join(folder, 'backup.zip'), join(folder, 'profile')];
  let app = await App.launch({ profile });
  try {
    await app.call('listFolder', { path: '/workspace' });
    const baseline = await timed(() => fill(app.control, messages, bytes));
    // Filling leaves garbage in the extension's process.
    await app.close();
    app = await App.launch({ profile });
    heading(`A backup of ${messages} messages and ${megabytes(bytes)} of files${passphrase ? ', encrypted' : ''}`);
    figure('Making and storing the data in IndexedDB', ms(baseline));
    const options = await app.openOptions();
    await options.locator('#backup').waitFor();
    figure('Extension process, before', megabytes(await extensionMemory(app)));
    const saving = () => beginBackup(options, passphrase).then(() => savedBackup(options, patience));
    report('Writing', await measure(app, options, saving), baseline);
    await copyFile((await savedBackup(options)).path, file);
    figure('  The file', megabytes((await stat(file)).size));
    await app.close();
    await rm(profile, { recursive: true });

    app = await App.launch({ profile });
    const page = await openRestore(app);
    const restoring = () => chooseBackup(page, file, passphrase).then(() => confirmRestore(page, patience));
    report('Checking and restoring', await measure(app, page, restoring), baseline);
    await app.call('renameChat', { chat: `chat-${messages / chatLength - 1}`, title: 'It opens' });
  } finally {
    await app.close();
    await rm(folder, { recursive: true });
  }
}
