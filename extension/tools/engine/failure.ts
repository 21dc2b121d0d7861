import type { Referable } from './refs.ts';

/** A call did not do its job, and it is known what did and did not happen. The message never quotes a page. */
export class Failure extends Error {
  constructor(
    text: string,
    /** What the page has to do with it: candidates, a cover, a dialog's words. */
    readonly evidence: Referable[] | string = [],
  ) {
    super(text);
  }
}

/** The page gave no answer. That is a plain failure before input is sent, and an unknown outcome after. */
export class NoAnswer extends Failure {}

/** For an error from before anything was sent: being stopped then leaves no doubt about the outcome. */
export function orStopped(error: unknown, signal: AbortSignal): unknown {
  return signal.aborted ? new Failure('Stopped before anything was done.') : error;
}
