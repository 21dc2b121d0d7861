// What an input is aimed at: the control that the page model lists there, or a field that is drawn there.
import { askWidget } from '../bridge.ts';
import { hasPicker } from '../input/fields.ts';
import { codeEditorAround } from '../model/editors.ts';
import type { Entry } from '../model/entry.ts';
import { lastSeenBy } from '../model/model.ts';
import { controlRole, isField, isTextBox } from '../model/roles.ts';
import { isWithin, lineage } from '../model/tree.ts';
import { boxOf, codeBoxesOf, listsOf, pictureOf, wrappersOf } from '../model/widget.ts';
import { viewer } from './link.ts';
import { shownSince } from './sight.ts';

/** How many levels above a field its picture, or a button that serves it, may branch off. */
const reach = 3;
const popups = '[role=listbox],[class*=picker i],[class*=calendar i]';

const entries = (): Entry[] => lastSeenBy(viewer)?.entries ?? [];
const fields = (): Entry[] =>
  entries().filter(({ kind, role, echo, concealed }) => kind === 'control' && isField(role) && !echo && !concealed);

/** The innermost listed control around an element. */
export function controlAround(target: Element): Entry | undefined {
  const listed = new Map(entries().flatMap((entry) => (entry.kind === 'control' ? [[entry.element, entry]] : [])));
  return lineage(target)
    .map((outer) => listed.get(outer))
    .find((entry) => entry && !entry.echo && entry.role !== 'handle');
}

/** The heading or the text that an element is a part of. */
export function wordsAround(target: Element): Entry | undefined {
  const hasWords = [...target.childNodes].some((node) => node instanceof Text && node.data.trim());
  return hasWords
    ? entries().findLast(({ kind, element }) => kind !== 'control' && isWithin(element, target))
    : undefined;
}

/** The field that has the keys when an element has the focus. */
export function fieldWithFocus(focused: Element): Element | undefined {
  const field = codeEditorAround(focused) ?? codeBoxesOf(focused)?.[0] ?? focused;
  if (!isField(controlRole(field))) return undefined;
  // The text box inside a dropdown is listed as that dropdown.
  const listed = controlAround(field);
  return listed && isField(listed.role) ? listed.element : field;
}

/** The field that a click on an element is a click on. */
export function fieldUnder(target: Element): Element | undefined {
  const control = controlAround(target);
  if (control && isField(control.role)) return fieldWithFocus(control.element);
  const path = lineage(target);
  const isDeclared = control && control.role !== 'clickable';
  const label = path.find((outer) => outer instanceof HTMLLabelElement);
  if (label?.control && !(isDeclared && isWithin(label, control.element))) return fieldWithFocus(label.control);
  if (control && /^(option|menuitem|link)$/.test(control.role)) return undefined;
  const near = path.slice(0, 6).findLast((outer) => !outer.matches('body,html,form'));
  return fields().find(({ element, role }) => {
    if (!near || !isWithin(near, element)) return false;
    if (role === 'combobox') return path.includes(boxOf(element));
    if (isDeclared) return false;
    if (role === 'slider') return path.some((outer) => wrappersOf(element).slice(0, 2).includes(outer));
    return /checkbox|radio|switch/.test(role) && path.includes(pictureOf(element) as Element);
  })?.element;
}

/** The field that a control stands next to, and may set: a calendar's icon, or a stepper's plus. */
export function fieldBeside(control: Element): Element | undefined {
  const path = lineage(control).slice(1, reach + 2);
  const near = path.findLast((outer) => !outer.matches('body,html,form'));
  return fields().find(
    ({ element }) =>
      near?.contains(element) &&
      isTextBox(element) &&
      (!element.readOnly || askWidget(element, 'read') !== undefined) &&
      wrappersOf(element)
        .slice(0, reach)
        .some((outer) => path.includes(outer)),
  )?.element;
}

/** Whether a field gets its value from a list or a calendar. */
export function isChooser(field: Element): boolean {
  return /^(combobox|listbox|select)$/.test(controlRole(field)) || (isTextBox(field) && hasPicker(field));
}

/** Whether an element is in a layer that a field has opened since some time. */
export function isInPopup(target: Element, field: Element, since: number): boolean {
  if (listsOf(field).some((list) => isWithin(list, target))) return true;
  const layer = lineage(target).findLast(
    (outer) => /absolute|fixed/.test(getComputedStyle(outer).position) && !isWithin(outer, field),
  );
  if (!layer) return false;
  const inside = entries().filter(({ element, concealed }) => !concealed && isWithin(layer, element));
  // A layer that has been open before is not new, but is known by its markup.
  const isMarked = lineage(target).some((outer) => isWithin(layer, outer) && outer.matches(popups));
  return (
    (isMarked ||
      controlAround(target)?.role === 'option' ||
      inside.every(({ element }) => shownSince(element) > since)) &&
    !inside.some(({ element }) => element.matches('form [type=submit]'))
  );
}
