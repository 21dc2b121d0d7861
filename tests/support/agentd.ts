import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { agentdPath } from '../../scripts/lib/paths.ts';

/** The built daemon, on a free port. Its user's home is a temporary folder, which holds its data folder. */
export class Agentd {
  url = '';
  readonly userHome: string;
  readonly home: string;
  readonly workspace: string;
  private child?: ChildProcess;
  private paired?: Promise<string>;

  private constructor(
    userHome: string,
    private readonly variables: NodeJS.ProcessEnv,
  ) {
    this.userHome = userHome;
    this.home = join(userHome, '.outrigger');
    this.workspace = join(this.home, 'workspace');
  }

  static async launch(variables: NodeJS.ProcessEnv = {}): Promise<Agentd> {
    const agentd = new Agentd(await realpath(await mkdtemp(join(tmpdir(), 'outrigger-agentd-'))), variables);
    await agentd.start();
    return agentd;
  }

  get env(): NodeJS.ProcessEnv {
    return {
      ...process.env,
      ...this.variables,
      HOME: this.userHome,
      USERPROFILE: this.userHome,
      OUTRIGGER_HOME: this.home,
    };
  }

  get pid(): number | undefined {
    return this.child?.pid;
  }

  /** After `stop`, it starts on the same port with the same data. */
  async start(): Promise<void> {
    const port = this.url ? new URL(this.url).port : '0';
    const child = spawn(agentdPath, ['start', '--port', port], { env: this.env, stdio: ['ignore', 'pipe', 'inherit'] });
    this.child = child;
    this.url = await new Promise((resolve, reject) => {
      child.stdout.on('data', (output) => {
        const url = /http:\/\/127\.0\.0\.1:\d+/.exec(String(output));
        if (url) resolve(url[0]);
      });
      child.once('error', reject);
      child.once('exit', (code) => reject(new Error(`agentd ended with code ${code} before it listened.`)));
    });
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<void> {
    if (this.child?.kill(signal)) await once(this.child, 'exit');
  }

  async close(): Promise<void> {
    await this.stop();
    await rm(this.userHome, { recursive: true, force: true });
  }

  /** Runs a command of the CLI and returns its standard output. */
  async cli(...args: string[]): Promise<string> {
    return (await promisify(execFile)(agentdPath, args, { env: this.env })).stdout.trim();
  }

  pairCode(): Promise<string> {
    return this.cli('paircode');
  }

  /** The test's own token. The first call pairs, which voids any earlier pair code. */
  token(): Promise<string> {
    this.paired ??= this.pairCode().then(async (code) => {
      const body = JSON.stringify({ code, extensionId: 'test', name: 'Test' });
      return (await (await fetch(`${this.url}/api/pair`, { method: 'POST', body })).json()).token;
    });
    return this.paired;
  }

  /** Calls a JSON route, such as 'fs/read': a POST with a request, a GET without. A failure throws. */
  async call<Reply = Record<string, unknown>>(route: string, request?: object): Promise<Reply> {
    const response = await fetch(`${this.url}/api/${route}`, {
      method: request ? 'POST' : 'GET',
      headers: { authorization: `Bearer ${await this.token()}` },
      body: request && JSON.stringify(request),
    });
    const reply = await response.json();
    if (!reply.success) throw new Error(reply.error);
    return reply;
  }
}
