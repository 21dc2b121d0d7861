// Enters a part of a saved sign-in. Real keys go wherever the focus is when they arrive, which another site's frame can
// take, so the field is checked and written here, in one task.

import type { SignInEntry } from '../../generated/wire.gen.ts';
import { elementOf, idOf } from '../handles.ts';
import { isSecret, isTextBox, keepSecret } from '../model/roles.ts';
import { allRoots, focusedElement } from '../model/tree.ts';
import { Refusal } from '../protocol.ts';
import { noteInput } from '../reports/activity.ts';
import { fieldOf, requireWritable } from './fields.ts';
import { giveFocus } from './focus.ts';
import { planBoxes } from './groups.ts';
import type { Plan } from './plan.ts';

const bubbling = { bubbles: true, composed: true };
/** A page with more fields than this, and none for a password, is about something else. */
const maxFieldsOfStep = 8;
const stepHints = /user|login|account|identifier|e-?mail|otp|2fa|mfa|code|token/i;

/** A field that is only named "password" may be a hint or a search, whose text the site shows to others. */
function isPasswordField(field: HTMLInputElement): boolean {
  const isMasked = getComputedStyle(field).getPropertyValue('-webkit-text-security') !== 'none';
  return field.type === 'password' || isMasked || field.autocomplete.includes('current-password');
}

/** Where the field's form can go. A control named "action" or "elements" takes the place of the form's own property. */
function actionsOf({ form }: HTMLInputElement): URL[] {
  if (!form) return [];
  const buttons = (form.getRootNode() as ParentNode).querySelectorAll<HTMLButtonElement>('[formaction]');
  return [
    Element.prototype.getAttribute.call(form, 'action'),
    ...[...buttons].filter((button) => button.form === form).map((button) => button.getAttribute('formaction')),
  ].flatMap((action) => (action && URL.canParse(action, document.baseURI) ? new URL(action, document.baseURI) : []));
}

function requireFit(field: Element, { part, origins }: SignInEntry): asserts field is HTMLInputElement {
  // Unlike its address, a document's origin tells a sandboxed frame from the site that serves it.
  if (!origins.includes(origin))
    throw new Refusal('The sign-in can be typed only on the site that it was saved for, and this field is not on it.');
  if (!isTextBox(field) || !(field instanceof HTMLInputElement))
    throw new Refusal('A sign-in goes only into a plain field of one line.');
  if (part === 'password' && !isPasswordField(field))
    throw new Refusal('A saved password goes only into a password field. If this one shows its text, hide that first.');
  if (actionsOf(field).some((action) => action.protocol !== 'javascript:' && !origins.includes(action.origin)))
    throw new Refusal('The form of this field is sent to another site, so the sign-in was not typed.');
}

/** Refuses what `enterSignIn` would, touching nothing. */
export function checkSignIn(id: number, entry: SignInEntry): void {
  requireFit(fieldOf(elementOf(id)), entry);
}

/** Once a "show" button has made it a text field, keys or a drag could carry the value to where it may not be typed. */
function forbidCopying(field: HTMLInputElement, value: string): void {
  const forbid = (event: Event): void => {
    const [source] = event.composedPath();
    if ([source, focusedElement()].some((each) => each instanceof HTMLInputElement && each.value.includes(value)))
      event.preventDefault();
  };
  for (const type of ['copy', 'cut', 'dragstart'])
    field.ownerDocument.defaultView?.addEventListener(type, forbid, true);
}

function write(field: Element, value: string, entry: SignInEntry): void {
  requireFit(field, entry);
  requireWritable(field);
  giveFocus(field);
  // Some pages enable their button only on a key.
  field.dispatchEvent(new KeyboardEvent('keydown', { ...bubbling, key: 'Unidentified' }));
  field.select();
  // The page has had its say in each of those.
  requireFit(field, entry);
  if (focusedElement() !== field) throw new Refusal('The field lost the focus, so the sign-in was not typed.');
  if (entry.part === 'password' || entry.part === 'code') keepSecret(field);
  document.execCommand('insertText', false, value);
  field.dispatchEvent(new KeyboardEvent('keyup', { ...bubbling, key: 'Unidentified' }));
  // This notes the value, so that a field which takes this one's place is secret too.
  isSecret(field);
}

/** Replaces a field's text, and returns the plan by which it is read back. */
export function enterSignIn(id: number, entry: SignInEntry): Plan {
  const { part, value = '' } = entry;
  const field = fieldOf(elementOf(id));
  requireFit(field, entry);
  const parts = part === 'code' ? planBoxes(field, value) : undefined;
  noteInput();
  if (part === 'password') forbidCopying(field, value);
  for (const box of parts ?? [{ id: idOf(field), value }]) if (box.value) write(elementOf(box.id), box.value, entry);
  return { method: parts ? 'boxes' : 'type', id: idOf(field), value, parts };
}

/** Whether the page asks for a password, or is a step that asks for a user name or a code. */
function asksToSignIn(fields: HTMLInputElement[]): boolean {
  const isStep = ({ name, id, type, autocomplete, maxLength }: HTMLInputElement): boolean =>
    stepHints.test(`${name} ${id} ${type} ${autocomplete}`) || maxLength === 1;
  return fields.some(isPasswordField) || (fields.length <= maxFieldsOfStep && fields.some(isStep));
}

/** The text leaves out the fields that a screenshot blanks. */
export function surveySignIn(withText: boolean): { asks: boolean; text?: string } {
  const all = <T extends Element>(selector: string): T[] =>
    allRoots().flatMap((root) => [...root.querySelectorAll<T>(selector)].filter((each) => each.checkVisibility()));
  const fields = all<HTMLInputElement>('input').filter(isTextBox);
  if (!withText) return { asks: asksToSignIn(fields) };
  // biome-ignore lint/performance/useDomNodeTextContent: only what is drawn counts
  const drawn = allRoots().flatMap((root) => [...root.children].map((block) => (block as HTMLElement).innerText));
  const values = [...fields.filter((field) => !isSecret(field)), ...all<HTMLTextAreaElement>('textarea')];
  return {
    asks: asksToSignIn(fields),
    text: [...drawn, ...values.map(({ value }) => value)].join('\n'),
  };
}
