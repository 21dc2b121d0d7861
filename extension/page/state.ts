import { oneLine, shorten } from './names.ts';
import { isChecked, isDisabled, isField, isSecret } from './roles.ts';

const listedOptions = 8;

/** What a field holds, as a person would read it. It may be a password, so it must not leave the page as it is. */
export function valueIn(element: Element): string {
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map(({ label }) => label).join(', ');
  if (element instanceof HTMLInputElement && element.files)
    return [...element.files].map(({ name }) => name).join(', ');
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) return element.value;
  // biome-ignore lint/performance/useDomNodeTextContent: an editor's line breaks are drawn, not written
  return element.ariaValueText ?? element.ariaValueNow ?? (element as HTMLElement).innerText ?? '';
}

function optionsOf({ options }: HTMLSelectElement): string {
  const offered = [...options].filter((option) => !option.hidden);
  if (offered.length > listedOptions) return `${offered.length} options`;
  return offered.map(({ label }) => shorten(oneLine(label), 30)).join('|');
}

/** A control's value and flags, such as `= "Ada" (invalid)`. */
export function stateOf(element: Element, role: string): string {
  // Most of a large page's controls are links, and few links have a state.
  if (role === 'link' && !element.matches('[aria-selected],[aria-expanded],[aria-disabled]')) return '';
  const checked = isChecked(element);
  const value = isField(role) && checked === undefined && role !== 'listbox' ? oneLine(valueIn(element)) : '';
  const secret = isSecret(element);
  const flags = [
    secret && value && 'filled',
    checked && 'checked',
    element instanceof HTMLSelectElement && optionsOf(element),
    (element.ariaSelected === 'true' || element.ariaPressed === 'true') && 'selected',
    (element.ariaExpanded === 'true' || element.matches('details[open] > summary')) && 'expanded',
    isDisabled(element) && 'disabled',
    (element as HTMLInputElement).readOnly && 'read-only',
    (element.ariaInvalid === 'true' || element.matches(':user-invalid')) &&
      `invalid: ${shorten((element as HTMLInputElement).validationMessage || 'see the page', 100)}`,
  ].filter(Boolean);
  const parts = [
    value && !secret && `= ${JSON.stringify(shorten(value, 80))}`,
    flags.length && `(${flags.join(', ')})`,
  ];
  return parts.filter(Boolean).join(' ');
}
