// Changes to several files: each is tried, what was skipped is named, and what was done can be undone.
import type { Phrase } from '../../generated/wire.gen.ts';
import { call } from '../../ui/core.ts';
import { asProblem } from '../../ui/problem.ts';
import { savedName } from '../files/files.ts';
import { named, renumbered, type Skipped, skipped, Transfer } from '../files/transfers.ts';
import { lastMove } from '../library/filing.ts';
import { openChat } from '../state/chats.ts';
import type { Explorer } from './explorer.ts';

interface Named {
  name: string;
}

/** Takes back the change of one thing, and returns the path that it has now. */
export interface Undo extends Named {
  run(): Promise<string>;
}

export interface Words {
  doing: Phrase;
  did: Phrase;
  didNot: Phrase;
}

export async function restore(daemon: string, trashId: string): Promise<string> {
  return (await call('restoreFile', { daemon, request: { trashId } })).restoredPath;
}

/** Works on each thing in turn, past any failure. Once agentd is away, the rest would only wait for the same. */
export async function tryEach<Thing extends Named, Result>(
  things: Thing[],
  work: (thing: Thing) => Promise<Result>,
  signal?: AbortSignal,
): Promise<{ done: Array<[Thing, Result]>; failed: Array<Thing & Skipped> }> {
  const [done, failed]: [Array<[Thing, Result]>, Array<Thing & Skipped>] = [[], []];
  for (const thing of things) {
    if (signal?.aborted) break;
    try {
      const last = failed.at(-1)?.error;
      if (last && asProblem(last).code === 'daemon_unreachable') throw last;
      done.push([thing, await work(thing)]);
    } catch (error) {
      failed.push({ ...thing, error });
    }
  }
  return { done, failed };
}

let latestChange: typeof lastMove.value;

/** `undos` are in the order in which they must run. Those that fail are offered again. */
export function offerUndo(explorer: Explorer, said: Phrase, undos: Undo[]): void {
  const undo = async (): Promise<void> => {
    const { done, failed } = await tryEach(undos.splice(0), ({ run }) => run());
    const note = renumbered(done.map(([{ name }, path]) => [name, savedName(path)]));
    if (note) void new Transfer(said).run(async () => note);
    await explorer.refresh();
    if (failed.length === 0) return;
    const left = named(failed);
    offerUndo(explorer, { en: `Still to undo: ${left.en}.`, zh: `尚未撤销：${left.zh}。` }, failed);
    throw skipped({ en: 'Not undone', zh: '未撤销' }, failed);
  };
  latestChange = { said, undo };
  lastMove.value = latestChange;
}

export function undoChange(): void {
  if (!latestChange || lastMove.value !== latestChange) return;
  lastMove.value = undefined;
  void openChat.value.request.run(latestChange.undo);
}

/** Withdraws the offer to undo, once the trash has been changed under it. */
export function forgetChange(): void {
  if (lastMove.value === latestChange) lastMove.value = undefined;
}

export function changeEach<Thing extends Named>(
  explorer: Explorer,
  things: Thing[],
  { doing, did, didNot }: Words,
  change: (thing: Thing) => Promise<Undo['run']>,
): void {
  if (things.length === 0) return;
  const all = named(things);
  void new Transfer({ en: `${doing.en} ${all.en}`, zh: doing.zh + all.zh }).run(async ({ signal }) => {
    const { done, failed } = await tryEach(things, change, signal);
    const undos = done.map(([{ name }, run]) => ({ name, run })).reverse();
    const what = named(undos);
    if (undos.length > 0) offerUndo(explorer, { en: `${did.en} ${what.en}.`, zh: `${did.zh}${what.zh}。` }, undos);
    void explorer.refresh();
    if (failed.length > 0) throw skipped(didNot, failed);
    return undefined;
  });
}
