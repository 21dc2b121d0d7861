import type { Phrase, Problem } from '../generated/wire.gen.ts';

/** An error that is worded for the user. */
export class ProblemError extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message.en);
  }
}

/** Refuses what the user entered. `message` names the cause and the next step. */
export function badInput(message: Phrase): ProblemError {
  return new ProblemError({ code: 'input', message });
}

export function asProblem(error: unknown): Problem {
  if (error instanceof ProblemError) return error.problem;
  return {
    code: 'internal',
    message: { en: 'That did not work. Try again.', zh: '操作未成功，请重试。' },
    detail: String(error),
  };
}
