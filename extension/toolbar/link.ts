import { type ToolbarPush, type ToolbarRequest, toolbarPortName } from '../generated/wire.gen.ts';

/** Makes one request, on a port of its own. */
export function once(request: ToolbarRequest): Promise<ToolbarPush> {
  return new Promise((resolve, reject) => {
    const port = chrome.runtime.connect({ name: toolbarPortName });
    port.onDisconnect.addListener(() => reject(chrome.runtime.lastError));
    port.onMessage.addListener((push: ToolbarPush) => {
      if (!push.done) return;
      port.disconnect();
      resolve(push);
    });
    port.postMessage(request);
  });
}
