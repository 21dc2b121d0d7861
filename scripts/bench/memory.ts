import { readFile } from 'node:fs/promises';
import type { App } from '../../tests/support/app.ts';

/** The private memory, in bytes, of each of the browser's processes that has `flag`. Only Linux tells it. */
async function memoryOf(app: App, flag: string): Promise<number[]> {
  const browser = await app.context.browser()?.newBrowserCDPSession();
  const { processInfo = [] } = (await browser?.send('SystemInfo.getProcessInfo')) ?? {};
  await browser?.detach();
  const sizes: number[] = [];
  for (const { id } of processInfo) {
    const read = (file: string): Promise<string> => readFile(`/proc/${id}/${file}`, 'utf8').catch(() => '');
    if (!(await read('cmdline')).includes(flag)) continue;
    const kilobytes = /Private_Dirty:\s+(\d+)/.exec(await read('smaps_rollup'))?.[1];
    if (kilobytes) sizes.push(Number(kilobytes) * 1024);
  }
  return sizes;
}

/** That of the extension's process, or NaN. */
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
