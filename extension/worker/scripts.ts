// The core's way to the scripts' sandboxes. offscreen/script-frames.ts opens them, and quickjs/thread.ts answers.
import type { ScriptTurn } from '../generated/wire.gen.ts';
import type { Yielded } from '../quickjs/interpreter.ts';
import type { ThreadTurn } from '../quickjs/thread.ts';
import { getFile, putFile } from '../storage/files.ts';
import { withOffscreen } from '../tools/support/offscreen.ts';

declare const clients: {
  matchAll(options: object): Promise<Array<{ url: string; postMessage(id: string, ports?: MessagePort[]): void }>>;
};

interface Running {
  port: MessagePort;
  /** How long a turn may take. QuickJS stops itself sooner, unless it is stuck or gone. */
  patience: number;
  end(): void;
}

const graceMs = 10_000;
const running = new Map<string, Running>();

function open(id: string, millis: number): Promise<void> {
  const { port1: port, port2 } = new MessageChannel();
  const { promise: ended, resolve: end } = Promise.withResolvers<void>();
  running.set(id, { port, patience: millis + graceMs, end });
  return withOffscreen(async () => {
    const pages = await clients.matchAll({ includeUncontrolled: true });
    const page = pages.find(({ url }) => url === chrome.runtime.getURL('offscreen.html'));
    if (!page) throw new Error('The offscreen document did not open.');
    page.postMessage(id, [port2]);
    await ended;
    page.postMessage(id);
  });
}

function exchange({ port, patience }: Running, message: ThreadTurn): Promise<Yielded> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, patience, { exceeded: 'time' });
    port.onmessage = ({ data }): void => {
      clearTimeout(timer);
      resolve(data);
    };
    port.postMessage(message);
  });
}

export async function turnScript(json: string, bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  const turn: ScriptTurn = JSON.parse(json);
  const failure = turn.start && open(turn.id, turn.start.millis).then(() => ({}));
  const script = running.get(turn.id);
  const value = turn.valueId ? await getFile(turn.valueId) : bytes;
  if (!script || !value) throw new Error('What it had read is no longer stored.');
  const answered = exchange(script, { turn, value });
  const { content, ...next }: Yielded = await (failure ? Promise.race([answered, failure]) : answered);
  if (content !== undefined && !turn.replays) next.contentId = (await putFile(new Blob([content]), '')).id;
  return JSON.stringify(next);
}

export async function endScript(id: string): Promise<void> {
  running.get(id)?.end();
  running.delete(id);
}
