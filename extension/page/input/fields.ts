// How each kind of field gets a value, and which values it refuses.

import { askWidget } from '../bridge.ts';
import { elementOf, idOf, liveElement } from '../handles.ts';
import { codeEditorAround, isCodeEditor } from '../model/editors.ts';
import { entryOf, itemOf } from '../model/entry.ts';
import { isBehindModal } from '../model/modal.ts';
import { shownText } from '../model/region.ts';
import {
  controlRole,
  isChecked,
  isCombobox,
  isField,
  isRichText,
  isSecret,
  isTextBox,
  takesText,
} from '../model/roles.ts';
import { scan } from '../model/scan.ts';
import { valueIn } from '../model/state.ts';
import { boxOf, codeBoxesOf, isDrawn, shortFieldsBeside, takesSeveral, wrappersOf } from '../model/widget.ts';
import { Refusal } from '../protocol.ts';
import { requireEnabled } from '../targets/aim.ts';
import { planBoxes, planSegments, planTicks, planToggle } from './groups.ts';
import { optionsFor } from './options.ts';
import type { Plan, Wish } from './plan.ts';
import { rangeOfSlider } from './sliders.ts';
import { isoDay, spellingFor } from './spelling.ts';

const assignedTypes = /^(date|time|datetime-local|month|week|color|range)$/;
const formats: Record<string, string> = {
  date: 'YYYY-MM-DD',
  time: 'HH:MM',
  'datetime-local': 'YYYY-MM-DDTHH:MM',
  month: 'YYYY-MM',
  week: 'YYYY-Www',
  color: '#rrggbb',
  range: 'a number within its range and step',
  number: 'a number',
};
const htmlDocument = /^\s*<(p|div|h[1-6]|ul|ol|table|blockquote|pre|body|html)[\s>][\s\S]*<\/\w+>\s*$/i;
const pickerValue = /^(\d{4}-\d\d-\d\d)?[ T]?(\d\d:\d\d)?$/;

/** A label, or a wrapper around one field, stands for that field. */
export function fieldOf(element: Element): Element {
  const editor = codeEditorAround(element);
  if (editor) return editor;
  if (element instanceof HTMLLabelElement && element.control) return element.control;
  if (element.matches('input,select,textarea') || isChecked(element) !== undefined || takesText(element))
    return element;
  if (element.matches('[role=slider],[role=listbox]')) return element;
  const [only, ...others] = scan(element).filter(
    ({ kind, role, echo }) => kind === 'control' && isField(role) && !echo && role !== 'radio',
  );
  return (!others.length && only?.element) || element;
}

function requireFormat(input: HTMLInputElement, value: string): void {
  const probe = document.createElement('input');
  for (const name of ['type', 'min', 'max', 'step']) probe.setAttribute(name, input.getAttribute(name) ?? '');
  probe.value = value;
  if (probe.value.toLowerCase() !== value.toLowerCase())
    throw new Refusal(`The field takes ${formats[input.type]}. "${value.slice(0, 80)}" is not one, or is not clear.`);
}

export function requireWritable(element: Element): void {
  requireEnabled(element);
  const isLocked = isCodeEditor(element) ? askWidget(element, 'isReadOnly') : (element as HTMLInputElement).readOnly;
  if (isLocked) throw new Refusal('The field is read-only. If it has a picker, click it.', [itemOf(entryOf(element))]);
}

/** A field that is typed in, and that opens a calendar or a clock. */
export function hasPicker(element: Element): boolean {
  return (
    element.ariaHasPopup === 'dialog' ||
    element.matches('[data-date-format],[data-role$=picker],[data-provide$=picker],[data-toggle$=picker]') ||
    [element, ...wrappersOf(element).slice(0, 3)].some((part) =>
      /(?<![a-z])(date|time)(?![a-z])|picker|datetime/i.test(part.className),
    )
  );
}

/** Whether a control has a value only once an option is chosen. The options of any other are suggestions. */
export function opensList(element: Element, role: string): boolean {
  if (!takesText(element))
    return /^(combobox|listbox)$/.test(role) || element.matches('[aria-haspopup]:not([aria-haspopup=false])');
  if (element.ariaHasPopup === 'dialog') return false;
  if (element.matches(':read-only')) {
    const looksLikeOne =
      element.closest('[class*=select i],[class*=dropdown i]') && getComputedStyle(element).cursor === 'pointer';
    return role === 'combobox' || Boolean(looksLikeOne);
  }
  // Such a box draws its value, or its placeholder, beside the field.
  const box = role === 'combobox' ? boxOf(element) : element;
  return box !== element && (!isDrawn(element) || takesSeveral(element) || shownText(box) !== '');
}

/** The value for a date picker that is set through its own object, if the field has one. */
function datesForPicker(element: Element, value: string): string | undefined {
  if (!isTextBox(element) || askWidget(element, 'read') === undefined) return undefined;
  const dates = value.split(/\s*(?:,|\bto\b)\s*/);
  if (dates.every((date) => pickerValue.test(date))) return dates.join(', ').replaceAll('T', ' ');
  if (!element.readOnly) return undefined;
  throw new Refusal('The picker takes YYYY-MM-DD, then HH:MM if it has a time. A range is "FROM to UNTIL".');
}

/** The value that would put a field back as it is now, if there is one that may leave the page. */
export function restoringValue(id: number): string | undefined {
  const live = liveElement(id);
  const element = live && fieldOf(live);
  if (!element || isSecret(element) || controlRole(element) === 'radio' || isCombobox(element) || codeBoxesOf(element))
    return undefined;
  if (element instanceof HTMLInputElement && shortFieldsBeside(element).length) return undefined;
  if (isChecked(element) !== undefined) return String(isChecked(element));
  // An editor's formatting would be lost.
  return element.matches('input,select,textarea') ? valueIn(element) : undefined;
}

/** Whether plain text is, for the most part, what a formatted document says already. */
function wouldFlatten(editor: Element, value: string): boolean {
  const wordsOf = (text: string): string[] => text.match(/\p{Script=Han}|[\p{L}\p{N}]+/gu) ?? [];
  const [old, written] = [wordsOf(valueIn(editor)), new Set(wordsOf(value))];
  const isFormatted = editor.querySelector('h1,h2,h3,h4,ul,ol,table,a,img,b,strong,i,em,code') !== null;
  return isFormatted && old.length >= 10 && old.filter((word) => written.has(word)).length > old.length * 0.7;
}

function planText(element: Element, { value, replace, format }: Wish): Plan['method'] {
  if (replace) return 'passage';
  if (isCodeEditor(element)) return 'widget';
  if (isRichText(element)) {
    if (format ? format === 'html' : htmlDocument.test(value)) return 'html';
    if (format || !wouldFlatten(element, value)) return 'insert';
    throw new Refusal(
      'That would write the document back without its formatting. Change a passage with replace, give HTML, or pass format=text.',
    );
  }
  return element.closest('[role=combobox]') && !hasPicker(element) ? 'suggest' : 'type';
}

/**
 * Decides how to give a field a value, and refuses one that it cannot take. If the field is `later` in a call that has
 * yet to begin, what the fields before it may change is not held against it: its options, and whether it is switched off.
 */
export function planFill(id: number, wish: Wish, later = false): Plan {
  const element = fieldOf(elementOf(id));
  const value = spellingFor(element, wish);
  const role = controlRole(element);
  const plan = (method: Plan['method'], expected = value): Plan => ({ method, id: idOf(element), value: expected });
  const refuse = (why: string): Refusal => new Refusal(why, [itemOf(entryOf(element))]);
  const isText = takesText(element) || isCodeEditor(element);
  if (!later) requireEnabled(element);
  if (!later && isBehindModal(element)) throw new Refusal('The field is behind an open dialog. Close that first.');
  if (wish.replace && !isText) throw refuse('replace is for text fields and editors.');
  if (wish.format === 'html' && (!isRichText(element) || wish.replace))
    throw refuse('format=html is for the whole of a rich text editor.');
  if (isChecked(element) !== undefined || element.querySelector('[role=radio],[type=radio]'))
    return planToggle(element, value);
  const boxes = role ? [] : scan(element).flatMap((entry) => (entry.role === 'checkbox' ? entry.element : []));
  if (boxes.length > 1) return planTicks(element, boxes, value);
  if (element instanceof HTMLSelectElement) {
    const labels = later ? [value] : optionsFor(element, value).map(({ label }) => label);
    return plan('assign', labels.join(', '));
  }
  if (role === 'file') throw new Refusal('That is a file field. Use file_upload.');
  const dates = datesForPicker(element, value);
  if (dates !== undefined) return plan('widget', dates);
  if (opensList(element, role)) return plan('choose');
  if (!later) requireWritable(element);
  if (element instanceof HTMLInputElement && element.type in formats) requireFormat(element, value);
  if (element instanceof HTMLInputElement && assignedTypes.test(element.type)) return plan('assign');
  if (role === 'spinbutton' && isRichText(element)) return plan('segment');
  const parts = wish.replace ? undefined : (planBoxes(element, value) ?? planSegments(element, value));
  if (parts) return { ...plan('boxes'), parts };
  if (isText) return { ...plan(planText(element, wish)), otherwise: hasPicker(element) ? isoDay(wish) : undefined };
  if (role === 'slider' || role === 'spinbutton') {
    const { min, max } = rangeOfSlider(idOf(element));
    const number = Number.parseFloat(value);
    if (!(number >= min && number <= max)) throw refuse(`The field takes a number from ${min} to ${max}.`);
    return plan('slide', String(number));
  }
  // The double click that opens a cell must not press something in it.
  const isPlain = !role && !element.querySelector('a[href],button,[role=button]');
  if (isPlain && element.closest('td,[role=gridcell]')) return plan('cell');
  throw refuse('That element takes no value. Click it, or use keyboard_input.');
}

/** Sets a field whose picker belongs to the browser, which no input event can reach. */
export function assign(id: number, wish: Wish): void {
  const element = elementOf(id) as HTMLInputElement | HTMLSelectElement;
  const value = spellingFor(element, wish);
  element.focus();
  if (element instanceof HTMLSelectElement) {
    const chosen = optionsFor(element, value);
    element.selectedIndex = -1;
    for (const option of chosen) option.selected = true;
  } else {
    element.value = value;
  }
  element.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  element.dispatchEvent(new Event('change', { bubbles: true }));
}

/** Sets a code editor or a date picker through its own object. */
export function writeWidget(id: number, value: string): void {
  if (!askWidget(elementOf(id), 'write', value)) {
    throw new Refusal('The editor cannot be reached, and typing would indent the text, so nothing was changed.');
  }
}

/** The labels that an element's select has chosen, if it is, labels or wraps one; those are kept when another is added. */
export function nativeChoices(id: number): string[] | undefined {
  const field = fieldOf(elementOf(id));
  if (!(field instanceof HTMLSelectElement)) return undefined;
  return field.multiple ? [...field.selectedOptions].map(({ label }) => label) : [];
}
