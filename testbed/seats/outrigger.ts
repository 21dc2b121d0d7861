// The player as Outrigger's model: the built extension sends it real requests.
import { randomUUID } from 'node:crypto';
import type { Page } from '@playwright/test';
import { type Push, portName } from '../../extension/generated/wire.gen.ts';
import { type App, suitingRelease } from '../../tests/support/app.ts';
import { type ScriptedModel, textOf } from '../../tests/support/model.ts';
import { Puppet } from '../../tests/support/puppet.ts';
import type { Seat } from '../player/dialect.ts';
import { actions } from '../player/outrigger.ts';
import { requestSize } from './request-size.ts';

/** Allows each action once, after `pause`. The user is asked before every action, which lets the referee look between them. */
async function approveEach(app: App, chat: string, pause: () => Promise<void>): Promise<void> {
  const hook = `pause_${randomUUID().replaceAll('-', '')}`;
  await app.control.exposeFunction(hook, pause);
  await app.control.evaluate(
    ([name, chat, hook]) => {
      const port = chrome.runtime.connect({ name });
      const seen = new Set<string>();
      port.onMessage.addListener(async (push: Push) => {
        for (const { id, approval } of push.chat?.items ?? []) {
          if (!approval || approval.answer || seen.has(id)) continue;
          seen.add(id);
          await Reflect.get(window, hook)();
          port.postMessage({ id: 2, method: 'answer', params: { chat, approval: id, answer: 'once' } });
        }
      });
      port.postMessage({ id: 1, method: 'watchChat', params: { chat } });
    },
    [portName, chat, hook] as const,
  );
}

/** A seat in which no referee looks between the calls. */
export function seatOf(puppet: Puppet): Seat {
  const definitions = (): object[] => puppet.request.body.tools?.map((tool) => tool.function) ?? [];
  return {
    opening: puppet.request.messages
      .filter(({ role }) => role !== 'system')
      .map(textOf)
      .join('\n'),
    offers: (tool) => puppet.request.body.tools?.some((offered) => offered.function.name === tool) ?? false,
    answer: (calls) => puppet.calls(...calls),
    size() {
      const { messages } = puppet.request;
      const calls = messages.flatMap(({ tool_calls = [] }) =>
        tool_calls.map((call) => call.function.name + call.function.arguments),
      );
      return requestSize(definitions(), [...messages.map(textOf), ...calls]);
    },
    preamble: () =>
      requestSize(definitions(), puppet.request.messages.filter(({ role }) => role === 'system').map(textOf)),
    async leave() {
      await puppet.stop();
    },
  };
}

export async function sitInOutrigger(app: App, model: ScriptedModel, page: Page, message: string): Promise<Seat> {
  await app.configure(model, { ...suitingRelease, mode: 'ask' });
  const puppet = await Puppet.start(app, model, page, { text: message });
  let pause = async (): Promise<void> => {};
  await approveEach(app, puppet.chat, () => pause());
  return {
    ...seatOf(puppet),
    async answer(calls, beforeAction) {
      const acting = calls.flatMap(([tool], index) => (actions.includes(tool) ? index : []));
      const pauses: Array<Promise<void>> = [];
      pause = async () => {
        const index = acting.shift();
        if (index !== undefined) pauses.push(beforeAction(index));
        await Promise.allSettled(pauses);
      };
      const replies = await puppet.calls(...calls);
      await Promise.all(pauses);
      const unchecked = acting.find((index) => !/^(Error|Not run|Refused)/.test(replies[index] ?? ''));
      if (unchecked !== undefined)
        throw new Error(`${calls[unchecked]?.[0]} ran unasked, so its reply went unchecked.`);
      return replies;
    },
  };
}
