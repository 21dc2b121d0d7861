import { signal } from '@preact/signals';
import type { Phrase, Problem } from '../../generated/wire.gen.ts';
import { formatNumber } from '../../ui/format.ts';
import { asProblem } from '../../ui/problem.ts';

/** What is under way, or has failed. It goes on while the view is closed. */
export const transfers = signal<Transfer[]>([]);

export class Transfer {
  readonly done = signal(0);
  /** In bytes, like `done`. It is 0 while unknown, as for a ZIP that agentd makes as it goes. */
  readonly total = signal(0);
  readonly problem = signal<Problem>();
  private readonly cancelling = new AbortController();
  readonly signal = this.cancelling.signal;

  constructor(readonly label: Phrase) {}

  /** Never rejects: a failure stays on screen until it is dismissed. */
  async run(work: (transfer: Transfer) => Promise<void>): Promise<void> {
    transfers.value = [...transfers.value, this];
    try {
      await work(this);
      this.unlist();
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
