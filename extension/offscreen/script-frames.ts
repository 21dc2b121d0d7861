// Gives each script a sandboxed frame, and joins the frame's thread to the worker. Removing the frame ends the thread.
import interpreterUrl from '@jitl/quickjs-wasmfile-release-sync/wasm?url';

const frames = new Map<string, HTMLIFrameElement>();

/** With no port, only ends the script of that ID. */
export async function frameScript(id: string, port: MessagePort | undefined): Promise<void> {
  frames.get(id)?.remove();
  frames.delete(id);
  if (!port) return;
  const frame = Object.assign(document.createElement('iframe'), { src: 'script-sandbox.html' });
  frames.set(id, frame);
  const [thread, interpreter] = await Promise.all([
    fetch('script-thread.js').then((response) => response.text()),
    fetch(interpreterUrl).then((response) => response.arrayBuffer()),
    new Promise((resolve) => document.body.append(Object.assign(frame, { onload: resolve }))),
  ]);
  frame.contentWindow?.postMessage({ thread, interpreter }, '*', [interpreter, port]);
}
