// Libraries draw a control as many elements around one field. This finds what a person takes for the control.
import { labelsOf } from './labels.ts';
import { isCombobox } from './roles.ts';
import { isSmall, isWithin, lineage } from './tree.ts';
import { sightInPage } from './visibility.ts';

const fields = 'input,select,textarea,[role=combobox],[role=slider],[role=switch],[contenteditable=true]';
/** A link that leads nowhere and takes no focus, with which a dropdown draws its box. */
export const facade = 'a[tabindex="-1"][href^="javascript:"]';
const maxWrappers = 7;
const maxParts = 400;
const minBoxes = 3;

const hasSize = (element: Element): boolean => {
  const { width, height } = element.getBoundingClientRect();
  return width > 4 && height > 4;
};

export function isDrawn(element: Element): boolean {
  return element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) && hasSize(element);
}

/** The ancestors that hold no other field that a person could use, innermost first. */
export function wrappersOf(field: Element): Element[] {
  const isRival = (other: Element): boolean =>
    !isWithin(field, other) &&
    !isWithin(other, field) &&
    other.ariaHidden !== 'true' &&
    other.checkVisibility({ visibilityProperty: true });
  const wrappers: Element[] = [];
  for (let outer = field.parentElement; outer && wrappers.length < maxWrappers; outer = outer.parentElement) {
    if (outer.matches('body,form,tr,[role=row],li:has(+ li),li + li,dialog,[role=dialog]')) break;
    // An editor has many parts of its own.
    const parts = maxParts + field.getElementsByTagName('*').length;
    if (!isSmall(outer, parts) || [...outer.querySelectorAll(fields)].some(isRival)) break;
    wrappers.push(outer);
  }
  return wrappers;
}

/** The label beside a field that it is not tied to: it has no field, or the hidden one that this one stands in for. */
export function captionOf(field: Element): HTMLLabelElement | undefined {
  const host = field === document.body ? frameElement : field;
  const isCaption = (label: HTMLLabelElement): boolean =>
    isDrawn(label) &&
    !host?.contains(label) &&
    !(label.control && label.control.ariaHidden !== 'true' && isDrawn(label.control));
  // A library puts its widget just after the field that it hides.
  for (let outer = host, depth = 0; outer && depth <= maxWrappers; outer = outer.parentElement, depth++) {
    const before = outer.previousElementSibling;
    const caption = before?.matches('textarea,select,input') && labelsOf(before).find(isCaption);
    if (caption) return caption;
  }
  for (const outer of host ? wrappersOf(host) : []) {
    const caption = [...outer.querySelectorAll('label')].find(isCaption);
    if (caption) return caption;
  }
  return undefined;
}

function drawsBox(element: Element): boolean {
  const { borderBottomWidth, borderBottomColor, boxShadow, cursor } = getComputedStyle(element);
  const hasBorder = borderBottomWidth !== '0px' && !borderBottomColor.endsWith(', 0)');
  return hasSize(element) && (hasBorder || boxShadow !== 'none' || (cursor === 'pointer' && element.matches(fields)));
}

/** The box that shows a dropdown's value, which is often beside its field and not in it. */
export function boxOf(field: Element): Element {
  if (!field.matches('input') || (isDrawn(field) && drawsBox(field) && getComputedStyle(field).cursor !== 'pointer'))
    return field;
  const labels = labelsOf(field);
  const wrappers = wrappersOf(field)
    .slice(0, 5)
    .filter(
      (outer) => ![...outer.querySelectorAll('label')].some(isDrawn) && !labels.includes(outer as HTMLLabelElement),
    );
  return wrappers.find(drawsBox) ?? wrappers.find(hasSize) ?? field;
}

/** The lists that a dropdown says are its own. */
export function listsOf(control: Element): Element[] {
  const root = control.getRootNode() as Document | ShadowRoot;
  const owners = [control, control.parentElement?.closest('[role=combobox]')];
  const ids = owners.flatMap((owner) =>
    `${owner?.getAttribute('aria-controls') ?? ''} ${owner?.getAttribute('aria-owns') ?? ''}`.split(' '),
  );
  return [...new Set(ids)].flatMap((id) => (id && root.getElementById(id)) || []);
}

/** Whether a dropdown's markup says that it takes several choices. */
export function takesSeveral(control: Element): boolean {
  const box = boxOf(control);
  const parts = [
    control,
    ...lineage(box).slice(0, 2),
    ...box.children,
    ...listsOf(control).flatMap((list) => lineage(list).slice(0, 4)),
  ];
  return parts.some((part) =>
    part.matches(
      '[multiple],[aria-multiselectable=true],:not(body,html):is([class*=multiple i],[class*=is-multi i],.multi,[class*=multiValue])',
    ),
  );
}

/** A combobox that is nothing but a box around a text field is listed as that field. */
export function onlyWrapsField(combobox: Element): boolean {
  const field = combobox.querySelector('input,textarea');
  return (
    field !== null &&
    isDrawn(field) &&
    !field.closest('.menu,[role=listbox]') &&
    !takesSeveral(combobox) &&
    !combobox.matches(':has(.menu),:has(.text)')
  );
}

/** Whether a library has drawn a dropdown of its own beside a hidden select. */
export function isReplaced(field: Element): boolean {
  return (
    field.localName === 'select' && Boolean(field.nextElementSibling?.matches('[role=combobox],:has([role=combobox])'))
  );
}

/** The picture of a checkbox or a switch: a part near it with a pointer cursor, or what the transparent field lies over. */
export function pictureOf(field: Element): Element | undefined {
  const isOperable = (part: Element): boolean =>
    part !== field && part.localName !== 'label' && isDrawn(part) && getComputedStyle(part).cursor === 'pointer';
  const wrappers = wrappersOf(field).slice(0, 3);
  const part = wrappers.flatMap((outer) => [outer, ...outer.children]).find(isOperable);
  return part ?? (hasSize(field) && field.matches('[type=checkbox],[type=radio]') ? wrappers.find(isDrawn) : undefined);
}

/** What takes the clicks for a field that is itself hidden or has no size. */
export function surfacesOf(field: Element): Element[] {
  const labels = labelsOf(field).filter((label) => isDrawn(label) && sightInPage(label) === 'shown');
  if (isCombobox(field)) return [boxOf(field), ...labels].filter((surface) => surface !== field);
  // Anything nearby may have a pointer cursor, so a label is the surer way.
  const picture =
    !labels.length && field.matches('[type=checkbox],[type=radio],[type=range],[type=file]') && pictureOf(field);
  return picture ? [picture] : labels;
}

/** The radio buttons, checkboxes or parts of a date that a caption stands over, as the element that holds them. */
export function groupUnder(caption: Element): Element | undefined {
  const toggles = '[type=radio],[type=checkbox],[role=radio],[role=checkbox],[role=spinbutton][contenteditable]';
  const group = lineage(caption)
    .slice(0, maxWrappers)
    .find((outer) => outer.querySelector(fields) ?? outer.querySelector(toggles));
  if (!group || !isSmall(group, maxParts) || group.matches('body,form')) return undefined;
  const own = [...group.querySelectorAll(`${fields},${toggles}`)].filter(
    (field) => !field.matches('[type=hidden],input[hidden],input[tabindex="-1"]:not([type=radio],[type=checkbox])'),
  );
  const radioNames = new Set(
    own.filter((field) => field.matches('[type=radio]')).map((radio) => radio.getAttribute('name')),
  );
  return own.length > 1 && radioNames.size < 2 && own.every((field) => field.matches(toggles)) ? group : undefined;
}

const isCodeBox = (element: Element): element is HTMLInputElement =>
  element instanceof HTMLInputElement &&
  /^(text|tel|number|password)$/.test(element.type) &&
  (element.maxLength === 1 || (element.maxLength < 0 && element.size === 1));

/** The inputs of one kind on a field's line, from the nearest ancestor that has enough of them. */
function lineOf(field: Element, isAlike: (input: HTMLInputElement) => boolean): HTMLInputElement[] {
  const { top } = field.getBoundingClientRect();
  for (const outer of lineage(field).slice(1, 4)) {
    if (!isSmall(outer, 100) || outer.matches('table,tbody')) break;
    const inputs = [...outer.querySelectorAll('input')].filter(
      (input) => isAlike(input) && input.checkVisibility() && Math.abs(input.getBoundingClientRect().top - top) < 8,
    );
    if (inputs.length >= minBoxes) return inputs;
  }
  return [];
}

/** The boxes of one character each over which a code is split, if the field is one of them. */
export function codeBoxesOf(field: Element): HTMLInputElement[] | undefined {
  const boxes = isCodeBox(field) ? lineOf(field, isCodeBox) : [];
  return boxes.length ? boxes : undefined;
}

/** The parts of a card or phone number, if the field may be one of them. */
export function shortFieldsBeside(field: HTMLInputElement): HTMLInputElement[] {
  const isShort = ({ maxLength }: HTMLInputElement): boolean => maxLength > 0 && maxLength <= 6;
  return isShort(field) ? lineOf(field, isShort) : [];
}
