import { act } from './engine/action.ts';
import { Failure } from './engine/failure.ts';
import { parseModifiers } from './engine/keys.ts';
import { type Located, locate, locatePoint, namesElement, search } from './engine/locate.ts';
import { patienceMs, point } from './engine/pointer.ts';
import { poll, waitLimit } from './engine/timing.ts';
import type { Tools } from './engine/tool.ts';

const gestures = {
  click: 'Clicked.',
  double_click: 'Double-clicked.',
  right_click: 'Right-clicked.',
  hover: 'Hovering.',
};

export const actTools: Tools<'interact_element'> = {
  interact_element: {
    exclusive: true,
    async targets({ action = 'click', x, y, ref, text, selector, tag, row, column, timeout }, { tab, signal }) {
      const locator = { ref, text, selector, tag, row, column };
      if ((x === undefined) !== (y === undefined)) throw new Failure('Give both x and y, or neither.');
      const offset = x === undefined || y === undefined ? undefined : { x, y };
      if (offset && !namesElement(locator)) return [await locatePoint(await tab.top(), offset)];
      if (timeout && !ref && namesElement(locator)) {
        await poll(waitLimit(timeout, 0), signal, async () => (await search(await tab.top(), locator)).count);
      }
      const target = await locate(tab, locator);
      // Its list is a window of the system's, which would open in front of the user and which no input reaches.
      if (target.role === 'select' && action !== 'hover') throw new Failure('Set a select with fill_form:', [target]);
      // Models fill in 0 for numbers that they do not need, and nobody means an element's very corner.
      return [{ ...target, offset: x || y ? offset : undefined }];
    },
    async check({ modifiers = '' }, { call }, [target]) {
      parseModifiers(modifiers);
      const { frame, id, offset } = target as Located;
      if (offset && !call.targets) await frame.agent.requireInside(id, offset);
    },
    foresee({ action = 'click' }, _, [target]) {
      const { offset } = target as Located;
      return action === 'click' || action === 'double_click'
        ? { on: target as Located, input: { click: offset ?? 'centre' } }
        : undefined;
    },
    run: ({ action: gesture = 'click', modifiers = '', timeout }, context, [target]) =>
      act(context, (target as Located).frame, gestures[gesture], (action) =>
        point(
          action,
          { ...(target as Located), held: parseModifiers(modifiers) },
          gesture,
          waitLimit(timeout, patienceMs),
        ),
      ),
  },
};
