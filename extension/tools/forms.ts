import type { BrowserResult } from '../generated/wire.gen.ts';
import { type Action, act } from './engine/action.ts';
import { choose, optionsMs } from './engine/choosing.ts';
import { Failure, NoAnswer } from './engine/failure.ts';
import { checkFill, type Filled, fill } from './engine/filling.ts';
import { type Located, locate } from './engine/locate.ts';
import { redrawn } from './engine/pointer.ts';
import { refsFor } from './engine/refs.ts';
import { enterSignIn, signInFor } from './engine/sign-in.ts';
import type { Tab } from './engine/tab.ts';
import { waitLimit } from './engine/timing.ts';
import type { Tools } from './engine/tool.ts';

const maxFields = 100;
/** The fields that a page may act on as soon as they are set. */
const actsAtOnce = /^(select|combobox|listbox|switch|(menuitem)?(checkbox|radio))$/;

/** Says which field a failure is about. */
function inField(index: number, count: number, note = ''): (error: unknown) => never {
  return (error) => {
    if (count === 1 || !(error instanceof Failure) || error instanceof NoAnswer) throw error;
    throw new Failure(`Field ${index + 1}${note}: ${error.message}`, error.evidence);
  };
}

/** A grid drops a cell's element when it scrolls on to the next field's row. */
async function isDrawn({ frame, id }: Located): Promise<boolean> {
  return (await frame.agent.isShown(id)) !== undefined;
}

/** The fields before one may have drawn it anew, or scrolled its grid. */
async function current(tab: Tab, target: Located, isLater: boolean): Promise<Located> {
  const { locator } = target;
  if (locator?.row) return locate(tab, locator);
  return isLater && locator && !(await isDrawn(target)) ? redrawn(tab, target) : target;
}

/** A field that the page has drawn anew is read where its label now leads. */
async function verdictOn(tab: Tab, { check, plan }: Filled, target: Located): ReturnType<Filled['check']> {
  const verdict = await check();
  if (verdict !== 'gone' || plan.method === 'choose') return verdict;
  const again = await redrawn(tab, target);
  return again.id === target.id ? verdict : again.frame.agent.holds({ ...plan, id: again.id });
}

/** Reads each value back, after the page has had its say, and leaves out of the reply what only repeats it. */
async function readBack(action: Action, fields: Filled[], targets: Located[]): Promise<void> {
  // Of several changes to one field, the last one's check covers them all.
  const lastOn = ({ plan, frame }: Filled): number =>
    plan.method === 'passage'
      ? fields.findLastIndex((other) => other.plan.id === plan.id && other.frame.documentId === frame.documentId)
      : -1;
  const verdicts = await Promise.all(
    fields.map((field, index) => verdictOn(action.tab, fields[lastOn(field)] ?? field, targets[index] as Located)),
  );
  const numbers = (...wanted: string[]): string =>
    verdicts.flatMap((each, index) => (wanted.includes(each) ? index + 1 : [])).join(', ');
  const exact = fields.filter((_, index) => verdicts[index] === 'exactly');
  action.confirmed = true;
  action.isExpected = ({ change, id, frame, state }) =>
    change === 'changed' &&
    !state?.includes('invalid:') &&
    exact.some((field) => field.plan.id === id && field.frame.documentId === frame.documentId);
  if (numbers('no')) {
    const wrong = fields.filter((_, index) => verdicts[index] === 'no');
    const now = await Promise.all(
      wrong.map(({ frame, plan }) =>
        frame.agent.describe(plan.id).then(
          (item) => [{ ...item, frame }],
          () => [],
        ),
      ),
    );
    const others = verdicts.some((each) => each === 'exactly' || each === 'reformatted') && !numbers('gone', 'unknown');
    throw new Failure(
      `Field ${numbers('no')} did not keep the value${others ? '; the others did' : ''}. It reads:`,
      now.flat(),
    );
  }
  if (fields.at(-1)?.onlyTyped)
    action.done +=
      ' The last one is only typed in: if it needs a choice, that is unconfirmed until you click a suggestion.';
  if (numbers('gone', 'unknown')) {
    action.done = `Field ${numbers('gone', 'unknown')} got its input, but is unconfirmed: it ${numbers('gone') ? 'has left the page' : 'does not show it, or not yet'}. Check the changes, or look at the page, before you set it again.`;
    if (exact.length + numbers('reformatted').length) action.done += ' The others are set.';
  }
}

/** Makes a change to fields, and adds the call that would put them all back, if there is one. */
async function undoably(targets: Located[], change: () => Promise<BrowserResult>): Promise<BrowserResult> {
  const { tab } = (targets[0] as Located).frame;
  const values = await Promise.all(targets.map(({ frame, id }) => frame.agent.restoringValue(id)));
  const refs = await refsFor(
    tab,
    targets.map(({ frame, id }) => ({ documentId: frame.documentId, id })),
  );
  const result = await change();
  if (values.includes(undefined)) return result;
  return {
    ...result,
    undo: { tool: 'fill_form', args: { tabId: tab.id, fields: refs.map((ref, i) => ({ ref, value: values[i] })) } },
  };
}

export const formTools: Tools<'fill_form' | 'select_dropdown'> = {
  fill_form: {
    exclusive: true,
    async targets({ fields }, { tab }) {
      if (!fields.length || fields.length > maxFields) throw new Failure(`Give from 1 to ${maxFields} fields.`);
      const targets: Located[] = [];
      for (const [index, { ref, text, selector, row, column, value }] of fields.entries()) {
        // True or false is about one button, so it cannot choose among several.
        const radioGroup = !/^(true|false)$/i.test(value);
        targets.push(
          await locate(tab, { ref, text, selector, row, column, value, field: true, radioGroup }).catch(
            inField(index, fields.length, ' (none was set)'),
          ),
        );
      }
      return targets;
    },
    async check({ fields }, { call }, targets) {
      // Once it is prepared, each field is checked again as its turn comes.
      if (call.targets) return;
      await Promise.all(
        fields.map(async (wish, index) => {
          const [target, entry] = [targets[index] as Located, signInFor(call, index)];
          if (await isDrawn(target))
            await (entry ? target.frame.agent.checkSignIn(target.id, entry) : checkFill(target, wish, index > 0)).catch(
              inField(index, fields.length, ' (none was set)'),
            );
        }),
      );
    },
    foresee({ fields }, _, targets) {
      const on = targets.findLast(({ role }) => actsAtOnce.test(role));
      const values = targets.flatMap(({ frame, id }, index) =>
        frame.documentId === on?.frame.documentId ? { id, value: fields[index]?.value ?? '' } : [],
      );
      return on && { on, input: { values } };
    },
    run({ fields }, context, targets) {
      const done = fields.length > 1 ? `Set ${fields.length} fields.` : 'Set the field.';
      return undoably(targets, () =>
        act(context, (targets.at(-1) as Located).frame, done, async (action) => {
          const filled: Filled[] = [];
          for (const [index, wish] of fields.entries()) {
            const note = index ? ' (only the fields before it were set)' : ' (none was set)';
            action.ifBlocked = `Stopped at field ${index + 1}, and no value was read back.`;
            if (action.watch.left)
              throw new Failure(`The page navigated after field ${index}, so the rest were not set.`);
            const target = await current(action.tab, targets[index] as Located, index > 0);
            const entry = signInFor(context.call, index);
            const filling = entry ? enterSignIn(action, target, entry) : fill(action, target, wish);
            const field = await filling.catch(inField(index, fields.length, note));
            // A grid reuses its elements once it scrolls on to the next row.
            const isCell = field.plan.method === 'cell';
            // A choice often loads the options of the next field.
            if (isCell || (field.plan.method !== 'type' && index < fields.length - 1))
              await action.watch.settle(target.frame);
            const verdict = isCell && !action.watch.left && (await verdictOn(action.tab, field, target));
            filled.push(verdict ? { ...field, check: async () => verdict } : field);
          }
          const last = filled.at(-1) as Filled;
          if (/^(type|suggest|insert)$/.test(last.plan.method))
            await action.watch.unlessLeft(last.frame.agent.commit(last.plan.id));
          action.verify = () => readBack(action, filled, targets);
        }),
      );
    },
  },
  select_dropdown: {
    exclusive: true,
    targets: async ({ ref, text, selector, triggerSelector }, { tab }) => [
      await locate(tab, { ref, text, selector: selector || triggerSelector }),
    ],
    async check({ optionText }, { call }, [target]) {
      const { frame, id } = target as Located;
      if (!call.targets && (await frame.agent.nativeChoices(id)))
        await checkFill(target as Located, { value: optionText }, false);
    },
    foresee: ({ optionText }, _, [target]) => ({
      on: target as Located,
      input: { values: [{ id: (target as Located).id, value: optionText }] },
    }),
    run({ optionText, optionSelector, timeout }, context, targets) {
      const [target] = targets as [Located];
      const { frame, id } = target;
      return undoably(targets, () =>
        act(context, frame, 'Selected.', async (action) => {
          const kept = await frame.agent.nativeChoices(id);
          if (kept) {
            const filled = await fill(action, target, { value: [...kept, optionText].join(', ') });
            action.verify = () => readBack(action, [filled], targets);
            return;
          }
          const choice = { value: optionText, adds: true, ms: waitLimit(timeout, optionsMs), selector: optionSelector };
          const check = await choose(action, target, choice);
          action.verify = async () => {
            const verdict = await check();
            action.confirmed = verdict === 'reformatted';
            if (verdict === 'no') throw new Failure('The option was clicked, but the control did not take it.');
            // A menu of commands never shows one, so this is no failure.
            if (!action.confirmed)
              action.done = 'Clicked the option. The control does not show it as its value, so it is unconfirmed.';
          };
        }),
      );
    },
  },
};
