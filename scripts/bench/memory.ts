import { readFile } from 'node:fs/promises';
import type { App } from '../../tests/support/app.ts';

/** The private memory of the extension's process, in bytes. Only Linux tells it; elsewhere it is NaN. */
export async function extensionMemory(app: App): Promise<number> {
  const browser = await app.context.browser()?.newBrowserCDPSession();
  const { processInfo = [] } = (await browser?.send('SystemInfo.getProcessInfo')) ?? {};
  for (const { id } of processInfo) {
    const read = (file: string): Promise<string> => readFile(`/proc/${id}/${file}`, 'utf8').catch(() => '');
    if (!(await read('cmdline')).includes('--extension-process')) continue;
    return Number(/Private_Dirty:\s+(\d+)/.exec(await read('smaps_rollup'))?.[1]) * 1024;
  }
  return Number.NaN;
}
