import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findBrowser } from '../../scripts/lib/find-browser.ts';
import { extensionDir } from '../../scripts/lib/paths.ts';
import { App, offlineArgs } from '../support/app.ts';

/**
 * A browser whose tabs are left alone. Playwright makes every page that it attaches to act as if it
 * were in front, and turns throttling off, so here only the control page is attached, by plain CDP.
 */
export async function launchUnattended() {
  const profile = await mkdtemp(join(tmpdir(), 'outrigger-'));
  const flags = ['--headless', '--no-sandbox', '--remote-debugging-pipe', '--enable-unsafe-extension-debugging'];
  const browser = spawn(
    findBrowser(),
    [...flags, ...offlineArgs, `--user-data-dir=${profile}`, '--window-size=1280,900', 'about:blank'],
    {
      stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'],
    },
  );
  const waiting = new Map();
  let unread = '';
  browser.stdio[4].setEncoding('utf8').on('data', (chunk) => {
    const messages = (unread + chunk).split('\0');
    unread = messages.pop();
    for (const message of messages.map((text) => JSON.parse(text))) waiting.get(message.id)?.(message);
  });
  const send = async (method, params = {}, sessionId = undefined) => {
    const id = waiting.size + 1;
    browser.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    const { result, error } = await new Promise((resolve) => waiting.set(id, resolve));
    if (error || result.exceptionDetails) throw new Error(JSON.stringify(error ?? result.exceptionDetails));
    return result;
  };

  let session = '';
  const control = {
    async evaluate(work, argument = undefined) {
      const script = { expression: `(${work})(${JSON.stringify(argument)})`, awaitPromise: true, returnByValue: true };
      return (await send('Runtime.evaluate', script, session)).result.value;
    },
  };
  /** Installs the extension, or updates it. */
  const install = async () => {
    const { id } = await send('Extensions.loadUnpacked', { path: extensionDir });
    const { targetId } = await send('Target.createTarget', { url: 'about:blank' });
    session = (await send('Target.attachToTarget', { targetId, flatten: true })).sessionId;
    await send('Page.navigate', { url: `chrome-extension://${id}/manifest.json` }, session);
    return new App(undefined, id, control);
  };
  const close = async () => {
    browser.kill();
    await once(browser, 'exit');
    await rm(profile, { recursive: true, force: true, maxRetries: 5 });
  };
  return { send, install, close };
}
