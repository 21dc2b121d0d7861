import { signal } from '@preact/signals';
import { useMemo } from 'preact/hooks';
import type { Problem } from '../generated/wire.gen.ts';
import { asProblem } from './problem.ts';

/** The state of something that the user set off. Only the latest run reports. */
export class Task<Result = unknown> {
  readonly busy = signal(false);
  readonly result = signal<Result>();
  readonly problem = signal<Problem>();
  private latest = 0;

  /** Never rejects: a failure goes to `problem`. */
  async run(work: () => Promise<Result> | Result): Promise<void> {
    this.reset();
    const run = this.latest;
    this.busy.value = true;
    try {
      const result = await work();
      if (run === this.latest) this.result.value = result;
    } catch (error) {
      if (run === this.latest) this.problem.value = asProblem(error);
    }
    if (run === this.latest) this.busy.value = false;
  }

  /** Forgets the last run, and the one under way. */
  reset(): void {
    this.latest++;
    this.busy.value = false;
    this.result.value = undefined;
    this.problem.value = undefined;
  }
}

/** A component's task. When `subject` changes, what was found out about the last one is forgotten. */
export function useTask<Result = unknown>(subject?: unknown): Task<Result> {
  // biome-ignore lint/correctness/useExhaustiveDependencies: each subject has a task of its own
  return useMemo(() => new Task<Result>(), [subject]);
}
