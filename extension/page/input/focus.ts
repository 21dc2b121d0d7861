// Giving a field the focus, and telling the page that it is done.

import { askWidget } from '../bridge.ts';
import { elementOf, idOf, liveElement } from '../handles.ts';
import { codeEditorAround, isCodeEditor } from '../model/editors.ts';
import { isBehindModal } from '../model/modal.ts';
import { controlRole, isRichText, isTextBox, takesText } from '../model/roles.ts';
import { focusedElement, isWithin, lineage } from '../model/tree.ts';
import { wrappersOf } from '../model/widget.ts';
import { Refusal } from '../protocol.ts';
import { requireEnabled } from '../targets/aim.ts';
import { fieldOf, hasPicker, requireWritable } from './fields.ts';
import { offerPaste } from './paste.ts';
import { expectKeys } from './witness.ts';

const bubbling = { bubbles: true, cancelable: true, composed: true };

let leftPicker: WeakRef<Element> | undefined;

/** Editors keep a selection of their own, and the browser would tell them too late. */
export function announceSelection(): void {
  document.dispatchEvent(new Event('selectionchange'));
}

function selectContent(element: Element, selection: 'all' | 'end'): void {
  if (isCodeEditor(element)) {
    const { length } = String(askWidget(element, 'read', false) ?? '');
    askWidget(element, 'select', selection === 'all' ? 0 : length, length);
    return;
  }
  if (isTextBox(element)) element.select();
  else if (isRichText(element)) getSelection()?.selectAllChildren(element);
  // setSelectionRange throws for email and number fields.
  if (selection === 'end' && takesText(element)) getSelection()?.modify('move', 'forward', 'character');
  if (isRichText(element)) announceSelection();
}

/** Returns whether the element had the focus already. */
export function giveFocus(element: Element): boolean {
  const hasFocus = (): boolean => {
    const focused = focusedElement();
    return isWithin(element, focused) || (isRichText(element) && isRichText(focused) && isWithin(focused, element));
  };
  if (isBehindModal(element)) throw new Refusal('The element is behind an open dialog. Close that first.');
  // The body is the active element of a frame that has never had the focus.
  const hadFocus = hasFocus() && (element !== document.body || document.hasFocus());
  const input = isCodeEditor(element)
    ? element.querySelector('.native-edit-context,[contenteditable=true],textarea')
    : element;
  lineage(element).findLast(isRichText)?.focus();
  (input as HTMLElement | null)?.focus();
  if (!hasFocus())
    throw new Refusal('The element does not take the focus: it is hidden, behind a dialog or not a field.');
  return hadFocus;
}

/** Gives an element the focus, with its content selected or the caret at its end, and listens for keys. */
export function focus(id: number, selection: 'all' | 'end'): void {
  const element = fieldOf(elementOf(id));
  if (selection === 'all') requireWritable(element);
  else requireEnabled(element);
  const hadFocus = giveFocus(element);
  if (selection === 'all' || !hadFocus) selectContent(element, selection);
  // Should a field lose the focus while it is filled, the rest of its value must not become the page's shortcuts.
  expectKeys(selection === 'all' && isTextBox(element) ? element : undefined);
}

export function hasBlockFormat(id: number): boolean {
  return elementOf(id).querySelector('h1,h2,h3,h4,h5,h6,li,blockquote') !== null;
}

export function focusTakesText(): boolean {
  return takesText(focusedElement());
}

/** The field that has the focus, unless none has. */
export function focusedField(): number | undefined {
  const element = focusedElement();
  return element && (takesText(element) || element.matches('input,select,[role=combobox]')) ? idOf(element) : undefined;
}

/** Puts text in a code editor that has the focus, as it is. Returns false if none has. */
export function insertCode(text: string): boolean {
  const editor = codeEditorAround(focusedElement());
  // An editor's own search box is an ordinary field.
  if (!editor || focusedElement()?.closest('.find-widget,.ace_search,.cm-panels,.CodeMirror-dialog')) return false;
  requireWritable(editor);
  return askWidget(editor, 'insert', text) === true;
}

/** Offers text to a rich editor that has the focus as a paste, which never sends it as Enter may. Returns whether it took it. */
export function pasteText(text: string): boolean {
  const editor = focusedElement();
  return isRichText(editor) && offerPaste(editor, { 'text/plain': text });
}

/** If the focus is in the search box of an open list, readies it for typing over. */
export function selectSearchText(): boolean {
  const element = focusedElement();
  if (!isTextBox(element) || element.readOnly) return false;
  element.select();
  expectKeys();
  return true;
}

/**
 * A date picker takes what was typed, and closes, on Tab, on a press outside it or when its field is left. These events
 * are not real, since a real Tab would go on to open the next picker.
 */
export function leavePicker(id: number): void {
  const element = liveElement(id) ?? null;
  if (!isTextBox(element) || element !== focusedElement()) return;
  const isKnown = hasPicker(element);
  if (!isKnown && !/^\d{1,4}([-/.])\d\d?\1\d{2,4}\b/.test(element.value)) return;
  if (isKnown) {
    element.dispatchEvent(new KeyboardEvent('keydown', { ...bubbling, key: 'Tab', code: 'Tab', keyCode: 9 }));
    element.blur();
  }
  leftPicker = new WeakRef(element);
  pressBeside(element);
}

function pressBeside(field: Element): void {
  const outside = (wrappersOf(field).at(-1) ?? field).parentElement;
  for (const type of ['mousedown', 'mouseup']) outside?.dispatchEvent(new MouseEvent(type, bubbling));
}

/** Some pickers open only after their field has been filled, and then cover the next control. */
export function closeLatePicker(): void {
  const field = leftPicker?.deref();
  leftPicker = undefined;
  if (field) pressBeside(field);
}

/** Tells the page that a field is done while it keeps the focus, so that its suggestions stay open. */
export function commit(id: number): void {
  const element = liveElement(id) ?? null;
  // Chrome misplaces the caret after it replaces a selection with several lines.
  if (isRichText(element)) selectContent(element, 'end');
  if (!isTextBox(element) || focusedElement() !== element) return;
  const isNumeric = controlRole(element) === 'spinbutton' || /numeric|decimal/.test(element.inputMode);
  if ((isNumeric || element.hasAttribute('onblur')) && !element.closest('[role=gridcell],[role=combobox]')) {
    // Such a field rounds and limits its value when it is left.
    element.blur();
    element.focus();
    return;
  }
  const { value } = element;
  element.dispatchEvent(new Event('change', { bubbles: true }));
  // The browser's own event follows on leaving the field, and would make the page act twice.
  const swallowRepeat = (event: Event): void => {
    if (event.target === element && element.value === value) event.stopImmediatePropagation();
  };
  element.getRootNode().addEventListener('change', swallowRepeat, { capture: true, once: true });
}
