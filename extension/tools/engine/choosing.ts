import type { Item } from '../../page/protocol.ts';
import type { Action } from './action.ts';
import { Failure, NoAnswer } from './failure.ts';
import type { Located } from './locate.ts';
import { point } from './pointer.ts';
import { poll } from './timing.ts';
import { type } from './typing.ts';

const maxListPages = 60;
export const optionsMs = 1500;

/** Opens a list that the page draws itself and clicks an option. Returns that option. */
export async function choose(
  action: Action,
  control: Located,
  text: string,
  ms = optionsMs,
  selector?: string,
): Promise<Item> {
  const { frame, id } = control;
  const { watch, tab } = action;
  let refusal: Failure | undefined;
  const find = (exactly: boolean): Promise<Item | undefined> =>
    frame.agent.findOption(id, text, exactly, selector).catch((error: unknown) => {
      if (!(error instanceof Failure) || error instanceof NoAnswer) throw error;
      refusal = error;
      return undefined;
    });
  const scroll = async (move: 'top' | 'down'): Promise<boolean> => {
    const moved = await frame.agent.scrollOptions(id, move, selector);
    if (moved) await watch.settle(frame);
    return moved;
  };

  if (!(await frame.agent.beginChoosing(id))) {
    await point(action, control, 'click');
    await watch.settle(frame);
    if (watch.left) throw new Failure('Clicking the control left the page, so no option was chosen.');
  }
  let option = await find(true);
  if (!option && (await frame.agent.selectSearchText())) {
    await type(action, frame, text);
    await watch.settle(frame);
  } else if (!option) {
    await scroll('top');
    option = await find(true);
    for (let page = 0; !option && page < maxListPages && (await scroll('down')); page++) option = await find(true);
  }
  option ??= await poll(ms, tab.signal, () => find(false));
  if (!option) throw refusal;
  await point(action, { ...option, frame }, 'click');
  return option;
}
