import type { Key } from '../../page/input/synthetic.ts';
import type { Action } from './action.ts';
import { Failure } from './failure.ts';
import type { Frame } from './frame.ts';
import { keyFor, parseChord } from './keys.ts';
import { unlessClosed } from './pointer.ts';

/** Longer text is inserted at once, since each key is a round trip. */
const maxKeyByKey = 100;

/** Sends keys or text to a frame that expects them, and returns the types of the events that it saw. */
async function deliver(action: Action, frame: Frame, work: () => Promise<void>): Promise<string[] | undefined> {
  const { watch } = action;
  await action.send(frame, () => watch.unlessLeft(work().catch(unlessClosed(action))));
  if (watch.committed || watch.closed) return undefined;
  const seen = await watch.unlessLeft(frame.agent.witnessed());
  if (!seen && !frame.parent && !(await watch.until(() => watch.left, 1000))) {
    throw new Error('The page stopped answering after the keys were sent.');
  }
  return seen?.events;
}

export async function press(action: Action, frame: Frame, keys: Key[]): Promise<void> {
  const events = await deliver(action, frame, () => action.input.keys(frame, keys));
  if (events && !events.includes('keydown')) throw new Error('The key was sent, but the page did not report it.');
}

/** Some editors drop the lines that the browser inserts for them. */
async function pastesLines(action: Action, frame: Frame, text: string): Promise<boolean> {
  return text.includes('\n') && action.send(frame, () => frame.agent.pasteText(text));
}

/** Replaces the selection. Whether that worked is for the caller to read back. */
export async function insert(action: Action, frame: Frame, text: string): Promise<void> {
  if (!(await pastesLines(action, frame, text))) await deliver(action, frame, () => action.input.insert(frame, text));
}

/** As keys, a line break would send a chat message and a tab would leave the field. */
const needsInserting = /[\n\r\t]|[^\0-\uffff]/u;

/** Types over the selection. Of a long text only the end comes as keys, which is enough for a page that listens for them. */
export async function typeOver(action: Action, frame: Frame, text: string): Promise<void> {
  const { input } = action;
  const characters = [...text];
  const unkeyed = characters.findLastIndex((character) => needsInserting.test(character)) + 1;
  const split = unkeyed || characters.length > maxKeyByKey ? Math.max(unkeyed, characters.length - 1) : 0;
  const keys = characters.slice(split).map(keyFor);
  await deliver(action, frame, async () => {
    if (split) await input.insert(frame, characters.slice(0, split).join(''));
    await input.keys(frame, keys.length ? keys : [parseChord(text ? 'End' : 'Backspace')], true);
  });
}

export async function type(action: Action, frame: Frame, text: string): Promise<void> {
  const { input } = action;
  if ((await action.send(frame, () => frame.agent.insertCode(text))) || (await pastesLines(action, frame, text)))
    return;
  const takesText = await frame.agent.focusTakesText();
  const atOnce = text.length > maxKeyByKey || needsInserting.test(text);
  if (atOnce && !takesText) throw new Failure('No text field has the focus. Name one by ref or selector.');
  const events = await deliver(action, frame, () =>
    atOnce ? input.insert(frame, text) : input.keys(frame, [...text].map(keyFor)),
  );
  if (!events) return;
  if (!events.length) throw new Failure('The page saw no typing. Name the field by ref or selector.');
  if (takesText && !events.some((type) => type.endsWith('input'))) {
    throw new Failure('The page saw the keys, but the field took none of the text.');
  }
}
