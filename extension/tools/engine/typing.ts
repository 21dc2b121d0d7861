import type { Key } from '../../page/synthetic.ts';
import type { Action } from './action.ts';
import { Failure } from './failure.ts';
import type { Frame } from './frame.ts';
import { keyFor } from './keys.ts';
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

export async function press(action: Action, frame: Frame, key: Key): Promise<void> {
  const events = await deliver(action, frame, () => action.input.keys(frame, [key]));
  if (events && !events.includes('keydown')) throw new Error('The key was sent, but the page did not report it.');
}

/** Replaces the selection. Whether that worked is for the caller to read back. */
export async function insert(action: Action, frame: Frame, text: string): Promise<void> {
  await deliver(action, frame, () => action.input.insert(frame, text));
}

export async function type(action: Action, frame: Frame, text: string): Promise<void> {
  const { input } = action;
  const takesText = await frame.agent.focusTakesText();
  // As keys, a line break would send a chat message and a tab would leave the field.
  const atOnce = text.length > maxKeyByKey || /[\n\r\t]|[^\0-\uffff]/u.test(text);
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
