// Plays one job, and judges it.
import type { BrowserContext, Page } from '@playwright/test';
import type { StoredFile } from '../../extension/generated/wire.gen.ts';
import { takeFile } from '../../scripts/samples/stage.ts';
import { type App, suitingRelease } from '../../tests/support/app.ts';
import { storedEvents } from '../../tests/support/follow.ts';
import type { ScriptedModel } from '../../tests/support/model.ts';
import { Puppet } from '../../tests/support/puppet.ts';
import type { Seat } from '../player/dialect.ts';
import { GaveUp } from '../player/player.ts';
import { seatOf } from '../seats/outrigger.ts';
import { signIn, type Testbed } from '../testbed.ts';
import { widgetState } from '../widgets/server.ts';
import { type Job, type Left, wrongRows } from './jobs.ts';
import { Sitting, type Ways } from './sitting.ts';

/** A set of tools in a browser. */
export interface Worker {
  browser: BrowserContext;
  ways: Ways;
  sit(page: Page, message: string): Promise<Seat & Pick<Left, 'file'> & { approvals?(): Promise<unknown[]> }>;
}

export interface Result extends Pick<Sitting, 'requests' | 'input' | 'output'> {
  /** Why the job is not done. */
  failure?: string;
  approvals: number;
  millis: number;
  transcript: string;
}

/** A file that the chat made, or else one in the workspace. */
export async function savedFile(app: App, chat: string, name: string): Promise<string> {
  const events = await storedEvents<{ result?: { made?: StoredFile[] } }>(app, chat);
  const made = events.flatMap(({ result }) => result?.made ?? []).findLast((file) => file.name === name);
  return String(await takeFile(app, made ?? (await app.call('readFile', { path: name }))));
}

/** Outrigger in Auto mode. Its user allows what is asked, for all like actions where that is offered. */
export function outriggerAtWork(app: App, model: ScriptedModel, ways: Ways): Worker {
  return {
    browser: app.context,
    ways,
    async sit(page, text) {
      await app.configure(model, { ...suitingRelease, confirmConsequential: true });
      const puppet = await Puppet.start(app, model, page, { text, approve: 'alike' });
      const file = (name: string) => savedFile(app, puppet.chat, name);
      return { ...seatOf(puppet), file, approvals: () => puppet.approvals() };
    },
  };
}

export async function playJob(job: Job, testbed: Testbed, { browser, ways, sit }: Worker): Promise<Result> {
  const { application, start, rows } = await job.stage(testbed);
  await signIn(browser, application);
  const page = await browser.newPage();
  try {
    await page.goto(application.url(start));
    if (!application.signIn) await widgetState(page);
    const seat = await sit(page, job.message);
    const sitting = new Sitting(seat);
    const began = performance.now();
    let failure: string | undefined;
    let millis = Number.NaN;
    try {
      const answer = await ways[job.name](sitting);
      millis = performance.now() - began;
      sitting.finish();
      const { wanted, found } = await rows({ answer, file: seat.file, browser });
      failure = wrongRows(wanted, found);
    } catch (error) {
      if (!(error instanceof GaveUp)) throw error;
      failure = error.message;
    } finally {
      await seat.leave();
    }
    const { requests, input, output, transcript } = sitting;
    const approvals = (await seat.approvals?.())?.length ?? 0;
    return { failure, requests, input, output, approvals, millis, transcript: transcript.join('\n\n') };
  } finally {
    await page.close();
  }
}
