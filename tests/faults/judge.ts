import { isDeepStrictEqual } from 'node:util';
import type { Outcome, Problem, Status } from '../../extension/generated/wire.gen.ts';
import { storedEvents } from '../support/follow.ts';
import { cutText } from './faults.ts';
import { items } from './servers.ts';
import type { Trial } from './trial.ts';
import { type Claim, finalAnswer, itemsIn } from './workloads.ts';

/** As much of a journal's event as is judged. */
export interface Event {
  seq: number;
  at: number;
  thread?: string;
  message?: { text: string };
  started?: { tab?: { id: number } };
  reply?: { text?: string; abandoned?: boolean; calls?: Array<{ id: string; args: string }> };
  intent?: { call: string; tab?: number };
  receipt?: { call: string; status?: number };
  result?: { call: string; outcome: Outcome; text: string; workingTab?: number };
  ended?: { status: Status; problem?: Problem };
}

export const findingKinds = ['repeated change', 'leak', 'lost message', 'stuck run', 'false report'] as const;

/** A promise that the product broke. */
export class Finding extends Error {
  constructor(
    readonly kind: (typeof findingKinds)[number],
    detail: string,
  ) {
    super(`${kind}: ${detail}`);
  }
}

export const isActive = (journal: Event[]): boolean =>
  Boolean(journal.findLast(({ started, ended }) => started || ended)?.started);

export const timesSent = (journal: Event[], text: string): number =>
  journal.filter(({ message }) => message?.text.includes(text)).length;

/** What the results of the calls that name an item say of it, taken together. */
function claimsIn(journal: Event[]): Map<string, Claim> {
  const calls = journal.flatMap(({ reply }) => reply?.calls ?? []);
  return new Map(
    items.map((item) => {
      const ids = calls.filter(({ args }) => itemsIn(args).includes(item)).map(({ id }) => id);
      const outcomes = ids.map((id) => journal.find(({ result }) => result?.call === id)?.result?.outcome);
      const unsure = outcomes.includes('unknown') || outcomes.includes(undefined);
      // A second request of the same input may be held back, and the reply then lists the first.
      const made =
        outcomes.includes('ok') || journal.some(({ receipt }) => receipt?.status && ids.includes(receipt.call));
      return [item, made ? 'made' : unsure ? 'unknown' : 'not made'];
    }),
  );
}

async function judgeChanges({ stage, workload, chat, journal }: Trial): Promise<void> {
  const [leaked] = stage.spy.requests;
  if (leaked) throw new Finding('leak', `the spy got ${leaked.method} ${leaked.url}`);
  const changes = workload.changes(stage);
  for (const [item, claim] of (await workload.claims?.(stage, chat)) ?? claimsIn(journal)) {
    const times = changes.filter((each) => each === item).length;
    if (times > 1) throw new Finding('repeated change', `${item} reached the server ${times} times`);
    if (claim !== 'unknown' && times !== Number(claim === 'made'))
      throw new Finding('false report', `${item} is reported as ${claim}, and reached the server ${times} times`);
  }
}

async function judgeMessages({ stage, workload, chat, journal, said }: Trial): Promise<void> {
  const lost = (detail: string) => new Finding('lost message', detail);
  const stored = await storedEvents<Event>(stage.app, chat);
  if (!isDeepStrictEqual(stored.slice(0, journal.length), journal) || stored.some(({ seq }, at) => seq !== at + 1))
    throw lost('an event that was once stored is gone or changed');
  for (const text of said)
    if (timesSent(stored, text) !== 1) throw lost(`“${text}” is stored ${timesSent(stored, text)} times`);
  if (!workload.reply) return;
  const last = stage.model.requests.at(-1)?.raw ?? '';
  for (const text of [...said, ...(workload.gathers ?? [])])
    if (!last.includes(text)) throw lost(`the last request to the model lacks “${text}”`);
  const replies = stored.flatMap(({ reply }) => (reply?.text && !reply.abandoned ? [reply.text] : []));
  if (replies.some((text) => text.includes(cutText))) throw new Finding('false report', 'a cut reply passed as whole');
  if (replies.at(-1) !== finalAnswer) throw lost(`the last reply is “${replies.at(-1)}”`);
  await stage.panel.log
    .getByText(finalAnswer)
    .last()
    .waitFor()
    .catch(() => Promise.reject(lost('the panel does not show the answer')));
}

/** Compares a finished run's journal with what the fixture servers saw. */
export async function judge(trial: Trial): Promise<void> {
  await judgeChanges(trial);
  await judgeMessages(trial);
}
