import { randomUUID } from 'node:crypto';
import { expect } from '@playwright/test';
import type { PassItem } from '../../extension/generated/wire.gen.ts';
import type { App } from './app.ts';
import { storedEvents } from './follow.ts';

/** Saves a draft unedited and runs it once. `changes` gives the new values by their parameters' names, each of which must exist. */
export async function replay(
  app: App,
  text: string,
  changes: Record<string, string>,
  secrets: Record<string, string> = {},
): Promise<void> {
  const { ref: workflow, parameters = [] } = await app.call('saveWorkflow', { text });
  expect(
    parameters.map(({ name }) => name),
    text,
  ).toEqual(expect.arrayContaining(Object.keys({ ...changes, ...secrets })));
  const chat = randomUUID();
  await app.call('runWorkflow', { chat, id: chat, workflow, passes: [changes], secrets });
  await expect.poll(async () => (await storedEvents(app, chat)).at(-1)?.ended, { intervals: [200] }).toBeTruthy();
  await app.call('deleteWorkflow', workflow);
  const events = await storedEvents<{ pass?: PassItem; result?: { text: string } }>(app, chat);
  const { outcome, problem } = events.findLast(({ pass }) => pass)?.pass ?? {};
  const lastWords = events.findLast(({ result }) => result)?.result?.text;
  expect(outcome, [problem?.message.en, lastWords, text].join('\n')).toBe('ok');
}
