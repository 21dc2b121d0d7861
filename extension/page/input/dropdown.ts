// Lists that a page draws itself. Their options are often far from the control in the tree.

import { elementOf, idOf, liveElement } from '../handles.ts';
import { type Entry, entryOf, itemOf } from '../model/entry.ts';
import { model } from '../model/model.ts';
import { isChecked, isTextBox } from '../model/roles.ts';
import { scan } from '../model/scan.ts';
import { shownChoices, valueIn } from '../model/state.ts';
import { fold, holdsPhrase } from '../model/text.ts';
import { focusedElement, isWithin, lineage } from '../model/tree.ts';
import { sightInPage } from '../model/visibility.ts';
import { boxOf, listsOf, takesSeveral } from '../model/widget.ts';
import { holderOf, rangesOfWords } from '../model/words.ts';
import { type Item, Refusal } from '../protocol.ts';
import { selectAll } from '../targets/locate.ts';
import { scroll, scrollerAround } from '../targets/scrolling.ts';
import { isSameLabel, labelsIn, pick } from './options.ts';
import type { Verdict } from './read-back.ts';
import { expectKeys } from './witness.ts';

/** `ticked` is the surest sign that it is `chosen`: a menu's button may also bear the name of one of its commands. */
export type Option = Item & { chosen: boolean; ticked: boolean };

const isOption = ({ role }: Entry): boolean => /^(option|menuitem|treeitem)/.test(role);
const isShown = ({ concealed, kind, setAside, echo }: Entry): boolean =>
  !concealed && !setAside && !echo && kind !== 'frame';

/** What stands for the tags that have no room, such as "+ 2". */
const isCount = (text: string): boolean => /^\+\s*\d+\W*$|^\d+ (selected|items)/i.test(text);

let beforeOpening = new WeakSet<Element>();
/** The labels of the options that were seen since the list opened. */
let seenLabels = new Set<string>();
let blurred: HTMLElement | null = null;

function declaredOptions(control: Element): Entry[] {
  const lists = [control, ...listsOf(control), ...control.querySelectorAll('[role=listbox],[role=menu]')];
  const inner = [...new Set(lists)]
    .filter((list) => sightInPage(list) === 'shown')
    .flatMap((list) => scan(list).filter(isShown));
  const distinct = [...new Map(inner.map((entry) => [entry.element, entry])).values()];
  if (distinct.some(isOption)) return distinct.filter(isOption);
  return distinct.filter(
    ({ element, role }) => /^(link|button|clickable)$/.test(role) && element.closest('[role=listbox],[role=menu]'),
  );
}

/** Notes what is on the page before the list opens. Returns whether it is open already. */
export function beginChoosing(id: number): boolean {
  const control = elementOf(id);
  const isOpen = control.ariaExpanded === 'true' || declaredOptions(control).length > 0;
  const floats = ({ element }: Entry): boolean =>
    lineage(element).some(
      (outer) => !isWithin(outer, control) && /absolute|fixed/.test(getComputedStyle(outer).position),
    );
  const shown = model().entries.filter(isShown);
  beforeOpening = new WeakSet(
    shown.flatMap((entry) => (isOpen && (isOption(entry) || floats(entry)) ? [] : entry.element)),
  );
  seenLabels = new Set();
  return isOpen;
}

function freshOptions(control: Element | undefined): Entry[] {
  const box = control && boxOf(control);
  const isTag = ({ element }: Entry): boolean =>
    Boolean(box && box !== control && isWithin(box, element) && !element.closest('[role=listbox],.menu'));
  const fresh = model().entries.filter(
    (entry) =>
      isShown(entry) &&
      !beforeOpening.has(entry.element) &&
      entry.name !== '' &&
      entry.role !== 'listbox' &&
      !isTextBox(entry.element) &&
      !isTag(entry),
  );
  const controls = fresh.filter(({ kind }) => kind === 'control');
  return fresh.some(isOption) ? fresh.filter(isOption) : controls.length > fresh.length / 2 ? controls : fresh;
}

function optionsOf(id: number, selector?: string): Entry[] {
  if (selector) return selectAll(selector).flatMap((each) => (sightInPage(each) === 'shown' ? entryOf(each) : []));
  // Opening may have drawn the control anew.
  const control = liveElement(id);
  const declared = control ? declaredOptions(control) : [];
  const options = declared.length ? declared : freshOptions(control);
  for (const { name } of options) seenLabels.add(name);
  return options;
}

/** Whether an option shows a tick. Undefined if its markup has no such thing. */
function isTicked(option: Element): boolean | undefined {
  const box = option.querySelector('[type=checkbox],[role=checkbox]');
  return isChecked(box ?? option) ?? (/(^|[\s_-])checked(\s|$)/.test(option.className) || undefined);
}

/** In many lists this only means the option that the arrow keys are on. */
function isHighlighted(option: Element): boolean {
  return option.matches('[aria-selected=true]') || /(^|[\s_-])selected(\s|$)/.test(option.className);
}

/** Whether the open list takes several choices, or a value names several of its options. */
export function isMultiple(id: number, value: string): boolean {
  const control = liveElement(id);
  if (!control) return false;
  const options = optionsOf(id);
  const option = options[0]?.element;
  const labels = labelsFor(id, value);
  if (labels.length > 1 && labels.every((label) => options.some(({ name }) => isSameLabel(name, label)))) return true;
  const isChecklist = option?.matches(
    '[role$=checkbox],[type=checkbox],:has([type=checkbox]),[aria-multiselectable=true] *',
  );
  return takesSeveral(control) || Boolean(isChecklist);
}

export function offersNothing(id: number): boolean {
  return optionsOf(id).length === 0;
}

/** The labels that a value lists, for the open list. */
export function labelsFor(id: number, value: string): string[] {
  return labelsIn(
    value,
    optionsOf(id).map(({ name }) => name),
  );
}

/** With the option that was `clicked`, whether the list is open for no other reason than that it stayed so. */
export function isListOpen(id: number, clicked?: number): boolean {
  const control = liveElement(id);
  if (!control || control.ariaExpanded === 'false') return false;
  const option = clicked && liveElement(clicked);
  if (
    clicked &&
    (!option || sightInPage(option) !== 'shown' || option.matches('[aria-haspopup],[aria-expanded],[aria-owns]'))
  )
    return false;
  const known = new Set(seenLabels);
  return (
    control.ariaExpanded === 'true' ||
    optionsOf(id).some(({ name, element }) => known.has(name) && !isWithin(element, control))
  );
}

/** Whether the control itself shows a label as one of its choices. */
export function isTagged(id: number, label: string): boolean {
  const control = liveElement(id);
  return Boolean(
    control &&
      shownChoices(control)
        .flatMap((text) => [text, ...text.split(', ')])
        .some((text) => isSameLabel(text, label)),
  );
}

function isChosen(id: number, { element, name }: Entry): boolean {
  const control = liveElement(id);
  if (!control || isTagged(id, name)) return Boolean(control);
  const showsAll = control.matches('input') && boxOf(control) !== control && !shownChoices(control).some(isCount);
  return isTicked(element) ?? (isHighlighted(element) && takesSeveral(control) && !showsAll);
}

const optionOf = (id: number, entry: Entry): Option => ({
  ...itemOf({ ...entry, kind: 'control' }),
  chosen: isChosen(id, entry),
  ticked: isTicked(entry.element) === true,
});

/** The option of the open list that a text names. With `exactly`, a part of its label is not enough. */
export function findOption(id: number, text: string, exactly: boolean, selector?: string): Option {
  const options = new Map(optionsOf(id, selector).map((entry) => [entry.element, entry]));
  if (!options.size) throw new Refusal('No list of options opened.');
  const option = pick([...options.keys()], text, (element) => options.get(element)?.name ?? '', exactly);
  return optionOf(id, options.get(option) as Entry);
}

/** The labels of what a list of several choices holds now. */
export function chosenLabels(id: number): string[] {
  const control = liveElement(id);
  const tags = control
    ? shownChoices(control).filter((text) => !isCount(text) && (boxOf(control) !== control || removerOf(id, text)))
    : [];
  return [...new Set([...tags, ...optionsOf(id).flatMap((entry) => (isChosen(id, entry) ? entry.name : []))])];
}

/** The cross on a choice's tag. */
export function removerOf(id: number, label: string): Item | undefined {
  const control = liveElement(id);
  const box = control && boxOf(control);
  const [range] = box ? rangesOfWords(box, label) : [];
  const crosses =
    '[class*=remove i],[class*=close i],[class*=delete i],[aria-label*=remove i],[data-testid=CancelIcon]';
  const tag = lineage(range ? holderOf(range) : null)
    .slice(0, 3)
    .find((outer) => outer !== box && outer.querySelector(crosses));
  const cross = tag && fold(tag.textContent).replace(/[×✕]/g, '').trim() === fold(label) && tag.querySelector(crosses);
  return cross ? itemOf(entryOf(cross)) : undefined;
}

export function tagOf(id: number, label: string): Item | undefined {
  const [range] = rangesOfWords(boxOf(elementOf(id)), label);
  const tag = range && holderOf(range);
  return tag ? itemOf(entryOf(tag)) : undefined;
}

/** Scrolls the open list, for one that draws only the options in view. Returns whether it moved. */
export function scrollOptions(id: number, move: 'top' | 'down', selector?: string): boolean {
  const last = optionsOf(id, selector).at(-1)?.element;
  if (!last || scrollerAround(last) === document.scrollingElement) return false;
  return scroll(move, idOf(last)).moved;
}

/** Takes the focus from an open list, or with `back` returns it there and listens for keys. */
export function blurList(back = false): void {
  if (back) {
    blurred?.focus();
    expectKeys();
    return;
  }
  blurred = focusedElement() as HTMLElement | null;
  blurred?.blur();
}

/** Whether a control now holds an option: it shows its label, or the option is marked. */
export function holdsOption(id: number, option: Item): Verdict {
  const [control, element] = [liveElement(id), liveElement(option.id)];
  const label = fold(option.name);
  const isCombobox = control?.role === 'combobox' || isTextBox(control ?? null);
  // A wrapper that holds the open list shows every label.
  const holdsList = (outer: Element): boolean => Boolean(element?.checkVisibility() && outer.contains(element));
  const around = lineage(control ?? null)
    .slice(0, isCombobox ? 1 : 3)
    .filter((outer) => outer !== document.body && (isCombobox || !holdsList(outer)));
  const texts = [...around.map(valueIn), ...(control ? shownChoices(control) : [])].map(fold);
  const showsOther =
    !(control && takesSeveral(control)) &&
    texts.some((text) => text !== label && [...seenLabels].some((other) => fold(other) === text));
  if (
    texts.includes(label) ||
    isTagged(id, option.name) ||
    (!showsOther && texts.some((text) => holdsPhrase(text, label)))
  )
    return 'reformatted';
  if (element && (isTicked(element) ?? (isHighlighted(element) && !showsOther))) return 'reformatted';
  const isUnmarked = element && (element.ariaSelected === 'false' || isTicked(element) === false);
  return !control ? 'gone' : showsOther || isUnmarked ? 'no' : 'unknown';
}
