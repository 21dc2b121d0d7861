// Which control an input would work, and how. It need not be the one that the call names.
import type { Gesture } from '../../generated/wire.gen.ts';
import { elementOf } from '../handles.ts';
import { fieldOf } from '../input/fields.ts';
import type { Key } from '../input/synthetic.ts';
import { controlRole, isChecked, isTextBox, takesText } from '../model/roles.ts';
import { valueIn } from '../model/state.ts';
import { allRoots, focusedElement, isSmall, lineage, shadowOf } from '../model/tree.ts';
import type { Point } from '../protocol.ts';
import { type Pending, type Submission, submissionByButton, submissionByEnter, submissionByScript } from './form.ts';

export type Input =
  | { click: Point | 'centre' }
  | { text: string; keys: Key[] }
  | { values: Array<{ id: number; value: string }> }
  | { drop: true };

export interface Aim {
  gesture: Gesture;
  control: Element;
  submission?: Submission;
  pending?: Pending;
}

const pressable = 'button,a[href],input,summary,[role=button],[role=link],[role=menuitem],[type=submit]';
const focusable = 'a[href],button,input,select,textarea,summary,[tabindex],[contenteditable]';

/** A click on a cell or a wrapper lands on the button in it, and one on an icon on the button around it. */
function clicked(element: Element, at: Point | 'centre'): Element {
  if (controlRole(element)) return element;
  const box = element.getBoundingClientRect();
  const { x, y } = at === 'centre' ? { x: box.width / 2, y: box.height / 2 } : at;
  const isHit = (inner: Element): boolean => {
    const { left, right, top, bottom } = inner.getBoundingClientRect();
    return left <= box.left + x && box.left + x < right && top <= box.top + y && box.top + y < bottom;
  };
  const inner = isSmall(element, 2000) ? [...element.querySelectorAll(pressable)].findLast(isHit) : undefined;
  const outer = lineage(element).find((each) => each.matches(`${pressable},label`));
  const found = inner ?? outer ?? shadowOf(element)?.querySelector(pressable) ?? element;
  return (found instanceof HTMLLabelElement && found.control) || found;
}

function pressing(control: Element, pending: Pending = new Map()): Aim {
  const isOn = isChecked(control);
  if (isOn !== undefined) pending.set(control, String(!isOn || control.matches('[type=radio]')));
  const submission = submissionByButton(control) ?? submissionByScript(control);
  return { gesture: isOn === undefined ? 'press' : 'set', control, submission, pending };
}

/** Where Tab takes the focus, unless a script has other plans. */
function afterTab(from: Element, backwards: boolean): Element {
  const order = ({ tabIndex }: HTMLElement): number => tabIndex || Number.MAX_SAFE_INTEGER;
  const stops = allRoots()
    .flatMap((root) => [...root.querySelectorAll<HTMLElement>(focusable)])
    .filter(
      (each) =>
        each === from ||
        ((each.tabIndex >= 0 || each.isContentEditable) &&
          !each.matches(':disabled,[inert] *') &&
          each.checkVisibility({ visibilityProperty: true })),
    )
    .sort((a, b) => Math.max(order(a), 0) - Math.max(order(b), 0));
  return stops[stops.indexOf(from as HTMLElement) + (backwards ? -1 : 1)] ?? from;
}

function withTyped(field: Element, text: string): string {
  const value = valueIn(field);
  if (!isTextBox(field) || field !== focusedElement()) return value + text;
  return value.slice(0, field.selectionStart ?? value.length) + text + value.slice(field.selectionEnd ?? value.length);
}

/** Follows the keys up to the first that does more than type or move the focus. */
function keyed(target: Element, text: string, keys: Key[]): Aim | undefined {
  let focus = target.matches('body,html') || controlRole(target) ? target : fieldOf(target);
  const pending: Pending = new Map();
  let toggled: Aim | undefined;
  const type = (typed: string): void =>
    void pending.set(focus, pending.has(focus) ? pending.get(focus) + typed : withTyped(focus, typed));
  if (text && takesText(focus)) type(text);
  const typedKeys = takesText(focus) ? [] : [...text].map((key): Partial<Key> => ({ key }));
  for (const { key, text: typed, shiftKey, ctrlKey, metaKey } of [...typedKeys, ...keys]) {
    const isField = takesText(focus);
    if (key === 'Tab') focus = afterTab(focus, Boolean(shiftKey));
    else if (
      key === 'Enter' &&
      (isField || focus.matches('input:not([type=submit],[type=button],[type=image]),select'))
    ) {
      const isChord = Boolean(ctrlKey || metaKey);
      if (shiftKey && !isChord && !focus.matches('input')) continue;
      const submission = submissionByEnter(focus, isChord);
      const button = submission?.button;
      return { gesture: button ? 'press' : 'enter', control: button ?? focus, submission, pending };
    } else if (isField) {
      if (typed) type(typed);
    } else if (key === 'Delete' || key === 'Backspace') return { gesture: 'erase', control: focus };
    else if (key === 'Enter' || (key === ' ' && !focus.matches('body,html,a:not([role])'))) {
      const aim = pressing(focus, pending);
      if (aim.gesture === 'press' || aim.submission) return aim;
      toggled = aim;
    }
  }
  return toggled;
}

export function aimOf(element: Element, input: Input): Aim | undefined {
  if ('click' in input) return pressing(clicked(element, input.click));
  if ('keys' in input) return keyed(element, input.text, input.keys);
  if ('drop' in input) return { gesture: 'drop', control: element };
  const pending = new Map(input.values.map(({ id, value }) => [fieldOf(elementOf(id)), value]));
  const control = [...pending.keys()].find(submissionByScript) ?? fieldOf(element);
  return { gesture: 'set', control, submission: submissionByScript(control), pending };
}
