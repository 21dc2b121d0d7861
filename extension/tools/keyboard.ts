import type { ToolArgs } from '../generated/tools.gen.ts';
import type { Span } from '../page/model/words.ts';
import { act } from './engine/action.ts';
import { Failure } from './engine/failure.ts';
import { editing } from './engine/filling.ts';
import { parseKeys } from './engine/keys.ts';
import { type Located, locateFocused, locateIfNamed } from './engine/locate.ts';
import { enterSignIn, signInFor } from './engine/sign-in.ts';
import type { Tools } from './engine/tool.ts';
import { press, type } from './engine/typing.ts';

function passageOf(
  { select = '', ref, selector, targetText }: ToolArgs['keyboard_input'],
  { frame, id }: Located,
): Promise<{ id: number; span: Span }> {
  return editing(frame).passageIn(id, select, !(ref || selector || targetText));
}

export const keyboardTools: Tools<'keyboard_input'> = {
  keyboard_input: {
    exclusive: true,
    async targets({ text, key, select, ref, selector, targetText, ctrlKey, altKey, shiftKey }, { tab }) {
      if (!text && !key && !select) throw new Failure('Give text to type, a key to press, or both.');
      if (key) parseKeys(key, { ctrlKey, shiftKey, altKey });
      else if (ctrlKey || altKey) throw new Failure('A modifier goes with key, not text: for example key=Control+a.');
      const target =
        (await locateIfNamed(tab, { ref, selector, text: targetText })) ?? (await locateFocused(await tab.top()));
      return [target];
    },
    foresee({ text = '', key, ctrlKey, shiftKey, altKey }, _, [target]) {
      const keys = key ? parseKeys(key, { ctrlKey, shiftKey, altKey }) : [];
      const isTyping = /^(textbox|searchbox|password)$/.test((target as Located).role) && !keys.length;
      return isTyping ? undefined : { on: target as Located, input: { text, keys } };
    },
    async check(args, { call }, targets) {
      const [[target], entry] = [targets as [Located], signInFor(call, 0)];
      if (entry) await target.frame.agent.checkSignIn(target.id, entry);
      if (args.select) await passageOf(args, target);
    },
    run(args, context, [target]) {
      const { text, key, select, ctrlKey, shiftKey, altKey } = args;
      const { frame, id, role } = target as Located;
      const keys = key ? parseKeys(key, { ctrlKey, shiftKey, altKey }) : [];
      const done = [select && 'Selected the passage.', text && 'Typed.', key && `Pressed ${key}.`]
        .filter(Boolean)
        .join(' ');
      return act(context, frame, done, async (action) => {
        if (select) {
          const passage = await passageOf(args, target as Located);
          await action.send(frame, () => editing(frame).selectSpan(passage.id, passage.span));
          action.confirmed = !text && !key;
        }
        await (select || role === 'page' ? frame.agent.expectKeys() : frame.agent.focus(id, 'end'));
        if (text) {
          action.ifBlocked = 'Typing was interrupted.';
          const entry = signInFor(context.call, 0);
          await (entry ? enterSignIn(action, target as Located, entry) : type(action, frame, text));
          if (!entry && !select && (await action.watch.unlessLeft(frame.agent.overflowed(id, text))))
            throw new Failure(
              `The field is too short for the text, and cut it off${key ? ', so the key was not pressed' : ''}.`,
            );
          if (entry && !key) action.confirmed = true;
        }
        for (const [index, each] of keys.entries()) {
          if (text || index) {
            // Suggestions that the text calls up are what a following Enter or arrow key acts on.
            if (each.key !== keys[index - 1]?.key) await action.watch.settle(frame);
            if (action.watch.left)
              throw new Failure(
                `The page navigated, so ${index ? `the keys after the first ${index} were` : 'the text was typed but the key was'} not pressed.`,
              );
            await frame.agent.expectKeys();
          }
          action.ifBlocked =
            index < keys.length - 1 ? `Only the first ${index + 1} of the keys were pressed.` : undefined;
          await press(action, frame, [each]);
        }
      });
    },
  },
};
