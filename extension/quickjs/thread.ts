// The thread that a script runs in. It belongs to a sandboxed page, so it has no network, no storage and no chrome.*.
import type { ScriptTurn } from '../generated/wire.gen.ts';
import { Interpreter, type Yielded } from './interpreter.ts';

export interface ThreadTurn {
  turn: ScriptTurn;
  value: Blob | Uint8Array<ArrayBuffer>;
}

self.onmessage = ({ data: wasmBinary, ports }: MessageEvent<ArrayBuffer>): void => {
  const port = ports[0] as MessagePort;
  let script: Interpreter;
  const take = async ({ turn: { start, now, error }, value }: ThreadTurn): Promise<Yielded> => {
    if (!start) return script.answer(now, Boolean(error), error || (await new Response(value).text()));
    script = await Interpreter.load(wasmBinary, start);
    return script.start(now);
  };
  port.onmessage = async ({ data }): Promise<void> =>
    port.postMessage(await take(data).catch((error: unknown) => ({ error: `Its sandbox broke off: ${error}` })));
};
