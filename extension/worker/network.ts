// The core's requests and sockets. wasm/host/fetch.go and socket.go are the other half.

interface Reply {
  status: number;
  /** As JSON. */
  headers: string;
  /** Of the body as it is read, or -1 if that is not known. */
  length: number;
  read(): Promise<Uint8Array | undefined>;
}

/** Sends a request without the user's cookies. `options` is a RequestInit as JSON. */
export async function sendRequest(
  url: string,
  options: string,
  body: Uint8Array<ArrayBuffer> | null,
  signal: AbortSignal,
): Promise<Reply> {
  const response = await fetch(url, { ...JSON.parse(options), body, signal, credentials: 'omit' });
  const { status, headers } = response;
  const reader = response.body?.getReader();
  return {
    status,
    headers: JSON.stringify(Object.fromEntries(headers)),
    length: (!headers.has('content-encoding') && Number(headers.get('content-length'))) || -1,
    read: async () => (await reader?.read())?.value,
  };
}

interface Socket {
  /** Gives nothing once the socket has closed and all that came before has been read. */
  read(): Promise<string | undefined>;
  write(message: string): Promise<void>;
  close(status: number): Promise<void>;
}

export async function openSocket(url: string, signal: AbortSignal): Promise<Socket> {
  const socket = new WebSocket(url);
  const messages = new ReadableStream<string>({
    start(queue) {
      socket.onmessage = ({ data }) => queue.enqueue(data);
      socket.onclose = () => queue.close();
    },
    cancel() {
      socket.onmessage = null;
      socket.onclose = null;
    },
  }).getReader();
  signal.onabort = () => socket.close();
  await new Promise((resolve, reject) => {
    socket.onopen = resolve;
    socket.onerror = () => reject(new Error('The socket did not open.'));
  });
  return {
    read: async () => (await messages.read()).value,
    write: async (message) => socket.send(message),
    // A read ends now, and not when the other end answers, which it may never do.
    close: (status) => messages.cancel().then(() => socket.close(status)),
  };
}
