import { perTask } from '../per-task.ts';
import { shared } from '../protocol.ts';
import { isCodeEditor } from './editors.ts';

// Looking up a global is slow in a page.
const { HTMLHeadingElement, HTMLInputElement, HTMLSelectElement } = globalThis;

const fieldRoles = new Set(
  'textbox searchbox password combobox select listbox checkbox radio switch slider spinbutton file date time datetime-local month week color menuitemcheckbox menuitemradio'.split(
    ' ',
  ),
);
const otherRoles = new Set(['link', 'button', 'tab', 'menuitem', 'treeitem', 'option']);

const inputRoles: Record<string, string> = {
  button: 'button',
  submit: 'button',
  reset: 'button',
  image: 'button',
  range: 'slider',
  number: 'spinbutton',
  search: 'searchbox',
};

/** Whether a control of this role takes a value. */
export function isField(role: string): boolean {
  return fieldRoles.has(role);
}

const secrets = shared('secrets', () => new WeakSet<Element>());

const passwords = shared('passwords', () => new Set<string>());
const passwordFields = perTask(() => [...document.querySelectorAll<HTMLInputElement>('input[type=password]')]);

/** Treats a field as a password field from now on. */
export function keepSecret(field: HTMLInputElement): void {
  secrets.add(field);
}

/** A password field stays secret after its "show" button has made it a text field. */
export function isSecret(element: Element): boolean {
  if (!(element instanceof HTMLInputElement)) return false;
  const masked = getComputedStyle(element).getPropertyValue('-webkit-text-security') !== 'none';
  // Dropdowns claim to be a new password, to keep the browser's suggestions away.
  const isDeclared = element.autocomplete.includes('password') && element.role !== 'combobox';
  if (masked || element.type === 'password' || isDeclared) secrets.add(element);
  const hints = `${element.name} ${element.id} ${element.placeholder} ${element.ariaLabel}`;
  const isDeclaredSecret = secrets.has(element) || (element.type === 'text' && /passw(or)?d|密码/i.test(hints));
  if (isDeclaredSecret && element.value.length > 3) passwords.add(element.value);
  if (isDeclaredSecret || !isTextBox(element) || element.value.length <= 3) return isDeclaredSecret;
  // Some "show" buttons put another field in its place. A user name that merely equals it stands beside it.
  const holders = passwordFields().filter(({ value }) => value === element.value);
  const standsIn =
    (holders.length > 0 || passwords.has(element.value)) && !holders.some((holder) => holder.checkVisibility());
  if (standsIn) secrets.add(element);
  return standsIn;
}

function nativeRole(element: Element): string {
  switch (element.localName) {
    case 'a':
    case 'area':
      // In an editor, a click on a link only places the caret.
      if (isRichText(element)) return '';
      return element.hasAttribute('href') || element.hasAttribute('xlink:href') ? 'link' : '';
    case 'button':
    case 'summary':
      return 'button';
    case 'textarea':
      return 'textbox';
    case 'input': {
      const { type } = element as HTMLInputElement;
      return inputRoles[type] ?? (fieldRoles.has(type) ? type : 'textbox');
    }
    case 'body':
      return isRichText(element) ? 'textbox' : '';
    default:
      return element.hasAttribute('contenteditable') && isRichText(element) ? 'textbox' : '';
  }
}

/** Older libraries give the unseen text box that takes a dropdown's keys the role of a button. */
export function isCombobox(element: Element): boolean {
  const { role } = element;
  return role === 'combobox' || (role === 'button' && element.ariaHasPopup === 'true' && isTextBox(element));
}

/** The role of an element that declares itself a control, or ''. */
export function controlRole(element: Element): string {
  if (element instanceof HTMLSelectElement) return 'select';
  if (isSecret(element)) return 'password';
  if (isCodeEditor(element)) return 'textbox';
  const declared = element.getAttribute('role')?.split(' ')[0] ?? '';
  if (declared === 'button' && isCombobox(element)) return 'combobox';
  return fieldRoles.has(declared) || otherRoles.has(declared) ? declared : nativeRole(element);
}

export function isHeading(element: Element): boolean {
  return element instanceof HTMLHeadingElement || element.getAttribute('role') === 'heading';
}

export function isDisabled(element: Element): boolean {
  return element.matches(':disabled') || element.closest('[aria-disabled=true]') !== null;
}

export function isNativeToggle(element: Element | null): element is HTMLInputElement {
  return element instanceof HTMLInputElement && (element.type === 'checkbox' || element.type === 'radio');
}

/** What `checked` and `aria-checked` said when they last agreed. */
const agreed = shared('agreed', () => new WeakMap<Element, boolean>());

/** Whether a checkbox, radio button or switch is on. Undefined for anything else. */
export function isChecked(element: Element): boolean | undefined {
  const declared = element.ariaChecked === null ? undefined : element.ariaChecked === 'true';
  if (!isNativeToggle(element)) return declared;
  const { checked } = element;
  if (declared === undefined) return checked;
  if (declared === checked) {
    agreed.set(element, checked);
    return checked;
  }
  // A widget may keep only one of the two up to date, and that is the one that has moved.
  return agreed.has(element) ? !agreed.get(element) : declared;
}

export function isTextBox(element: Element | null): element is HTMLInputElement | HTMLTextAreaElement {
  if (element instanceof HTMLTextAreaElement) return true;
  return element instanceof HTMLInputElement && /^(text|search|url|tel|email|password|number)$/.test(element.type);
}

export function isRichText(element: Element | null): element is HTMLElement {
  return element instanceof HTMLElement && element.isContentEditable;
}

export function takesText(element: Element | null): boolean {
  return isTextBox(element) || isRichText(element);
}
