import { portName } from '../generated/wire.gen.ts';
import { startCore } from './core.ts';

let lastId = 0;

/** Joins an extension page's port to the core. Messages wait, in order, until the core is up. */
export function routePort(port: chrome.runtime.Port): void {
  // A content script runs in a web page's process, so it may not drive the core.
  if (port.name !== portName || port.sender?.origin !== location.origin) return;
  const id = ++lastId;
  let open = true;
  const close = (): void => port.disconnect();
  const connected = startCore().then(({ core, exited }) => {
    core.connect(id, (json) => open && port.postMessage(JSON.parse(json)));
    exited.then(close, close);
    return core;
  });
  connected.catch(close);
  port.onMessage.addListener(async (request) => (await connected).receive(id, JSON.stringify(request)));
  port.onDisconnect.addListener(async () => {
    open = false;
    (await connected).disconnect(id);
  });
}
