// Plans for checkboxes, radio buttons and values that are spread over several fields.
import { idOf } from '../handles.ts';
import { nameOf } from '../model/names.ts';
import { controlRole, isChecked } from '../model/roles.ts';
import { codeBoxesOf, shortFieldsBeside } from '../model/widget.ts';
import { Refusal } from '../protocol.ts';
import { labelsIn, pick } from './options.ts';
import type { Plan } from './plan.ts';

export function radiosBeside(element: Element): Element[] {
  if (!(element instanceof HTMLInputElement)) {
    const radios = [...(element.closest('[role=radiogroup]') ?? element).querySelectorAll('[role=radio],[type=radio]')];
    // A drawn button may hold an input for its form, which is no second choice.
    return radios.filter((radio) => !radios.some((outer) => outer !== radio && outer.contains(radio)));
  }
  const all = (element.getRootNode() as Document).querySelectorAll<HTMLInputElement>('input[type=radio]');
  const group = element.name ? undefined : element.closest('[role=radiogroup],fieldset');
  return [...all].filter(
    (radio) => radio.name === element.name && radio.form === element.form && (!group || group.contains(radio)),
  );
}

export function checkboxesBeside(box: Element): Element[] {
  const group = box.closest('[class*=checkbox-group i]');
  if (group) return [...group.querySelectorAll('[type=checkbox]')];
  const { form, name } = box as HTMLInputElement;
  return [...(form?.querySelectorAll<HTMLInputElement>('[type=checkbox]') ?? [])].filter(
    (each) => name && each.name === name,
  );
}

export function planToggle(element: Element, value: string): Plan {
  const on = /^(true|on|yes|1|checked)$/i.test(value);
  const isFlag = on || /^(false|off|no|0|unchecked|)$/i.test(value);
  const plan = (target: Element, wanted: boolean): Plan => ({
    method: isChecked(target) === wanted ? 'none' : 'click',
    id: idOf(target),
    value: String(wanted),
  });
  const isRadio = controlRole(element) === 'radio';
  // "Yes", "No" and "1" are as likely to be the label of another button in the group.
  if (isChecked(element) === undefined || (isRadio && !/^(true|false)$/i.test(value))) {
    const radios = radiosBeside(element);
    return plan(
      radios.length === 1 && on ? (radios[0] as Element) : pick(radios, value, (radio) => nameOf(radio, 'radio')),
      true,
    );
  }
  if (!isFlag && checkboxesBeside(element).length > 1) return planTicks(element, checkboxesBeside(element), value);
  if (!isFlag) throw new Refusal('A checkbox takes true or false.');
  if (isRadio && !on && isChecked(element)) throw new Refusal('A radio button is cleared by choosing another one.');
  return plan(element, on);
}

/** Ticks the checkboxes of a group that a value lists, and no others. */
export function planTicks(group: Element, boxes: Element[], value: string): Plan {
  const labelOf = (box: Element): string => nameOf(box, 'checkbox');
  const wanted = labelsIn(value, boxes.map(labelOf)).map((label) => pick(boxes, label, labelOf));
  return {
    method: 'ticks',
    id: idOf(group),
    value,
    parts: boxes.map((box) => planToggle(box, String(wanted.includes(box)))),
  };
}

/** Spreads a code over its boxes, or a number that is too long for one field over the short ones that follow it. */
export function planBoxes(field: Element, value: string): Plan[] | undefined {
  if (!(field instanceof HTMLInputElement) || (value && value.length <= Math.max(field.maxLength, 1))) return undefined;
  const code = codeBoxesOf(field);
  const all = code ?? shortFieldsBeside(field);
  const boxes = all.slice(all.indexOf(field));
  const sizes = boxes.map(({ maxLength }) => Math.max(maxLength, 1));
  const room = sizes.reduce((sum, size) => sum + size, 0);
  let rest = value.length > room ? value.replace(/[\s./-]/g, '') : value;
  if (code && rest.length > room) throw new Refusal(`The code has only ${room} boxes.`);
  // A date in another order has the right length too, but not the right groups.
  const groups = value.split(/[\s./-]+/).map(({ length }) => length);
  if (!code && (boxes.length < 2 || rest.length !== room || (groups.length > 1 && `${groups}` !== `${sizes}`)))
    return undefined;
  return boxes.map((box, index) => {
    const part = rest.slice(0, sizes[index]);
    rest = rest.slice(part.length);
    return { method: part || box.value ? 'type' : 'none', id: idOf(box), value: part };
  });
}

const segmentNames = [/year|年/i, /month|月/i, /day|日/i, /hour|时/i, /minute|分/i];

/** Spreads a date over a field that has a segment for each part of it. */
export function planSegments(group: Element, value: string): Plan[] | undefined {
  const segments = [...group.querySelectorAll('[role=spinbutton][contenteditable]')];
  if (segments.length < 2) return undefined;
  const [, ...numbers] = /^(?:(\d{4})-(\d\d)-(\d\d))?[ T]?(?:(\d\d):(\d\d))?$/.exec(value) ?? [];
  const parts = numbers.flatMap((number, index): Plan[] => {
    if (!number) return [];
    const segment = segments.find((each) =>
      segmentNames[index]?.test(each.getAttribute('data-type') ?? each.ariaLabel ?? ''),
    );
    const isHalfDay =
      index === 3 &&
      segments.some((each) => /period|meridiem|am\/pm/i.test(`${each.getAttribute('data-type')} ${each.ariaLabel}`));
    if (!segment || isHalfDay) throw new Refusal('Set the parts of this field one by one, by ref.');
    return [{ method: 'segment', id: idOf(segment), value: number }];
  });
  if (!parts.length) throw new Refusal('The field takes YYYY-MM-DD, then HH:MM if it has a time.');
  return parts;
}
