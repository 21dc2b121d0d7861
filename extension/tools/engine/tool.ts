import type { ToolArgs } from '../../generated/tools.gen.ts';
import type { BrowserCall, BrowserResult, Foreseen, Target } from '../../generated/wire.gen.ts';
import type { Input } from '../../page/foresight/aim.ts';
import { Failure } from './failure.ts';
import type { Guard } from './guard.ts';
import type { Located } from './locate.ts';
import { Tab } from './tab.ts';

export class Context {
  /** The tab that a result's data is from, unless the result has a `url`. Reading `tab` sets it. */
  source?: Tab;
  private judged?: Tab;

  constructor(
    readonly call: BrowserCall,
    readonly signal: AbortSignal,
    /** Set if the requests that the call causes are held for the core. */
    readonly guard?: Guard,
  ) {}

  /** The tab that the gate judged. */
  get tab(): Tab {
    if (!this.call.tab) throw new Failure('There is no tab to work in. Open one with manage_tab.');
    this.judged ??= new Tab(this.call.tab.id, this.call, this.signal);
    this.source ??= this.judged;
    return this.judged;
  }
}

/** An input to ask the page about, or the answer itself where no element is involved. */
export type Outlook = { on: Located; input: Input } | Foreseen;

/**
 * A tool throws a Failure when it knows what did and did not happen. Anything else that it
 * throws tells the core that the outcome is unknown.
 */
export interface Tool<Args> {
  /** It sends input or navigates, so calls on one tab take turns. */
  exclusive?: boolean;
  /** It tells the guard itself of its requests, or of the tab that makes them, which need not be the call's. */
  guardsItself?: boolean;
  /** Finds the elements that a change would act on, touching nothing. They are checked again before `run`. */
  targets?(args: Args, context: Context): Promise<Located[]>;
  /** Refuses wrong arguments. It touches nothing, and runs before the user is asked to approve. */
  check?(args: Args, context: Context, targets: Located[]): unknown;
  /** What a change would act on, where that is not an element. It is checked again too. */
  subject?(args: Args, context: Context): Promise<Target>;
  /** What the call's input would set off, if it can set anything off. It touches nothing. */
  foresee?(args: Args, context: Context, targets: Located[]): Outlook | undefined | Promise<Outlook | undefined>;
  run(args: Args, context: Context, targets: Located[]): Promise<BrowserResult>;
}

/** The tools of one family, for example `Tools<'fill_form' | 'keyboard_input'>`. */
export type Tools<Names extends keyof ToolArgs> = { [Name in Names]: Tool<ToolArgs[Name]> };
