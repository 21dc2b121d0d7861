// What an input would set off. page/foresight is the other half, and wasm/consequence judges it.
import type { Prepared } from '../../generated/wire.gen.ts';
import type { Sight } from '../../page/foresight/foresee.ts';
import { Failure } from './failure.ts';
import { areCells, recordsOf } from './landmarks.ts';
import type { Located } from './locate.ts';
import type { Context, Outlook, Tool } from './tool.ts';

async function look(outlook: Outlook | undefined, landmarkFor?: string): Promise<Omit<Sight, 'essence'>> {
  if (!outlook || 'gesture' in outlook) return { foreseen: outlook };
  const { on, input } = outlook;
  const { foreseen, essence, recorded } = await on.frame.agent.foresee(on.id, input, landmarkFor);
  // A page on http has no crypto.subtle.
  const hash = new DataView(await crypto.subtle.digest('SHA-256', new TextEncoder().encode(essence)));
  return { recorded, foreseen: foreseen && { ...foreseen, digest: hash.getBigUint64(0).toString(36) } };
}

/** What a call would set off, and its targets' landmarks. For a single target that is one trip to the page. */
export async function lookAhead(
  tool: Tool<unknown>,
  context: Context,
  elements: Located[],
): Promise<Pick<Prepared, 'foreseen' | 'landmarks' | 'fields'>> {
  const { call } = context;
  const outlook = await tool.foresee?.(call.args, context, elements);
  if (outlook && elements.length === 1 && !call.find && !areCells(elements)) {
    const { foreseen, recorded } = await look(outlook, call.chat);
    return { foreseen, landmarks: recorded && [recorded.landmark], fields: recorded && [recorded.field] };
  }
  const [{ foreseen }, all] = await Promise.all([look(outlook), call.find ? undefined : recordsOf(elements, call)]);
  return {
    foreseen,
    landmarks: call.find ?? all?.map(({ landmark }) => landmark),
    fields: all?.map(({ field }) => field),
  };
}

/** The user's answer may have come an hour after the question. */
export async function requireAsApproved(tool: Tool<unknown>, context: Context, elements: Located[]): Promise<void> {
  const { approved, args } = context.call;
  if (!approved) return;
  const { foreseen } = await look(await tool.foresee?.(args, context, elements));
  if (foreseen?.digest !== approved)
    throw new Failure(
      'What this would send has changed since the user was asked, so nothing was done. Look at the page again.',
    );
}
