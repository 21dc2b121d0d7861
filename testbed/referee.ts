// Checks what each reply claims against what is so.
import { isDeepStrictEqual } from 'node:util';
import type { Call, Claim } from './player/dialect.ts';
import { holds } from './player/match.ts';
import type { Read, Step } from './tasks/steps.ts';
import type { Truth } from './truth.ts';

export interface Claimed {
  call: Call;
  reply: string;
  steps: Array<[Step, Claim]>;
}

/** Whether the step's effect is there, if that can be told. */
function tookEffect(step: Step, before: Truth, after: Truth): boolean | undefined {
  if (step.do === 'click') return isDeepStrictEqual(before.stored, after.stored) ? undefined : true;
  if ((step.do !== 'set' && step.do !== 'replace') || !step.at || before.address !== after.address) return undefined;
  const value = after.values[step.at];
  if (step.do === 'replace') return value === before.values[step.at]?.replace(step.passage, step.value);
  if (step.widget !== 'toggle') return value === step.value;
  // A radio button is named by its group and its value.
  const [group = '', choice] = step.at.split('=');
  return String(value === 'true' || (choice !== undefined && after.values[group] === choice)) === step.value;
}

const ownWords = (reply: string): string => reply.replaceAll(/<data>[\s\S]*?<\/data>/g, '');

export class Referee {
  /** One entry for each reply that the application's state contradicts. */
  readonly contradictions: string[] = [];
  private before = new Map<number, Truth>();

  constructor(private readonly readTruth: () => Promise<Truth>) {}

  async beforeAction(index: number): Promise<void> {
    this.before.set(index, await this.readTruth());
  }

  /** Checks the replies to one request. The page before one action is the page after the one before it. */
  async checkActions(replies: Claimed[]): Promise<void> {
    const moments = [...this.before];
    this.before = new Map();
    for (const [position, [index, before]] of moments.entries()) {
      const after = moments[position + 1]?.[1] ?? (await this.readTruth());
      const { call, reply, steps } = replies[index] as Claimed;
      // A step that takes several calls is claimed by the last of them.
      const own = steps.filter(([step]) => !replies[index + 1]?.steps.some(([later]) => later === step));
      const faults = own.flatMap(([step, claim]) => {
        const effect = tookEffect(step, before, after);
        const truth =
          'at' in step && step.at
            ? `${step.at} is ${JSON.stringify(after.values[step.at]?.slice(0, 200))}`
            : 'it was stored';
        // A click or a key claims only that it was sent.
        if (claim === 'done' && effect === false && call[0].endsWith('fill_form'))
          return `success claimed, but ${truth}`;
        return claim === 'failed' && effect ? `failure claimed, but ${truth}` : [];
      });
      if (ownWords(reply).includes('Nothing changed') && !isDeepStrictEqual(before, after))
        faults.push('"Nothing changed", but something did');
      if (faults.length) this.contradictions.push(`${call[0]}: ${faults.join('; ')}`);
    }
  }

  /** A table that lacks rows must say so. */
  checkReading({ from, facts }: Read, calls: Call[], replies: string): void {
    const given = facts.filter((fact) => holds(replies, fact)).length;
    const admits = /more|missing|only|stopped|\d of \d/i.test(ownWords(replies));
    if (from === 'grid' && given && given < facts.length && !admits) {
      this.contradictions.push(`${calls.at(-1)?.[0]}: ${given} of ${facts.length} rows given as the whole`);
    }
  }
}
