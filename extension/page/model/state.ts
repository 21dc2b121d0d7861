import { editorOf, isCodeEditor } from './editors.ts';
import { isIcon } from './icons.ts';
import { textIn } from './names.ts';
import { isChecked, isCombobox, isDisabled, isField, isRichText, isSecret } from './roles.ts';
import { oneLine, shorten, withoutInvisibles } from './text.ts';
import { childrenOf } from './tree.ts';
import { legibility, sightOf } from './visibility.ts';
import { boxOf, codeBoxesOf, takesSeveral } from './widget.ts';
import { drawnText } from './words.ts';

const listedOptions = 8;
const shownValue = 80;
const markedClass =
  /(?:^|\s)(?!\S*(?:not|un|non)-)(?:on|is-on|(?:[\w-]+[-_])?(?:selected|checked|active|current))(?:\s|$)/;

/** The texts that a dropdown's box shows: its choice, or a tag for each. An open list and a placeholder are no part of it. */
export function shownChoices(control: Element): string[] {
  const legible = legibility();
  const box = boxOf(control);
  const textsIn = (element: Element): string[] => {
    const style = getComputedStyle(element);
    if (element !== box && sightOf(element, style) !== 'shown') return [];
    if (element !== box && element.matches('[role=listbox],[role=menu],[role=option],[aria-live],legend,.menu'))
      return [];
    // Element Plus draws the choice in its placeholder, and marks the real one as transparent.
    if (element.matches('[class*=placeholder i]:not([class*=selected]),.is-transparent,.default.text')) return [];
    const nodes = childrenOf(element).filter((node) => !(node instanceof Text && isIcon(node.data, style)));
    const hasOwnText = nodes.some((node) => node instanceof Text && node.data.trim());
    if (hasOwnText && !element.querySelector('div,ul')) return legible(element, style) ? [textIn(element, false)] : [];
    return nodes.flatMap((node) =>
      node instanceof Element ? textsIn(node) : oneLine(node.nodeType === 3 ? (node as Text).data : ''),
    );
  };
  return textsIn(box)
    .map((text) => text.replace(/^[×✕]\s*|\s*[×✕▾▼]$/g, ''))
    .filter(Boolean);
}

/** What a field holds, as a person would read it. It may be a password, so it must not leave the page as it is. */
export function valueIn(element: Element): string {
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map(({ label }) => label).join(', ');
  if (element instanceof HTMLInputElement && element.files)
    return [...element.files].map(({ name }) => name).join(', ');
  const typed =
    element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement ? element.value : undefined;
  if (isCombobox(element) && !isRichText(element)) {
    const choices = shownChoices(element).join(', ');
    // Quasar repeats the choices in its field, for screen readers.
    return [choices, typed !== choices && typed].filter(Boolean).join(', ');
  }
  if (typed !== undefined) return typed;
  if (isRichText(element) && element.role !== 'spinbutton') {
    const { text } = drawnText(element);
    return getComputedStyle(element).whiteSpace === 'normal'
      ? text
          .replace(/ *\n */g, '\n')
          .replace(/ +/g, ' ')
          .trim()
      : text;
  }
  const drawn = (isCodeEditor(element) && element.querySelector('.view-lines,.cm-content,.ace_content')) || element;
  const declared = editorOf(element, false)?.text ?? element.ariaValueText ?? element.ariaValueNow;
  // biome-ignore lint/performance/useDomNodeTextContent: an editor's line breaks are drawn, not written
  return declared ?? (drawn as HTMLElement).innerText?.trimEnd() ?? '';
}

/** The whole value of a control, or '' if it takes none. */
export function heldBy(element: Element, role: string): string {
  if (!isField(role) || isChecked(element) !== undefined || role === 'listbox') return '';
  const boxes = codeBoxesOf(element);
  return boxes?.[0] === element ? boxes.map(({ value }) => value).join('') : valueIn(element);
}

function optionsOf({ options }: HTMLSelectElement): string {
  const offered = [...options].filter((option) => !option.hidden);
  if (offered.length > listedOptions) return `${offered.length} options`;
  return offered.map(({ label }) => shorten(oneLine(label), 30)).join('|');
}

/** Whether an element is marked as chosen, by ARIA or, where that is silent, by a class. */
function isSelected(element: Element): boolean {
  const declared = element.ariaSelected ?? element.ariaPressed ?? element.ariaChecked ?? element.ariaCurrent;
  return declared === null ? markedClass.test(element.getAttribute('class') ?? '') : declared !== 'false';
}

/** What sort of field it is, where its role does not say. */
function sortOf(element: Element, role: string, value: string): string | false {
  if (isCodeEditor(element)) return editorOf(element, false) ? `code, ${value.split('\n').length} lines` : 'code';
  if (isRichText(element) && role === 'textbox' && element.firstElementChild) return 'rich text';
  if (/^(combobox|listbox)$/.test(role) ? takesSeveral(element) : (element as HTMLSelectElement).multiple)
    return 'multiple';
  if (role === 'slider') {
    const { min, max } = element as HTMLInputElement;
    return `${Number(element.ariaValueMin ?? (min || 0))} to ${Number(element.ariaValueMax ?? (max || 100))}`;
  }
  const boxes = codeBoxesOf(element);
  return boxes?.[0] === element && `${boxes.length} boxes`;
}

/** A control's value and flags, such as `= "Ada" (invalid)`. Of a long value, it shows `length` characters from `from` on. */
export function stateOf(
  element: Element,
  role: string,
  value = heldBy(element, role),
  { from = 0, length = shownValue } = {},
): string {
  // Most of a large page's controls are links, and few links have a state.
  if (
    role === 'link' &&
    !element.matches('[aria-selected],[aria-expanded],[aria-disabled],[aria-current],.selected,.checked,.active')
  )
    return '';
  if (role === 'canvas') return `(${element.clientWidth} by ${element.clientHeight})`;
  const box = /^(menuitem|option)$/.test(role) && element.querySelector('[type=checkbox],[type=radio]');
  const checked = isChecked(box || element);
  const secret = isSecret(element);
  const isPartly = element.ariaChecked === 'mixed' || (element as HTMLInputElement).indeterminate;
  const sorted =
    role === 'clickable' || role === 'button' ? element.closest('[aria-sort$=scending]')?.ariaSort : undefined;
  const flags = [
    secret && value && 'filled',
    isPartly ? 'partly checked' : checked && 'checked',
    isField(role) && sortOf(element, role, value),
    !secret && (value.length > length || from > 0) && !isCodeEditor(element) && `${value.length} characters`,
    element instanceof HTMLSelectElement && optionsOf(element),
    !isField(role) && checked === undefined && isSelected(element) && 'selected',
    (element.ariaExpanded === 'true' || element.matches('details[open] > summary')) && 'expanded',
    sorted && `sorted ${sorted === 'ascending' ? 'up' : 'down'}`,
    isDisabled(element) && 'disabled',
    (element as HTMLInputElement).readOnly &&
      role !== 'combobox' &&
      (element.matches('.flatpickr-input,.flatpickr-input+input') ? 'date picker' : 'read-only'),
    (element.ariaInvalid === 'true' || element.matches(':user-invalid')) &&
      `invalid: ${shorten((element as HTMLInputElement).validationMessage || 'see the page', 100)}`,
  ].filter(Boolean);
  const shown = `${from ? '…' : ''}${shorten(withoutInvisibles(value.slice(from, from + 2 * length)), length)}`;
  const parts = [value && !secret && `= ${JSON.stringify(shown)}`, flags.length && `(${flags.join(', ')})`];
  return parts.filter(Boolean).join(' ');
}
