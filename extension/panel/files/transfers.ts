import { signal } from '@preact/signals';
import type { Phrase, Problem } from '../../generated/wire.gen.ts';
import { formatNumber } from '../../ui/format.ts';
import { asProblem, ProblemError } from '../../ui/problem.ts';

/** What is under way, or has failed. It goes on while the view is closed. */
export const transfers = signal<Transfer[]>([]);

export class Transfer {
  readonly done = signal(0);
  /** In bytes, like `done`. It is 0 while unknown, as for a ZIP that agentd makes as it goes. */
  readonly total = signal(0);
  readonly problem = signal<Problem>();
  /** What turned out otherwise than the user may think. */
  readonly note = signal<Phrase>();
  private readonly cancelling = new AbortController();
  readonly signal = this.cancelling.signal;

  constructor(readonly label: Phrase) {}

  /** Never rejects: a failure, or a note that the work returns, stays on screen until it is dismissed. */
  async run(work: (transfer: Transfer) => Promise<Phrase | undefined>): Promise<void> {
    transfers.value = [...transfers.value, this];
    try {
      this.note.value = await work(this);
      if (!this.note.value) this.unlist();
    } catch (error) {
      this.problem.value = asProblem(error);
    }
  }

  cancel(): void {
    this.cancelling.abort();
    this.unlist();
  }

  private unlist(): void {
    transfers.value = transfers.value.filter((each) => each !== this);
  }
}

/** One thing by its name, and several by their number. */
export function named(things: { name: string }[]): Phrase {
  const [name, count] = [things[0]?.name, formatNumber(things.length)];
  return things.length === 1 ? { en: `“${name}”`, zh: `“${name}”` } : { en: `${count} items`, zh: ` ${count} 项` };
}

const maxListed = 50;

function listed(names: string[]): string {
  return names.slice(0, maxListed).join(', ') + (names.length > maxListed ? ', …' : '');
}

export interface Skipped {
  name: string;
  error: unknown;
}

/** Names what was skipped, and why. `outcome` is such as "Not moved". */
export function skipped(outcome: Phrase, all: Skipped[]): ProblemError {
  const [{ code, message }, what] = [asProblem(all[0]?.error), named(all)];
  const clashes = all.length > 1 && all.every(({ error }) => asProblem(error).code === 'exists');
  const why = clashes ? { en: 'Their names are taken there.', zh: '目标位置已有同名项。' } : message;
  return new ProblemError({
    code,
    message: { en: `${outcome.en}: ${what.en}. ${why.en}`, zh: `${outcome.zh}：${what.zh}。${why.zh}` },
    detail: all.length > 1 ? listed(all.map(({ name }) => name)) : undefined,
  });
}

/** Says which things got a number, each given as the name that it had and the one that it has. */
export function renumbered(names: Array<[string, string]>): Phrase | undefined {
  const changed = names.filter(([from, to]) => from !== to).map(([from, to]) => `“${from}” → “${to}”`);
  if (changed.length === 0) return undefined;
  return {
    en: `${changed.length === 1 ? 'A name was' : `${formatNumber(changed.length)} names were`} taken, so both were kept: ${listed(changed)}`,
    zh: `${formatNumber(changed.length)} 个名称已被占用，因此两者都已保留：${listed(changed)}`,
  };
}
