import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface Loopback {
  port: number;
  close(): Promise<void>;
}

/** Serves on a free loopback port, handing each request over with its body read. */
export async function serve(
  handle: (request: IncomingMessage, body: string, response: ServerResponse) => unknown,
): Promise<Loopback> {
  const server = createServer(async (request, response) => {
    // A test may stop the browser in mid-request.
    const body = await text(request).catch(() => undefined);
    if (body !== undefined) await handle(request, body, response);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    port: (server.address() as AddressInfo).port,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
