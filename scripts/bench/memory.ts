import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { App } from '../../tests/support/app.ts';

const readOf = (id: number, file: string): Promise<string> => readFile(`/proc/${id}/${file}`, 'utf8').catch(() => '');

/** The browser's processes that have `flag`. Only Linux tells it. */
async function processesWith(app: App, flag: string): Promise<Array<{ id: number; cpuTime: number }>> {
  const browser = await app.context.browser()?.newBrowserCDPSession();
  const { processInfo = [] } = (await browser?.send('SystemInfo.getProcessInfo')) ?? {};
  await browser?.detach();
  const commands = await Promise.all(processInfo.map(({ id }) => readOf(id, 'cmdline')));
  return processInfo.filter((_, index) => commands[index]?.includes(flag));
}

/** The private memory, in bytes, of each of them. */
async function memoryOf(app: App, flag: string): Promise<number[]> {
  const sizes: number[] = [];
  for (const { id } of await processesWith(app, flag)) {
    const kilobytes = /Private_Dirty:\s+(\d+)/.exec(await readOf(id, 'smaps_rollup'))?.[1];
    if (kilobytes) sizes.push(Number(kilobytes) * 1024);
  }
  return sizes;
}

/** The processor time that the extension's process has used, or NaN. */
export async function extensionMillis(app: App): Promise<number> {
  return 1000 * ((await processesWith(app, '--extension-process'))[0]?.cpuTime ?? Number.NaN);
}

/** The private memory of the extension's process, or NaN. */
export async function extensionMemory(app: App): Promise<number> {
  return (await memoryOf(app, '--extension-process'))[0] ?? Number.NaN;
}

/** That of the extension, its sandboxes and the pages together, or NaN. */
export async function renderersMemory(app: App): Promise<number> {
  return (await memoryOf(app, '--type=renderer')).reduce((sum, size) => sum + size, 0) || Number.NaN;
}

/** That of all of the browser's processes, or NaN. */
export async function browserMemory(app: App): Promise<number> {
  return (await memoryOf(app, '')).reduce((sum, size) => sum + size, 0) || Number.NaN;
}

/** The most that the extension's process holds while `work` runs, sampled every 100 ms. */
export async function extensionPeak(app: App, work: () => Promise<unknown>): Promise<number> {
  let [peak, working] = [0, true];
  const sample = async (): Promise<void> => {
    do {
      await sleep(100);
      peak = Math.max(peak, await extensionMemory(app));
    } while (working);
  };
  const stop = (): void => {
    working = false;
  };
  await Promise.all([sample(), work().finally(stop)]);
  return peak;
}
