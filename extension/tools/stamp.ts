import type { BrowserCall } from '../generated/wire.gen.ts';
import type { Stamp } from '../page/entries/stamp.ts';
import type { Frame } from './engine/frame.ts';
import { Context } from './engine/tool.ts';

async function stampsOf(frame: Frame): Promise<string[]> {
  const stamping = frame.entry<Stamp>('stamp').stamp();
  const [own, children] = await Promise.all([frame.optional(stamping), frame.children()]);
  const inner = await Promise.all(children.map(stampsOf));
  return [own ? `${frame.documentId} ${own}` : '', ...inner.flat()];
}

/** A value that differs whenever the call's page has changed, or '' if that cannot be told. The core caches reads by it. */
export async function stamp(call: BrowserCall, signal: AbortSignal): Promise<string> {
  const stamps = await stampsOf(await new Context(call, signal).tab.top());
  return stamps.includes('') ? '' : stamps.join('\n');
}
