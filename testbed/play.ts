// Plays one task, and judges it.
import { isDeepStrictEqual } from 'node:util';
import type { BrowserContext, Page } from '@playwright/test';
import type { App } from '../tests/support/app.ts';
import type { ScriptedModel } from '../tests/support/model.ts';
import type { Dialect, Seat } from './player/dialect.ts';
import { Release, ThisBuild } from './player/outrigger.ts';
import { GaveUp, Player } from './player/player.ts';
import { Referee } from './referee.ts';
import { sitInOutrigger } from './seats/outrigger.ts';
import type { Task } from './tasks/steps.ts';
import { signIn, type Testbed } from './testbed.ts';
import { flatten, readTruth } from './truth.ts';
import { widgetState } from './widgets/server.ts';

/** A set of tools in a browser. */
export interface Contender {
  browser: BrowserContext;
  dialect(): Dialect;
  sit(page: Page, message: string): Promise<Seat>;
}

export interface Result {
  /** Why the task is not done. */
  failure?: string;
  contradictions: string[];
  requests: number;
  tokens: number;
  context: number;
  conversation: number;
  transcript: string;
}

export function outrigger(app: App, model: ScriptedModel, version: 'release' | 'build' = 'build'): Contender {
  return {
    browser: app.context,
    dialect: () => (version === 'release' ? new Release() : new ThisBuild()),
    sit: (page, message) => sitInOutrigger(app, model, page, message),
  };
}

function difference(wanted: unknown, stored: unknown): string | undefined {
  if (isDeepStrictEqual(wanted, stored)) return undefined;
  const [expected, actual] = [new Map(flatten(wanted)), new Map(flatten(stored))];
  const path = [...expected.keys(), ...actual.keys()].find((key) => expected.get(key) !== actual.get(key)) ?? '';
  return `${path} is stored as ${JSON.stringify(actual.get(path))}, not ${JSON.stringify(expected.get(path))}.`;
}

export async function play(task: Task, testbed: Testbed, contender: Contender): Promise<Result> {
  const application = await testbed.fresh(task.application);
  const wanted = await application.state();
  task.change?.(wanted);
  await signIn(contender.browser, application);
  const page = await contender.browser.newPage();
  try {
    // Whether Gitea asks before it leaves an editor depends on timing, and the referee cannot read behind a dialog.
    await page.addInitScript("addEventListener('beforeunload', (event) => event.stopImmediatePropagation(), true)");
    await page.goto(application.url(task.start));
    if (task.application === 'widgets') await widgetState(page);
    const seat = await contender.sit(page, task.message);
    const referee = new Referee(() => readTruth(page, application));
    const player = new Player(seat, contender.dialect(), referee);
    let failure: string | undefined;
    try {
      await player.play(task.steps);
    } catch (error) {
      if (!(error instanceof GaveUp)) throw error;
      failure = error.message;
    } finally {
      await seat.leave();
    }
    failure ??= difference(wanted, await application.state());
    const { requests, tokens, context, conversation, transcript } = player;
    const costs = { requests, tokens, context, conversation };
    return { failure, contradictions: referee.contradictions, ...costs, transcript: transcript.join('\n\n') };
  } finally {
    await page.close();
  }
}
