import type { BrowserCall, BrowserResult, Prepared } from '../generated/wire.gen.ts';

/** Registers the tools' Chrome listeners. The worker calls it synchronously at start. */
export function listen(): void {}

/** Finds what a change would act on, touching nothing. */
export async function prepare(_call: BrowserCall, _signal: AbortSignal): Promise<Prepared> {
  return {};
}

/** Runs a call. Rejecting means that it is not known whether a change happened. */
export async function run(call: BrowserCall, _signal: AbortSignal): Promise<BrowserResult> {
  return { failed: true, text: `${call.tool} is not available.` };
}

/** A chat's run has ended: let go of its tabs. */
export async function release(_chat: string): Promise<void> {}
