// What stands around a control, and so tells what a bare "Yes" or "Save" means.
import { rows } from '../model/clickables.ts';
import { modalOfPage } from '../model/modal.ts';
import { textIn } from '../model/names.ts';
import { oneLine, shorten } from '../model/text.ts';
import { isSmall, isWithin, lineage } from '../model/tree.ts';
import { controlsOf, defaultButton, formOf } from './form.ts';

const maxText = 300;
const dialogs = 'dialog,[role=dialog],[role=alertdialog],.modal,[class*=popconfirm],[class*=popover]';
const headings = 'h1,h2,h3,h4,legend,[role=heading]';
const fields =
  'input:not([type=hidden],[type=submit],[type=button],[type=reset],[type=image]),textarea,select,' +
  '[contenteditable]:not([contenteditable=false]),[role=switch],[role=checkbox]';
/** How far above a control, in levels and in elements, its fields may be where no form says which they are. */
const reach = { levels: 6, elements: 400 };

export const brief = (text: string): string | undefined => shorten(oneLine(text), maxText) || undefined;
export const wordsIn = (element?: Element): string | undefined => element && brief(textIn(element, false, maxText));

export function dialogAround(control: Element): Element | undefined {
  const declared = lineage(control).find((each) => each !== control && each.matches(dialogs));
  const modal = declared ?? modalOfPage()?.element;
  return modal && isWithin(modal, control) ? modal : undefined;
}

export function rowAround(control: Element): Element | undefined {
  return lineage(control).find((each) => each.matches(rows) && isSmall(each, reach.elements));
}

/** The last heading before the control, or before the form that it submits, whose own headings name only its parts. */
export function headingAbove(control: Element, form?: Element): Element | undefined {
  const isBefore = (heading: Element, anchor: Element): boolean =>
    Boolean(heading.compareDocumentPosition(anchor) & Node.DOCUMENT_POSITION_FOLLOWING) && heading.checkVisibility();
  const own = form ? [...form.querySelectorAll(headings)].filter((each) => isBefore(each, control)) : [];
  if (own.length === 1) return own[0];
  let anchor = form ?? control;
  for (const outer of lineage(anchor).slice(1)) {
    if (!isSmall(outer, 20_000)) break;
    if (outer.getRootNode() !== anchor.getRootNode()) anchor = outer;
    const found = [...outer.querySelectorAll(headings)].findLast((each) => isBefore(each, anchor));
    if (found) return found;
  }
  return own[0];
}

/** The fields that a script behind the control is likely to read. */
export function fieldsAround(control: Element, dialog?: Element): Element[] {
  const shownIn = (outer: Element): Element[] =>
    [...outer.querySelectorAll(fields)].filter((each) => each.checkVisibility());
  const form = formOf(control);
  if (form) return [...new Set([...shownIn(form), ...controlsOf(form).filter((each) => each.matches(fields))])];
  if (dialog) return shownIn(dialog);
  for (const outer of lineage(control).slice(1, reach.levels + 1)) {
    if (!isSmall(outer, reach.elements)) break;
    const found = shownIn(outer);
    if (found.length || outer.matches(rows)) return found;
  }
  return control.matches(fields) ? [control] : [];
}

/** What the page's author calls a control. That is in English on most pages, whatever their language. */
export function markupOf(control: Element): string | undefined {
  const telling =
    /^(id|name|title|class|onclick|hx-\w+|data-.*(action|method|url|confirm|testid|command|modal|target).*)$/;
  const own = [...control.attributes].flatMap(({ name, value }) => {
    if (!telling.test(name)) return [];
    return /^hx-|method|confirm/.test(name) ? `${name}=${shorten(value, 80)}` : shorten(value, 80);
  });
  const icon = control.querySelector('svg,i,[class*=icon]');
  return brief([...own, icon?.getAttribute('class'), icon?.querySelector('use')?.getAttribute('href')].join(' '));
}

export function onlyOpens(control: Element): boolean {
  return control.matches(
    'summary,[aria-haspopup]:not([aria-haspopup=false]),[aria-expanded],[popovertarget],[command=show-modal],' +
      '[data-toggle=modal],[data-bs-toggle=modal],[data-toggle=dropdown],[data-bs-toggle=dropdown]',
  );
}

/** Whether a field waits for a button. A switch seldom does, unless it is in a form. */
export function isStaged(field: Element, dialog?: Element): boolean {
  const form = formOf(field);
  if (form) return Boolean(defaultButton(form) ?? (dialog ?? form).querySelector('button:not([role])'));
  return field.matches('input[type=checkbox]:not([role=switch]),input[type=radio]') && Boolean(dialog);
}
