import { type SpawnOptions, spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';

/** One application of the test bed, running on loopback. */
export interface Application<State = unknown> {
  url(path?: string): string;
  /** The address of its sign-in form, if it has one, and who may sign in there. */
  signIn?: { url: string; user: string; password: string };
  /** What it has stored, by its own API or database. */
  state(): Promise<State>;
  /** Puts the seeded data back. */
  reset(): Promise<void>;
  close(): Promise<void>;
}

export const account = { user: 'maya', password: 'testbed-password' };

const startLimitMs = 60_000;

/** Starts a server's program and waits until `url` answers. Returns the function that ends it. */
export async function startServer(
  [program, ...args]: [string, ...string[]],
  options: SpawnOptions,
  url: string,
  onOutput?: (text: string) => void,
): Promise<() => Promise<void>> {
  const server = spawn(program, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  let log = '';
  for (const stream of [server.stdout, server.stderr]) {
    stream.on('data', (output) => {
      log = log.slice(-4000) + output;
      onOutput?.(String(output));
    });
  }
  const ended = once(server, 'exit');
  const stop = async (): Promise<void> => {
    server.kill('SIGKILL');
    await ended;
  };
  const deadline = Date.now() + startLimitMs;
  while (!(await fetch(url).catch(() => undefined))?.ok) {
    if (server.exitCode !== null || Date.now() > deadline) {
      await stop();
      throw new Error(`${program} did not start:\n${log}`);
    }
    await sleep(100);
  }
  return stop;
}
