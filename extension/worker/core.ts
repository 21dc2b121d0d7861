import 'go-wasm-exec';
import { database } from '../storage/database.ts';
import { discard } from '../storage/discard.ts';
import { openKeys } from '../storage/sealing.ts';
import { ProblemError } from '../ui/problem.ts';
import { readModule } from './core-module.ts';
import { host } from './host.ts';
import { finishRestore } from './restore.ts';

/** What wasm/host exports. */
export interface Core {
  /** Adds a page's connection. The core calls `push` with each message as JSON. */
  connect(id: number, push: (json: string) => void): void;
  /** Adds a selection toolbar's connection. `sender` is a ToolbarSender as JSON. */
  connectToolbar(id: number, toolbar: { sender: string; push(json: string): void }): void;
  receive(id: number, json: string): void;
  disconnect(id: number): void;
  /** Gets ready for a message. Only the first call does anything. */
  warm(): void;
  /** Stops every run, and ends the Go program. */
  halt(): void;
}

declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

interface Started {
  core: Core;
  /** Settles if the Go program ends, which only a crash or `halt` makes it do. */
  exited: Promise<void>;
}

let started: Promise<Started> | undefined;
/** No core starts before this has settled. */
let barrier: Promise<unknown> = Promise.resolve();

async function start(): Promise<Started> {
  const restored = barrier.then(finishRestore);
  // These open while the module compiles. If one cannot, the core is told when it asks.
  restored.then(() => Promise.all([database(), openKeys()])).catch(() => undefined);
  const go = new Go();
  const { promise: ready, resolve, reject } = Promise.withResolvers<Core>();
  // Streaming is a twentieth faster, and leaves two copies of the module as garbage.
  const bytes = await readModule(ready);
  const { instance } = await WebAssembly.instantiate(bytes, go.importObject);
  discard(bytes);
  await restored;
  const refuse = (json: string): void => reject(new ProblemError(JSON.parse(json)));
  Object.assign(globalThis, { outriggerHost: { ...host, ready: resolve, refuse } });
  const exited = go.run(instance).finally(() => {
    started = undefined;
  });
  const core = await Promise.race([ready, exited]);
  if (!core) throw new Error('The core ended while starting.');
  return { core, exited };
}

/** Returns the running core, starting it if need be. A failed start can be tried again. */
export function startCore(): Promise<Started> {
  started ??= start().catch((error: unknown) => {
    started = undefined;
    throw error;
  });
  return started;
}

/** Starts the core if need be, and has it get ready for a message. A failure is told to whoever sends one. */
export function warmCore(): void {
  startCore().then(
    ({ core }) => core.warm(),
    () => undefined,
  );
}

/** Ends the core, which holds stored data in memory, and lets none start until `work` is done. */
export function withoutCore(work: () => Promise<void>): Promise<void> {
  const done = Promise.resolve(started?.catch(() => undefined)).then(async (running) => {
    running?.core.halt();
    await running?.exited.catch(() => undefined);
    await work();
  });
  barrier = done.catch(() => undefined);
  return done;
}
