/**
 * Frees a buffer now, by sending it where nobody listens. Garbage may be collected late or, in an idle worker, never.
 * ArrayBuffer's own transfer would not do: Chrome keeps a second hold on a buffer that one of its APIs has seen.
 */
export function discard(buffer: ArrayBuffer): void {
  const { port1, port2 } = new MessageChannel();
  port2.close();
  port1.postMessage(null, [buffer]);
  port1.close();
}
