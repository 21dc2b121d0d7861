import { type ChildProcess, spawn } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import { findBrowser } from './find-browser.ts';
import { extensionDir } from './paths.ts';

interface Reply {
  id?: number;
  result?: unknown;
  error?: { message: string };
}

interface Evaluation {
  result: { value?: unknown };
  exceptionDetails?: { text: string; exception?: { description?: string } };
}

export interface Target {
  targetId: string;
  type: string;
  url: string;
}

/** The browser ended before it answered. */
export class BrowserExited extends Error {
  constructor(
    readonly exitCode: number | null,
    log: string,
  ) {
    super(`The browser closed unexpectedly. It said:\n${log}`);
  }
}

const keptLogLength = 2000;

/**
 * A browser driven over a DevTools pipe, which opens no port. It attaches to nothing by itself,
 * so Chrome stops and starts the service worker as it does for any user.
 */
export class PipeBrowser {
  /** Resolves when the browser's process has ended. */
  readonly exited: Promise<void>;
  private readonly child: ChildProcess;
  private readonly waiting = new Map<number, (reply: Reply) => void>();
  private lastId = 0;
  private log = '';

  constructor(profile: string, args: string[] = []) {
    const flags = [
      `--user-data-dir=${profile}`,
      '--remote-debugging-pipe',
      '--enable-unsafe-extension-debugging',
      // The pipe alone would set navigator.webdriver, and some sites then refuse to sign the user in.
      '--disable-blink-features=AutomationControlled',
      // Hides the bar that warns of the flags above.
      '--test-type',
      '--no-first-run',
      '--no-default-browser-check',
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    ];
    this.child = spawn(findBrowser(), [...flags, ...args], { stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'] });
    this.exited = new Promise((resolve) => {
      this.child.once('exit', () => resolve());
      this.child.once('error', (error) => {
        this.log = error.message;
        resolve();
      });
    });
    this.child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      this.log = (this.log + text).slice(-keptLogLength);
    });
    // A broken pipe means that the browser has gone, which `exited` reports.
    for (const pipe of this.child.stdio.slice(3)) pipe?.on('error', () => {});
    let partial = '';
    (this.child.stdio[4] as Readable).setEncoding('utf8').on('data', (text: string) => {
      const messages = text.split('\0');
      messages[0] = partial + messages[0];
      partial = messages.pop() ?? '';
      for (const reply of messages.map((message): Reply => JSON.parse(message)))
        this.waiting.get(reply.id ?? 0)?.(reply);
    });
  }

  /** Sends a DevTools command to the browser, or to a session. */
  async send<T = unknown>(method: string, params: object = {}, sessionId?: string): Promise<T> {
    const id = ++this.lastId;
    const replied = new Promise<Reply>((resolve) => this.waiting.set(id, resolve));
    (this.child.stdio[3] as Writable).write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    const reply = await Promise.race([replied, this.exited]);
    this.waiting.delete(id);
    if (!reply) throw new BrowserExited(this.child.exitCode, this.log);
    if (reply.error) throw new Error(`${method}: ${reply.error.message}`);
    return reply.result as T;
  }

  /** Loads the built extension, or reloads it, and returns its id. */
  async loadExtension(path = extensionDir): Promise<string> {
    return (await this.send<{ id: string }>('Extensions.loadUnpacked', { path })).id;
  }

  async targets(): Promise<Target[]> {
    return (await this.send<{ targetInfos: Target[] }>('Target.getTargets')).targetInfos;
  }

  /** Opens a tab, and returns its target id once the page has loaded. */
  async open(url: string): Promise<string> {
    const { targetId } = await this.send<Target>('Target.createTarget', { url: 'about:blank' });
    await this.navigate(targetId, url);
    return targetId;
  }

  async navigate(targetId: string, url: string): Promise<void> {
    const { errorText } = await this.command<{ errorText?: string }>(targetId, 'Page.navigate', { url });
    if (errorText) throw new Error(`Could not open ${url}: ${errorText}`);
    await this.evaluate(
      targetId,
      `document.readyState === 'complete' || new Promise((done) => addEventListener('load', () => done()))`,
    );
  }

  /** Returns the awaited value of an expression in a tab. */
  async evaluate<T = unknown>(targetId: string, expression: string): Promise<T> {
    const params = { expression, awaitPromise: true, returnByValue: true };
    const { result, exceptionDetails } = await this.command<Evaluation>(targetId, 'Runtime.evaluate', params);
    if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
    return result.value as T;
  }

  /** Sends one command to a target, and stays attached only for that long. */
  async command<T = unknown>(targetId: string, method: string, params: object = {}): Promise<T> {
    const { sessionId } = await this.send<{ sessionId: string }>('Target.attachToTarget', { targetId, flatten: true });
    try {
      return await this.send<T>(method, params, sessionId);
    } finally {
      // The command may have closed its own target.
      await this.send('Target.detachFromTarget', { sessionId }).catch(() => {});
    }
  }

  /** Closes the browser in good order, so that it saves its profile. */
  async close(): Promise<void> {
    // It may exit before it answers.
    await this.send('Browser.close').catch(() => {});
    await this.exited;
  }
}
