import type { BrowserResult } from '../generated/wire.gen.ts';
import type { Plan } from '../page/fields.ts';
import type { Item } from '../page/protocol.ts';
import { type Action, act } from './engine/action.ts';
import { choose, optionsMs } from './engine/choosing.ts';
import { Failure, NoAnswer } from './engine/failure.ts';
import type { Frame } from './engine/frame.ts';
import { parseChord } from './engine/keys.ts';
import { type Located, locate, locateFocused, locateIfNamed } from './engine/locate.ts';
import { point } from './engine/pointer.ts';
import { refsFor } from './engine/refs.ts';
import { waitLimit } from './engine/timing.ts';
import type { Tools } from './engine/tool.ts';
import { insert, press, type } from './engine/typing.ts';

const maxFields = 100;

type Filled = Plan & { frame: Frame; option?: Item };

/** Says which field a failure is about. */
function inField(index: number, count: number, note = ''): (error: unknown) => never {
  return (error) => {
    if (count === 1 || !(error instanceof Failure) || error instanceof NoAnswer) throw error;
    throw new Failure(`Field ${index + 1}${note}: ${error.message}`, error.evidence);
  };
}

async function fill(action: Action, target: Located, value: string): Promise<Filled> {
  const { frame } = target;
  const plan = await frame.agent.planFill(target.id, value);
  const field = { ...target, id: plan.id, locator: undefined };
  if (plan.method === 'click') await point(action, field, 'click');
  if (plan.method === 'assign') await action.send(frame, () => frame.agent.assign(plan.id, value));
  if (plan.method === 'choose') return { ...plan, frame, option: await choose(action, field, value) };
  if (plan.method === 'type') {
    await frame.agent.focus(plan.id, 'all');
    await (value ? insert(action, frame, value) : press(action, frame, parseChord('Backspace')));
  }
  return { ...plan, frame };
}

/** Reads each value back, after the page has had its say. Returns the fields that hold theirs exactly. */
async function readBack(fields: Filled[]): Promise<Filled[]> {
  const verdicts = await Promise.all(
    fields.map(async ({ frame: { agent }, id, value, option }) =>
      option && (await agent.showsChoice(id, option)) ? 'reformatted' : agent.holds(id, value),
    ),
  );
  const numbers = (verdict: string): string =>
    verdicts.flatMap((each, index) => (each === verdict ? index + 1 : [])).join(', ');
  if (numbers('no')) {
    const wrong = fields.filter((_, index) => verdicts[index] === 'no');
    const now = await Promise.all(wrong.map(async ({ frame, id }) => ({ ...(await frame.agent.describe(id)), frame })));
    throw new Failure(
      `Field ${numbers('no')} did not keep the value${wrong.length < fields.length ? '; the others did' : ''}. It reads:`,
      now,
    );
  }
  if (numbers('gone'))
    throw new Failure(`Field ${numbers('gone')} left the page after it was set, so its value is unconfirmed.`);
  return fields.filter((_, index) => verdicts[index] === 'exactly');
}

/** Makes a change to fields, and adds the call that would put them all back, if there is one. */
async function undoably(targets: Located[], change: () => Promise<BrowserResult>): Promise<BrowserResult> {
  const tabId = (targets[0] as Located).frame.tab.id;
  const values = await Promise.all(targets.map(({ frame, id }) => frame.agent.restoringValue(id)));
  const refs = await refsFor(
    tabId,
    targets.map(({ frame, id }) => ({ documentId: frame.documentId, id })),
  );
  const result = await change();
  if (values.includes(undefined)) return result;
  return {
    ...result,
    undo: { tool: 'fill_form', args: { tabId, fields: refs.map((ref, i) => ({ ref, value: values[i] })) } },
  };
}

export const formTools: Tools<'fill_form' | 'keyboard_input' | 'select_dropdown'> = {
  fill_form: {
    exclusive: true,
    async targets({ fields }, { tab }) {
      if (!fields.length || fields.length > maxFields) throw new Failure(`Give from 1 to ${maxFields} fields.`);
      const targets: Located[] = [];
      for (const [index, { ref, text, selector, value }] of fields.entries()) {
        // True or false is about one button, so it cannot choose among several.
        const radioGroup = !/^(true|false)$/i.test(value);
        targets.push(
          await locate(tab, { ref, text, selector, value, field: true, radioGroup }).catch(
            inField(index, fields.length, ' (none was set)'),
          ),
        );
      }
      return targets;
    },
    run: ({ fields }, context, targets) =>
      undoably(targets, () =>
        act(
          context,
          (targets.at(-1) as Located).frame,
          fields.length > 1 ? `Set ${fields.length} fields.` : 'Set the field.',
          async (action) => {
            const filled: Filled[] = [];
            for (const [index, target] of targets.entries()) {
              const note = index ? ' (only the fields before it were set)' : ' (none was set)';
              action.ifBlocked = `Stopped at field ${index + 1}, and no value was read back.`;
              if (action.watch.left)
                throw new Failure(`The page navigated after field ${index}, so the rest were not set.`);
              filled.push(
                await fill(action, target, fields[index]?.value ?? '').catch(inField(index, fields.length, note)),
              );
              // A choice often loads the options of the next field.
              if (filled[index]?.method !== 'type' && index < fields.length - 1)
                await action.watch.settle(target.frame);
            }
            const last = filled.at(-1);
            if (last?.method === 'type') await action.watch.unlessLeft(last.frame.agent.commit(last.id));

            action.verify = async () => {
              const exact = await readBack(filled);
              action.isExpected = ({ change, id, frame, state }) =>
                change === 'changed' &&
                !state?.includes('invalid:') &&
                exact.some((field) => field.id === id && field.frame.documentId === frame.documentId);
            };
          },
        ),
      ),
  },
  select_dropdown: {
    exclusive: true,
    targets: async ({ ref, text, selector, triggerSelector }, { tab }) => [
      await locate(tab, { ref, text, selector: selector || triggerSelector }),
    ],
    run({ optionText, optionSelector, timeout }, context, targets) {
      const [target] = targets as [Located];
      const { frame, id } = target;
      return undoably(targets, () =>
        act(context, frame, 'Selected.', async (action) => {
          if (await frame.agent.isNativeList(id)) {
            const filled = await fill(action, target, optionText);
            action.verify = async () => void (await readBack([filled]));
            return;
          }
          const option = await choose(action, target, optionText, waitLimit(timeout, optionsMs), optionSelector);
          action.verify = async () => {
            // A menu of commands never does, so this is no failure.
            if (!(await frame.agent.showsChoice(id, option)))
              action.done = 'Clicked the option. The control does not show it as its value.';
          };
        }),
      );
    },
  },
  keyboard_input: {
    exclusive: true,
    async targets({ text, key, ref, selector, targetText, ctrlKey, altKey }, { tab }) {
      if (!text && !key) throw new Failure('Give text to type, a key to press, or both.');
      if (key) parseChord(key);
      else if (ctrlKey || altKey) throw new Failure('A modifier goes with key, not text: for example key=Control+a.');
      return [
        (await locateIfNamed(tab, { ref, selector, text: targetText })) ?? (await locateFocused(await tab.top())),
      ];
    },
    run({ text, key, ctrlKey, shiftKey, altKey }, context, [target]) {
      const { frame, id, role } = target as Located;
      const chord = key && parseChord(key, { ctrlKey, shiftKey, altKey });
      const done = [text && 'Typed.', chord && `Pressed ${key}.`].filter(Boolean).join(' ');
      return act(context, frame, done, async (action) => {
        await (role === 'page' ? frame.agent.expectKeys() : frame.agent.focus(id, 'end'));
        if (text) {
          action.ifBlocked = 'Typing was interrupted.';
          await type(action, frame, text);
        }
        if (!chord) return;
        if (text) {
          // Suggestions that the text calls up are what a following Enter or arrow key acts on.
          await action.watch.settle(frame);
          if (action.watch.left) throw new Failure('Typed. The page then navigated, so the key was not pressed.');
          await frame.agent.expectKeys();
        }
        action.ifBlocked = undefined;
        await press(action, frame, chord);
      });
    },
  },
};
