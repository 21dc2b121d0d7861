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

export const newerFormat: Problem = {
  code: 'newer_format',
  message: {
    en: 'A newer version of Outrigger saved this. Update the extension to use it; nothing was changed.',
    zh: '此内容由更新版本的 Outrigger 保存。请更新扩展后再使用；数据未被更改。',
  },
};
