// Recording a run, and replaying its draft unedited.
import { randomUUID } from 'node:crypto';
import { expect } from '@playwright/test';
import type { BatchRow, WorkflowText } from '../../extension/generated/wire.gen.ts';
import type { App } from './app.ts';
import { runToEnd, storedEvents } from './follow.ts';
import type { ScriptedModel, ToolCall } from './model.ts';

/** Has the model make the calls, one a request, from a start page. */
export async function recordRun(
  app: App,
  model: ScriptedModel,
  start: string,
  text: string,
  calls: ToolCall[],
): Promise<WorkflowText> {
  const tab = await app.tabId(await app.open(start));
  const chat = randomUUID();
  model.script(...calls.map((call) => () => ({ calls: [call] })), () => 'Done.');
  await runToEnd(app, { chat, text, tab }, 'once');
  const events = await storedEvents<{ result?: { outcome: string; text: string } }>(app, chat);
  expect(events.flatMap(({ result }) => (result && result.outcome !== 'ok' ? result.text : []))).toEqual([]);
  return app.call('draftWorkflow', { chat, seq: events.length });
}

export async function replayRows(
  app: App,
  draft: WorkflowText,
  passes: Array<Record<string, string>>,
): Promise<BatchRow[]> {
  const chat = randomUUID();
  const { ref: workflow } = await app.call('saveWorkflow', draft);
  await app.call('runWorkflow', { chat, id: chat, workflow, passes });
  for (;;) {
    const events = await storedEvents(app, chat);
    if (events.at(-1)?.ended) return (await app.call('batchResults', { chat, from: 0, count: passes.length })).rows;
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
}
