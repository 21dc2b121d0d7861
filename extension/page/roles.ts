import { shared } from './protocol.ts';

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

/** A password field stays secret after its "show" button has made it a text field. */
export function isSecret(element: Element): boolean {
  if (!(element instanceof HTMLInputElement)) return false;
  const masked = getComputedStyle(element).getPropertyValue('-webkit-text-security') !== 'none';
  if (masked || element.type === 'password' || element.autocomplete.includes('password')) secrets.add(element);
  const hints = `${element.name} ${element.id} ${element.placeholder} ${element.ariaLabel}`;
  return secrets.has(element) || (element.type === 'text' && /passw(or)?d|密码/i.test(hints));
}

function nativeRole(element: Element): string {
  switch (element.localName) {
    case 'a':
    case 'area':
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
    default:
      return element.hasAttribute('contenteditable') && (element as HTMLElement).isContentEditable ? 'textbox' : '';
  }
}

/** The role of an element that declares itself a control, or ''. */
export function controlRole(element: Element): string {
  if (element instanceof HTMLSelectElement) return 'select';
  if (isSecret(element)) return 'password';
  const declared = element.getAttribute('role')?.split(' ')[0] ?? '';
  return fieldRoles.has(declared) || otherRoles.has(declared) ? declared : nativeRole(element);
}

export function isHeading(element: Element): boolean {
  return element instanceof HTMLHeadingElement || element.getAttribute('role') === 'heading';
}

export function isDisabled(element: Element): boolean {
  return element.matches(':disabled') || element.closest('[aria-disabled=true]') !== null;
}

/** Whether a checkbox, radio button or switch is on. Undefined for anything else. */
export function isChecked(element: Element): boolean | undefined {
  if (element instanceof HTMLInputElement && /^(checkbox|radio)$/.test(element.type)) return element.checked;
  return element.ariaChecked === null ? undefined : element.ariaChecked === 'true';
}

/** Elements that the page's scripts listen to. Only the page's own world can tell; see tools/engine/handlers.ts. */
const handled = shared('handled', () => {
  const elements = new WeakSet<EventTarget>();
  addEventListener('outrigger-handler', (event) => elements.add(event.composedPath()[0] ?? window), true);
  return elements;
});

/** Whether an element with no role shows some sign of taking clicks. */
export function hasHandler(element: Element): boolean {
  if (handled.has(element)) return true;
  return (
    element.hasAttributes() &&
    element.matches('[onclick],[onmousedown],[onpointerdown],[tabindex="0"],[draggable=true]')
  );
}
