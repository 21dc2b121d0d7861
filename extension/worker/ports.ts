import { type Push, portName } from '../generated/wire.gen.ts';
import { ProblemError } from '../ui/problem.ts';
import { type Core, startCore } from './core.ts';

interface Line {
  send(request: unknown): void;
  close(): void;
}

let lastId = 0;

/** Opens a connection to the core. Messages wait, in order, until the core is up. */
export function joinCore(connect: (core: Core, id: number) => void, onLost: (why?: unknown) => void): Line {
  const id = ++lastId;
  const connected = startCore().then(({ core, exited }) => {
    connect(core, id);
    exited.then(onLost, onLost);
    return core;
  });
  connected.catch(onLost);
  return {
    send: async (request) => (await connected).receive(id, JSON.stringify(request)),
    close: async () => (await connected).disconnect(id),
  };
}

/** Joins an extension page's port to the core. */
export function routePort(port: chrome.runtime.Port): void {
  // A content script runs in a web page's process, so it may not drive the core.
  if (port.name !== portName || port.sender?.origin !== location.origin) return;
  let open = true;
  const line = joinCore(
    (core, id) => core.connect(id, (json) => open && port.postMessage(JSON.parse(json))),
    (why) => {
      if (open && why instanceof ProblemError) port.postMessage({ refusal: why.problem } satisfies Push);
      port.disconnect();
    },
  );
  port.onMessage.addListener(line.send);
  port.onDisconnect.addListener(() => {
    open = false;
    line.close();
  });
}
