import { requireEnabled } from './aim.ts';
import { elementOf, idOf, liveElement } from './handles.ts';
import { holdsPhrase, nameOf, oneLine } from './names.ts';
import { type Item, Refusal } from './protocol.ts';
import { controlRole, isChecked, isSecret } from './roles.ts';
import { entryOf, itemOf, scan } from './scan.ts';
import { valueIn } from './state.ts';
import { focusedElement, lineage } from './tree.ts';
import { expectKeys } from './witness.ts';

/** How a field gets a value: by typing, by a click, by assignment, or from a list that opens. */
export interface Plan {
  method: 'type' | 'click' | 'assign' | 'choose' | 'none';
  id: number;
  /** What the field must read back as. */
  value: string;
}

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
const maxListedOptions = 30;

const fold = (text: string): string => oneLine(text).toLowerCase();

function isTextBox(element: Element | null): element is HTMLInputElement | HTMLTextAreaElement {
  if (element instanceof HTMLTextAreaElement) return true;
  return element instanceof HTMLInputElement && /^(text|search|url|tel|email|password|number)$/.test(element.type);
}

function takesText(element: Element | null): boolean {
  return isTextBox(element) || (element instanceof HTMLElement && element.isContentEditable);
}

/** A label, or a wrapper around one field, stands for that field. */
function fieldOf(element: Element): Element {
  if (element instanceof HTMLLabelElement && element.control) return element.control;
  if (element.matches('input,select,textarea') || isChecked(element) !== undefined || takesText(element))
    return element;
  const inner = scan(element).filter(
    (entry) => entry.kind === 'control' && (takesText(entry.element) || entry.role === 'select'),
  );
  return (inner.length === 1 && inner[0]?.element) || element;
}

/** The one choice that a value names: by its label, its value, or else whole words of its label. */
export function pick<T extends Element>(
  choices: T[],
  value: string,
  labelOf: (choice: T) => string,
  exactly = false,
): T {
  const wanted = fold(value);
  const tests = [
    (choice: T) => fold(labelOf(choice)) === wanted,
    (choice: T) => choice.getAttribute('value') === value,
    (choice: T) => !exactly && holdsPhrase(fold(labelOf(choice)), wanted),
  ];
  const found = tests.map((test) => choices.filter(test)).find((matches) => matches.length) ?? [];
  const [first] = found;
  if (first && new Set(found.map(labelOf)).size === 1) return first;
  const listed = (first ? found : choices).slice(0, maxListedOptions);
  throw new Refusal(
    first ? 'Several options match:' : `No option matches. There are ${choices.length}:`,
    listed.map(
      (choice): Item => ({ kind: 'text', id: 0, role: 'option', name: oneLine(labelOf(choice)).slice(0, 80) }),
    ),
  );
}

function optionsFor(select: HTMLSelectElement, value: string): HTMLOptionElement[] {
  const offered = [...select.options].filter((option) => !option.hidden);
  const isList = select.multiple && !offered.some(({ label }) => fold(label) === fold(value));
  const names = isList ? value.split(',').filter((name) => name.trim()) : [value];
  const options = names.map((name) => pick(offered, name.trim(), ({ label }) => label));
  if (options.some((option) => option.matches(':disabled'))) throw new Refusal('That option is disabled.');
  return offered.filter((option) => options.includes(option));
}

function radiosBeside(element: Element): Element[] {
  if (!(element instanceof HTMLInputElement)) {
    return [...(element.closest('[role=radiogroup]') ?? element).querySelectorAll('[role=radio],[type=radio]')];
  }
  const all = (element.getRootNode() as Document).querySelectorAll<HTMLInputElement>('input[type=radio]');
  return [...all].filter(({ name, form }) => name === element.name && form === element.form);
}

function planToggle(element: Element, value: string): Plan {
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
  if (!isFlag) throw new Refusal('A checkbox takes true or false.');
  if (isRadio && !on && isChecked(element)) throw new Refusal('A radio button is cleared by choosing another one.');
  return plan(element, on);
}

function requireFormat(input: HTMLInputElement, value: string): void {
  const probe = document.createElement('input');
  for (const name of ['type', 'min', 'max', 'step']) probe.setAttribute(name, input.getAttribute(name) ?? '');
  probe.value = value;
  if (probe.value.toLowerCase() === value.toLowerCase()) return;
  throw new Refusal(`The field takes ${formats[input.type]}.`);
}

function requireWritable(element: Element): void {
  requireEnabled(element);
  if ((element as HTMLInputElement).readOnly) throw new Refusal('The field is read-only.', [itemOf(entryOf(element))]);
}

/** The value that would put a field back as it is now, if there is one that may leave the page. */
export function restoringValue(id: number): string | undefined {
  const element = fieldOf(elementOf(id));
  if (isSecret(element) || controlRole(element) === 'radio') return undefined;
  if (isChecked(element) !== undefined) return String(isChecked(element));
  // An editor's formatting would be lost.
  return element.matches('input,select,textarea') ? valueIn(element) : undefined;
}

/** Decides how to give a field a value, and refuses one that it cannot take. */
export function planFill(id: number, value: string): Plan {
  const element = fieldOf(elementOf(id));
  const plan = { id: idOf(element), value };
  const role = controlRole(element);
  requireEnabled(element);
  if (isChecked(element) !== undefined || element.querySelector('[role=radio],[type=radio]'))
    return planToggle(element, value);
  if (element instanceof HTMLSelectElement) {
    const labels = optionsFor(element, value).map(({ label }) => label);
    return { ...plan, method: 'assign', value: labels.join(', ') };
  }
  if (role === 'file') throw new Refusal('That is a file field. Use file_upload.');
  if (/^(combobox|listbox)$/.test(role) && !element.matches(':read-write')) return { ...plan, method: 'choose' };
  requireWritable(element);
  if (element instanceof HTMLInputElement && element.type in formats) requireFormat(element, value);
  if (element instanceof HTMLInputElement && assignedTypes.test(element.type)) return { ...plan, method: 'assign' };
  if (takesText(element)) return { ...plan, method: 'type' };
  throw new Refusal('That element takes no value. Click it, or use keyboard_input.', [itemOf(entryOf(element))]);
}

function announce(element: Element): void {
  element.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  element.dispatchEvent(new Event('change', { bubbles: true }));
}

/** Sets a field whose picker belongs to the browser, which no input event can reach. */
export function assign(id: number, value: string): void {
  const element = elementOf(id) as HTMLInputElement | HTMLSelectElement;
  element.focus();
  if (element instanceof HTMLSelectElement) {
    const chosen = optionsFor(element, value);
    element.selectedIndex = -1;
    for (const option of chosen) option.selected = true;
  } else {
    element.value = value;
  }
  announce(element);
}

function selectContent(element: HTMLElement, selection: 'all' | 'end'): void {
  if (isTextBox(element)) element.select();
  else if (element.isContentEditable) getSelection()?.selectAllChildren(element);
  // setSelectionRange throws for email and number fields.
  if (selection === 'end' && takesText(element)) getSelection()?.modify('move', 'forward', 'character');
  // Editors keep a selection of their own, and the browser would tell them too late.
  if (element.isContentEditable) document.dispatchEvent(new Event('selectionchange'));
}

/** Gives an element the focus, with its content selected or the caret at its end, and listens for keys. */
export function focus(id: number, selection: 'all' | 'end'): void {
  const element = fieldOf(elementOf(id)) as HTMLElement;
  if (selection === 'all') requireWritable(element);
  else requireEnabled(element);
  const hasFocus = (): boolean => {
    const focused = focusedElement();
    return (
      lineage(focused).includes(element) ||
      (element.isContentEditable && takesText(focused) && lineage(element).includes(focused as Element))
    );
  };
  const hadFocus = hasFocus();
  (lineage(element).findLast((outer) => (outer as HTMLElement).isContentEditable) as HTMLElement | undefined)?.focus();
  element.focus();
  if (!hasFocus())
    throw new Refusal('The element does not take the focus: it is hidden, behind a dialog or not a field.');
  if (selection === 'all' || !hadFocus) selectContent(element, selection);
  expectKeys();
}

export function focusTakesText(): boolean {
  return takesText(focusedElement());
}

/** If the focus is in the search box of an open list, readies it for typing over. */
export function selectSearchText(): boolean {
  const element = focusedElement();
  if (!isTextBox(element) || element.readOnly) return false;
  element.select();
  expectKeys();
  return true;
}

/** Tells the page that a field is done while it keeps the focus, so that its suggestions stay open. */
export function commit(id: number): void {
  const element = liveElement(id) ?? null;
  // Chrome misplaces the caret after it replaces a selection with several lines.
  if ((element as HTMLElement | null)?.isContentEditable) selectContent(element as HTMLElement, 'end');
  if (!isTextBox(element) || focusedElement() !== element) return;
  const { value } = element;
  element.dispatchEvent(new Event('change', { bubbles: true }));
  // The browser's own event follows on leaving the field, and would make the page act twice.
  const swallowRepeat = (event: Event): void => {
    if (event.target === element && element.value === value) event.stopImmediatePropagation();
  };
  element.getRootNode().addEventListener('change', swallowRepeat, { capture: true, once: true });
}

/** Whether a field holds a value, allowing for the spacing, case and marks that input masks add. */
export function holds(id: number, value: string): 'exactly' | 'reformatted' | 'no' | 'gone' {
  const element = liveElement(id);
  if (!element) return 'gone';
  const actual = String(isChecked(element) ?? valueIn(element));
  if (oneLine(actual) === oneLine(value)) return 'exactly';
  // Without its sign or decimal point, a number is another number.
  const bare = (text: string): string => text.toLowerCase().replace(/^(-)|(\.)(?=\d)|[\s\p{P}]/gu, '$1$2');
  return bare(value) && bare(actual) === bare(value) ? 'reformatted' : 'no';
}

/** Whether an element is, labels or wraps a select. */
export function isNativeList(id: number): boolean {
  return fieldOf(elementOf(id)) instanceof HTMLSelectElement;
}
