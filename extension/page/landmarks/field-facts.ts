// What a page says of a field, from which a recording makes a parameter.
import type { Field, FieldKind } from '../../generated/wire.gen.ts';
import { fieldOf, hasPicker, opensList } from '../input/fields.ts';
import { checkboxesBeside, radiosBeside } from '../input/groups.ts';
import { labelsOf } from '../model/labels.ts';
import { nameOf, textIn } from '../model/names.ts';
import { controlRole, isChecked, isField, isSecret } from '../model/roles.ts';
import { heldBy } from '../model/state.ts';
import { liveTables } from '../model/table-model.ts';
import { oneLine, shorten } from '../model/text.ts';
import { focusedElement, lineage } from '../model/tree.ts';
import { captionOf, listsOf, takesSeveral, wrappersOf } from '../model/widget.ts';

const maxOptions = 60;
const maxBefore = 200;
const toggles = '[type=radio],[type=checkbox],[role=radio],[role=checkbox],[role=switch]';
const optionLike = '[role=option],[role=listbox] > *,[class*=select-item-option],[role=combobox] .menu .item';

/** One of a run of cards that are alike. */
export function isRepeated({ className, localName, previousElementSibling, nextElementSibling }: Element): boolean {
  return [previousElementSibling, nextElementSibling].some(
    (sibling) => className && sibling?.className === className && sibling.localName === localName,
  );
}

/** The checkbox or radio button that a click on a label, or on a part of its picture, would set. */
function toggleFor(element: Element): Element | undefined {
  if (element.matches(toggles)) return element;
  if (controlRole(element)) return undefined;
  const labelled = element.closest('label')?.control ?? element.closest(toggles);
  if (labelled) return labelled.matches(toggles) ? labelled : undefined;
  const box = element.closest('[class*=switch i],[class*=checkbox i],[class*=radio i]');
  const [only, ...others] = (box?.querySelector(toggles) ? box : box?.parentElement)?.querySelectorAll(toggles) ?? [];
  return others.length ? undefined : only;
}

/** The dropdown whose open list an option is in. */
function dropdownOf(option: Element): Element | undefined {
  const around = option.closest('[role=combobox]');
  if (around) return fieldOf(around);
  const open = [...document.querySelectorAll('[role=combobox][aria-expanded=true]')];
  const owners = open.filter((each) => listsOf(each).some((list) => list.parentElement?.contains(option)));
  // A search box within the popup is gone once that closes.
  const popup = option.closest('[role=listbox]')?.parentElement;
  const focused = focusedElement();
  return (
    owners.find((each) => !popup?.parentElement?.contains(each)) ??
    owners[0] ??
    (open.length === 1 ? open[0] : open.find((each) => each === focused))
  );
}

/** The words over a group of toggles, and the element that holds both. */
export function groupCaption(members: Element[]): { words: string; holder?: Element } {
  const isOwn = (label: Element): boolean =>
    members.some((member) => label.contains(member) || labelsOf(member).includes(label as HTMLLabelElement));
  const holders = lineage(members[0] ?? null).filter((outer) => members.every((member) => outer.contains(member)));
  for (const holder of holders.slice(0, 6)) {
    const fields = [...holder.querySelectorAll('input:not([type=hidden]),select,textarea')];
    if (holder.matches('body,form') || fields.some((each) => !members.some((member) => member.contains(each)))) break;
    const labelled = holder.ariaLabelledByElements?.[0];
    const caption = labelled ?? [...holder.querySelectorAll('legend,label,th,dt')].find((label) => !isOwn(label));
    const words = caption ? textIn(caption) : holder.matches('[role=radiogroup],[role=group]') && holder.ariaLabel;
    if (words && !/-group$/.test(words)) return { words: oneLine(words).replace(/\s*[:：]$/, ''), holder };
  }
  return { words: '' };
}

function isRequired(field: Element, holder?: Element): boolean {
  if (field.matches('[required],[aria-required=true]') || field.closest('[role=radiogroup][aria-required=true]'))
    return true;
  // Libraries check in script, and mark the label or the form's item.
  const marked = [
    ...labelsOf(field),
    captionOf(field),
    ...(holder ? [holder, ...holder.querySelectorAll('label')] : wrappersOf(field)),
  ];
  return marked.some((part) => /(^|[\s_-])required(\s|$)/.test(part?.getAttribute('class') ?? ''));
}

function kindOf(field: Element, role: string): FieldKind | undefined {
  if (isChecked(field) !== undefined) return /radio/.test(role) ? 'radio' : 'toggle';
  if (role === 'date') return 'date';
  if (role === 'spinbutton' || role === 'slider') return 'number';
  if (role === 'select' || (isField(role) && !hasPicker(field) && opensList(field, role))) return 'dropdown';
  return isField(role) && role !== 'file' ? 'text' : undefined;
}

/** A form's items are alike too. One with only a switch or a button in it is known by the others. */
function isFormItem(item: Element): boolean {
  const isWrittenIn = (each: Element): boolean =>
    Boolean(each.querySelector('input:not([type=checkbox],[type=hidden]),textarea'));
  const isLabelledField = (each: Element): boolean => isWrittenIn(each) && Boolean(each.querySelector('label'));
  return isWrittenIn(item) || [...(item.parentElement?.children ?? [])].some(isLabelledField);
}

function isListed(element: Element): boolean {
  if (element.closest('nav,header,footer,[role=navigation],[role=menu],[role=tablist]')) return false;
  const row = element.closest('tbody > tr,[role=row]');
  if (row) {
    const links = [...row.querySelectorAll('a')];
    const length = (part: Element): number => part.textContent.replace(/\s/g, '').length;
    // A table of nothing but links to fixed pages is a menu, and one of labelled fields is a form.
    const isMenu =
      links.reduce((sum, link) => sum + length(link), 0) === length(row) &&
      !links.some(({ pathname, search }) => /\d/.test(pathname + search));
    return !isMenu && !row.querySelector('th label,td:first-child > label[for]');
  }
  // A menu's items hold nothing but their link.
  const own = element.textContent.trim().length;
  return lineage(element)
    .slice(1, 6)
    .some(
      (outer) =>
        (outer.matches('li,article,[role=listitem]') ||
          (/(^|[\s_-])(item|card|row)(\s|$)/.test(outer.className) && isRepeated(outer))) &&
        !isFormItem(outer) &&
        outer.textContent.trim().length > own + 3,
    );
}

function columnOf(element: Element): string | undefined {
  const cell = element.closest('td,th');
  if (!cell || cell.querySelectorAll('a,button,input,select').length > 1) return undefined;
  for (const { rows, columns } of liveTables(document.body)) {
    const row = rows.find(({ cells }) => cells.includes(cell));
    if (row) return columns[row.cells.indexOf(cell)] || undefined;
  }
  return undefined;
}

/** `own` is the control that takes the value, where that is another element. */
export function factsOf(element: Element): Omit<Field, 'own'> & { own?: Element } {
  const option = element.closest(optionLike);
  const dropdown = option && !element.matches('input') ? dropdownOf(option) : undefined;
  const isPressed = /^(button|link|tab|menuitem)$/.test(controlRole(element)) && isChecked(element) === undefined;
  const field = dropdown ?? toggleFor(element) ?? (isPressed ? element : fieldOf(element));
  const isGroup =
    !controlRole(field) && !field.matches('body,html,tr,td,li,form,[role=row]') && !field.querySelector('a,button');
  const members = !isGroup ? undefined : [...field.querySelectorAll(toggles)];
  const control = members?.[0] ?? field;
  const role = controlRole(control);
  const kind = dropdown ? 'option' : kindOf(control, role);
  const listed = isListed(element) || undefined;
  const column = listed && columnOf(element);
  if (!kind) return { listed, column };
  const group =
    kind === 'radio'
      ? radiosBeside(control)
      : kind === 'toggle' && !element.closest('tr,[role=row]')
        ? checkboxesBeside(control)
        : [];
  const caption = group.length > 1 ? groupCaption(group) : undefined;
  const options =
    control instanceof HTMLSelectElement
      ? [...control.options].filter(({ value }) => value).map(({ label }) => oneLine(label))
      : group.map((each) => nameOf(each, controlRole(each)));
  const before = String(isChecked(control) ?? (isSecret(control) ? '' : heldBy(control, role)));
  return {
    kind,
    listed,
    column,
    ticked:
      caption && group.some(isChecked) ? options.filter((_, index) => isChecked(group[index] as Element)) : undefined,
    required: isRequired(control, caption?.holder) || undefined,
    group: caption?.words || undefined,
    options: options.length > 1 && options.length <= maxOptions ? options : undefined,
    multiple: (/dropdown|option/.test(kind) && takesSeveral(control)) || undefined,
    // A card's number must not reach the journal.
    before: shorten(before, maxBefore).replace(/\b(\d[ -]?){11,15}(?=\d{4}\b)/g, '') || undefined,
    own: control === element ? undefined : control,
  };
}
