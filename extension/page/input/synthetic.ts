// Input as DOM events, for a tab where Chrome refuses the debugger. A page can tell them from
// real ones, and the browser does less in answer to them, so the commonest defaults are done here.

import { elementAt, focusedElement, lineage } from '../model/tree.ts';
import type { Point } from '../protocol.ts';
import { centreOf } from '../targets/scrolling.ts';

export type Gesture = 'click' | 'double_click' | 'right_click' | 'hover';

export interface Modifiers {
  altKey?: boolean;
  ctrlKey?: boolean;
  metaKey?: boolean;
  shiftKey?: boolean;
}

/** A key, with the fields of a KeyboardEvent. */
export interface Key extends Modifiers {
  key: string;
  code: string;
  keyCode: number;
  /** What it types. */
  text?: string;
}

const everywhere = { bubbles: true, cancelable: true, composed: true, view: window };

/** Fires one mouse event, after its pointer event if it has one. Returns false if the page cancelled it. */
function fireMouse(target: Element, type: string, { x, y }: Point, extra: MouseEventInit = {}): boolean {
  const init = { ...everywhere, clientX: x, clientY: y, bubbles: type !== 'mouseenter', ...extra };
  if (type.startsWith('mouse')) {
    const pointer = { ...init, pointerId: 1, pointerType: 'mouse', isPrimary: true };
    target.dispatchEvent(new PointerEvent(type.replace('mouse', 'pointer'), pointer));
  }
  return target.dispatchEvent(new MouseEvent(type, init));
}

export function simulatePointer(gesture: Gesture, point: Point, held: Modifiers = {}): void {
  const target = elementAt(point);
  if (!target) return;
  for (const type of ['mouseover', 'mouseenter', 'mousemove']) fireMouse(target, type, point);
  const button = gesture === 'right_click' ? 2 : 0;
  const presses = { hover: 0, click: 1, right_click: 1, double_click: 2 }[gesture];
  for (let detail = 1; detail <= presses; detail++) {
    if (fireMouse(target, 'mousedown', point, { ...held, button, buttons: button || 1, detail })) {
      (lineage(target).find((outer) => (outer as HTMLElement).tabIndex >= 0) as HTMLElement | undefined)?.focus();
    }
    fireMouse(target, 'mouseup', point, { ...held, button, detail });
    fireMouse(target, button ? 'contextmenu' : 'click', point, { ...held, button, detail });
  }
  if (presses === 2) fireMouse(target, 'dblclick', point, { detail: 2 });
}

/** Drags from a point to the centre of a target, or else from the point itself, plus an offset. */
export function simulateDrag(from: Point, offset: Point, targetId?: number): void {
  const source = elementAt(from) ?? document.documentElement;
  fireMouse(source, 'mousedown', from, { buttons: 1 });
  const base = targetId ? centreOf(targetId) : from;
  const to = { x: base.x + offset.x, y: base.y + offset.y };
  const target = elementAt(to) ?? document.documentElement;
  const draggable = lineage(source).find((outer) => (outer as HTMLElement).draggable);
  if (!draggable) {
    for (const point of [{ x: from.x + 8, y: from.y + 8 }, to]) fireMouse(target, 'mousemove', point, { buttons: 1 });
    fireMouse(target, 'mouseup', to);
    return;
  }
  const init = { ...everywhere, clientX: to.x, clientY: to.y, dataTransfer: new DataTransfer() };
  const cancels = (element: Element, type: string): boolean => !element.dispatchEvent(new DragEvent(type, init));
  if (cancels(draggable, 'dragstart')) return;
  cancels(target, 'dragenter');
  cancels(target, cancels(target, 'dragover') ? 'drop' : 'dragleave');
  cancels(draggable, 'dragend');
}

export function simulateText(text: string): void {
  document.execCommand('insertText', false, text);
}

function doDefault(target: Element, { key, text, ctrlKey, metaKey }: Key): void {
  const activates = key === 'Enter' ? 'a,button,summary,[type=submit]' : 'button,summary,[type=checkbox],[type=radio]';
  if (ctrlKey || metaKey) {
    if (key === 'a') document.execCommand('selectAll');
  } else if ((key === 'Enter' || key === ' ') && target.matches(activates)) {
    (target as HTMLElement).click();
  } else if (key === 'Enter' && target instanceof HTMLInputElement) {
    const button = target.form?.querySelector<HTMLElement>('[type=submit],button:not([type])');
    if (button) button.click();
    else target.form?.requestSubmit();
  } else if (key === 'Backspace' || key === 'Delete') {
    document.execCommand(key === 'Delete' ? 'forwardDelete' : 'delete');
  } else if (text) {
    simulateText(key === 'Enter' ? '\n' : text);
  }
}

export function simulateKeys(keys: Key[]): void {
  for (const key of keys) {
    const target = focusedElement() ?? document.documentElement;
    const fire = (type: string): boolean => target.dispatchEvent(new KeyboardEvent(type, { ...everywhere, ...key }));
    if (fire('keydown') && (!key.text || fire('keypress'))) doDefault(target, key);
    fire('keyup');
  }
}
