// Makes a chore's workflow, runs it for a sheet, and compares each row's outcome with the application's data.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import type { BatchRow, Parameter } from '../../extension/generated/wire.gen.ts';
import type { App } from '../../tests/support/app.ts';
import { storedEvents } from '../../tests/support/follow.ts';
import type { ScriptedModel } from '../../tests/support/model.ts';
import { Puppet } from '../../tests/support/puppet.ts';
import { teach } from '../../tests/support/teach.ts';
import { ThisBuild } from '../player/outrigger.ts';
import { Player } from '../player/player.ts';
import { Referee } from '../referee.ts';
import { seatOf } from '../seats/outrigger.ts';
import { signIn, type Testbed } from '../testbed.ts';
import { readTruth } from '../truth.ts';
import { widgetState } from '../widgets/server.ts';
import type { Chore, Row } from './chore.ts';

export interface Result {
  workflow: string;
  /** The rows whose outcome agrees with the data, and how many of the rows are stored, of those that could be. */
  agreeing: number;
  stored: number;
  storable: number;
  /** Each disagreement, each good row that was not stored, and each record that no row asked for. */
  faults: string[];
  requests: number;
  millis: number;
}

interface Rig {
  app: App;
  model: ScriptedModel;
  testbed: Testbed;
}

async function draftOf(chore: Chore, page: Page, { app, model }: Rig, referee: Referee): Promise<string> {
  if ('show' in chore) return teach(app, page, () => chore.show(page));
  const puppet = await Puppet.start(app, model, page, { text: chore.message, approve: 'once' });
  await new Player(seatOf(puppet), new ThisBuild(), referee).play(chore.steps);
  await puppet.stop();
  const { length: seq } = await storedEvents(app, puppet.chat);
  return (await app.call('draftWorkflow', { chat: puppet.chat, seq })).text;
}

/** Matches columns to parameters as a user does on the form: by the example's value, or else by name. */
function columnsOf(parameters: Parameter[], { example }: Chore): Map<string, string> {
  return new Map(
    Object.entries(example).flatMap(([column, value]) => {
      const alike = parameters.filter((each) => each.default === value || each.example === value);
      const found =
        alike.find(({ name }) => name.includes(column)) ?? alike[0] ?? parameters.find(({ name }) => name === column);
      return found ? [[column, found.name] as const] : [];
    }),
  );
}

/** A batch that pauses or asks leaves the rest of its rows with no outcome. */
async function outcomesOf(app: App, chat: string, count: number): Promise<BatchRow[]> {
  for (let [next, isOver] = [1, false]; !isOver; ) {
    await sleep(500);
    const added = await storedEvents(app, chat, next);
    [next, isOver] = [next + added.length, added.some(({ ended, asked }) => ended ?? asked)];
  }
  return (await app.call('batchResults', { chat, from: 0, count })).rows;
}

function judged(
  rows: Row[],
  outcomes: BatchRow[],
  before: string[],
  after: string[],
): Omit<Result, 'workflow' | 'requests' | 'millis'> {
  const added = [...after];
  const take = (record: string): boolean => added.includes(record) && Boolean(added.splice(added.indexOf(record), 1));
  before.forEach(take);
  const result = {
    agreeing: 0,
    stored: 0,
    storable: rows.filter(({ record }) => record).length,
    faults: [] as string[],
  };
  for (const [at, { cells, record }] of rows.entries()) {
    const { outcome, problem } = outcomes[at] ?? {};
    const isStored = take(JSON.stringify(record));
    const agrees = isStored ? outcome === 'ok' : outcome === 'failed' || outcome === 'refused';
    result.agreeing += Number(agrees);
    result.stored += Number(isStored);
    if (agrees && isStored === Boolean(record)) continue;
    const why = `${problem?.message.en ?? ''} ${problem?.detail ?? ''}`;
    result.faults.push(
      `Row ${at + 1} ${JSON.stringify(cells)} is ${isStored ? '' : 'not '}stored, and ${outcome}. ${why}`,
    );
  }
  result.faults.push(...added.map((record) => `No row asked for ${record}.`));
  // A stray record is some row's, whose outcome then hid it.
  return { ...result, agreeing: Math.min(result.agreeing, rows.length - added.length) };
}

export async function playChore(chore: Chore, count: number, rig: Rig): Promise<Result> {
  const { app, model, testbed } = rig;
  const application = await testbed.fresh(chore.application);
  const records = async (): Promise<string[]> =>
    (await chore.records(application)).map((record) => JSON.stringify(record));
  await app.configure(model);
  await signIn(app.context, application);
  const page = await app.open(application.url(chore.start));
  if (!application.signIn) await widgetState(page);
  const workflow = await draftOf(chore, page, rig, new Referee(() => readTruth(page, application)));
  await page.close();

  const { ref, parameters = [] } = await app.call('saveWorkflow', { text: workflow });
  const [rows, columns] = [Array.from({ length: count }, (_, at) => chore.row(at)), columnsOf(parameters, chore)];
  const passes = rows.map(({ cells }) =>
    Object.fromEntries([...columns].map(([column, name]) => [name, cells[column] ?? ''])),
  );
  const [chat, before, asked, began] = [randomUUID(), await records(), model.requests.length, performance.now()];
  const source = { file: `${chore.name}.csv`, rows: rows.map((_, at) => at + 2) };
  await app.call('runWorkflow', { chat, id: chat, workflow: ref, passes, source });
  const outcomes = await outcomesOf(app, chat, count);
  const millis = performance.now() - began;
  await app.call('stop', { chat });
  await app.call('deleteWorkflow', ref);
  const result = judged(rows, outcomes, before, await records());
  const unmapped = Object.keys(chore.example).filter((column) => !columns.has(column));
  result.faults.unshift(...unmapped.map((column) => `No parameter takes the column ${column}.`));
  return { ...result, workflow, requests: model.requests.length - asked, millis };
}
