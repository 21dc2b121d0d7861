import type { Step, Target } from '../tasks/steps.ts';

export type Call = [tool: string, args: Record<string, unknown>];

/** What a reply says became of a step. */
export type Claim = 'done' | 'failed' | 'skipped' | 'unconfirmed';

/** One way to take a step: smaller steps, or calls. The function gives nothing while its target has not been shown. */
export type Way = Step[] | (() => Call[] | undefined);

/** What the player knows of one set of tools. It learns of the page from their replies alone. */
export interface Dialect {
  /** An action's reply says what changed, so no look needs to follow it. */
  readonly reportsChanges: boolean;
  see(reply: string, call?: Call): void;
  /** The ways to take a step, the cheapest first. The next is tried when a reply reports a failure. */
  ways(step: Step): Way[];
  /** The call that looks for `targets`, after `tries` looks that missed; nothing when no look is left. */
  look(targets: Target[], tries: number, knows: (words: string) => boolean): Call | undefined;
  /** The call that gives the rest of a reply that was cut short. */
  rest(call: Call, reply: string): Call | undefined;
  /** Two calls as one, if the tool takes that. */
  join(first: Call, second: Call): Call | undefined;
  /** What the reply says of each of the steps that were joined in the call. */
  claims(call: Call, reply: string, count: number): Claim[];
  /** Forgets the refs that a failed call used, where its reply says that they are out of date. */
  forget(call: Call, reply: string): boolean;
}

/** Where the player sits: it is sent requests, and answers them with calls. */
export interface Seat {
  /** The user's message as the model is sent it. */
  readonly opening: string;
  offers(tool: string): boolean;
  /** Answers the current request. `beforeAction` runs while the page rests before each call that acts on it. */
  answer(calls: Call[], beforeAction: (index: number) => Promise<void>): Promise<string[]>;
  /** The tokens of the current request. */
  size(): number;
  /** The part of those that every task has: the system prompt and the tools' definitions. */
  preamble(): number;
  leave(): Promise<void>;
}
