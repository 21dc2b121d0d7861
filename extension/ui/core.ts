import { batch, signal } from '@preact/signals';
import { type CoreRequest, type Methods, type Problem, type Push, portName } from '../generated/wire.gen.ts';
import { ProblemError } from './problem.ts';

interface Pending {
  request: CoreRequest;
  resolve(result: unknown): void;
  reject(error: ProblemError): void;
}

const failuresBeforeWarning = 6;
const longestWaitMillis = 5000;

const pending = new Map<number, Pending>();
const pushListeners: Array<(push: Push) => void> = [];
const disconnectListeners: Array<() => void> = [];
let port: chrome.runtime.Port | undefined;
let lastId = 0;
let failures = 0;

/** True while connections keep ending before the core has answered. */
export const unreachable = signal(false);

/** Why the core will not start, where trying again cannot help. */
export const refusal = signal<Problem>();

/** Listens to the core for the life of the page. */
export function onPush(listener: (push: Push) => void): void {
  pushListeners.push(listener);
}

/** Calls `listener` when the core has forgotten this page. What it asks goes out on the next connection. */
export function onDisconnect(listener: () => void): void {
  disconnectListeners.push(listener);
}

/** Calls the core, across worker restarts if need be. Rejects with a ProblemError. */
export function call<M extends keyof Methods>(method: M, params: Methods[M]['params']): Promise<Methods[M]['result']> {
  return new Promise((resolve, reject) => {
    const request = { id: ++lastId, method, params };
    pending.set(request.id, { request, resolve, reject });
    port?.postMessage(request);
  });
}

function receive(push: Push): void {
  refusal.value = push.refusal;
  batch(() => {
    for (const listener of pushListeners) listener(push);
  });
  if (push.response) {
    const { id, result, problem } = push.response;
    if (problem) pending.get(id)?.reject(new ProblemError(problem));
    else pending.get(id)?.resolve(result);
    pending.delete(id);
  }
  // A request that crashes the core stays pending, so sending it again backs off too.
  if (pending.size === 0) {
    failures = 0;
    unreachable.value = false;
  }
}

function reconnect(): void {
  // Reading the error keeps Chrome from logging it as unchecked.
  void chrome.runtime.lastError;
  port = undefined;
  if (refusal.value) return;
  for (const listener of disconnectListeners) listener();
  setTimeout(connect, Math.min(50 * (2 ** failures - 1), longestWaitMillis));
  unreachable.value = ++failures >= failuresBeforeWarning;
}

/** Connects to the core, which wakes the worker, and stays connected. */
export function connect(): void {
  port = chrome.runtime.connect({ name: portName });
  port.onMessage.addListener(receive);
  port.onDisconnect.addListener(reconnect);
  for (const { request } of pending.values()) port.postMessage(request);
}
