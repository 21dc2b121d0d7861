// The mouse and the keyboard: real ones through the debugger, or else DOM events.

import type { Gesture, Key, Modifiers } from '../../page/input/synthetic.ts';
import type { Point } from '../../page/protocol.ts';
import { send } from './debugger.ts';
import type { Frame } from './frame.ts';
import type { Tab } from './tab.ts';

/** One point, in the viewport of its frame and in that of the tab. */
export interface Spot {
  frame: Frame;
  inFrame: Point;
  inTab: Point;
}

export interface Input {
  readonly trusted: boolean;
  pointer(gesture: Gesture, spot: Spot, held?: Modifiers): Promise<void>;
  /** Unless they come in a `burst`, the page gets a turn after each key, in which it may move the focus. */
  keys(frame: Frame, keys: Key[], burst?: boolean): Promise<void>;
  /** Replaces the selection at once, as pasting does. */
  insert(frame: Frame, text: string): Promise<void>;
}

type Command = [method: string, params: object];

/** On macOS these shortcuts belong to the menu bar, which the debugger's keys do not reach. */
const editingCommands: Record<string, string> = { a: 'selectAll', c: 'copy', x: 'cut', z: 'undo', Z: 'redo' };

export function mouse(type: 'Moved' | 'Pressed' | 'Released', point: Point, extra: object = {}): Command {
  return ['Input.dispatchMouseEvent', { type: `mouse${type}`, ...point, ...extra }];
}

function bitsOf({ altKey, ctrlKey, metaKey, shiftKey }: Modifiers): number {
  return (altKey ? 1 : 0) | (ctrlKey ? 2 : 0) | (metaKey ? 4 : 0) | (shiftKey ? 8 : 0);
}

function clicks(gesture: Gesture, point: Point, modifiers: number): Command[] {
  const [button, buttons] = gesture === 'right_click' ? ['right', 2] : ['left', 1];
  const counts = { hover: [], click: [1], right_click: [1], double_click: [1, 2] }[gesture];
  return counts.flatMap((clickCount) => [
    mouse('Pressed', point, { button, buttons, clickCount, modifiers, force: 0.5 }),
    mouse('Released', point, { button, clickCount, modifiers }),
  ]);
}

function stroke({ key, code, keyCode, text, ...held }: Key): Command[] {
  const { ctrlKey, metaKey } = held;
  const event = { key, code, windowsVirtualKeyCode: keyCode, modifiers: bitsOf(held) };
  const command = (ctrlKey || metaKey) && editingCommands[key];
  return [
    [
      'Input.dispatchKeyEvent',
      { ...event, type: text ? 'keyDown' : 'rawKeyDown', text, commands: command ? [command] : [] },
    ],
    ['Input.dispatchKeyEvent', { ...event, type: 'keyUp' }],
  ];
}

/** Sends commands without waiting between them, so that a stopped worker seldom leaves a button down. */
export async function sendAll(tab: Tab, commands: Command[]): Promise<void> {
  await tab.answer(() => Promise.all(commands.map(([method, params]) => send(tab.id, method, params))));
}

function realInput(tab: Tab): Input {
  return {
    trusted: true,
    pointer: (gesture, { inTab }, held = {}) =>
      sendAll(tab, [mouse('Moved', inTab), ...clicks(gesture, inTab, bitsOf(held))]),
    async keys(_, keys, burst) {
      if (burst) return sendAll(tab, keys.flatMap(stroke));
      for (const key of keys) await sendAll(tab, stroke(key));
    },
    insert: (_, text) => sendAll(tab, [['Input.insertText', { text }]]),
  };
}

const domInput: Input = {
  trusted: false,
  pointer: (gesture, { frame, inFrame }, held) => frame.agent.simulatePointer(gesture, inFrame, held),
  keys: (frame, keys) => frame.agent.simulateKeys(keys),
  insert: (frame, text) => frame.agent.simulateText(text),
};

export async function inputFor(tab: Tab): Promise<Input> {
  return (await tab.canDebug({ pickers: true })) ? realInput(tab) : domInput;
}
