// What a form would send, worked out by hand: `new FormData(form)` would fire an event that the page can act on.
import type { FormField } from '../../generated/wire.gen.ts';
import { labelsOf } from '../model/labels.ts';
import { nameOf } from '../model/names.ts';
import { controlRole, isChecked, isNativeToggle, isSecret, isTextBox } from '../model/roles.ts';
import { valueIn } from '../model/state.ts';
import { fold, oneLine, shorten } from '../model/text.ts';
import { lineage } from '../model/tree.ts';

export interface Submission {
  form: HTMLFormElement;
  button?: Element;
}

/** The values that fields are about to be given. */
export type Pending = Map<Element, string>;

/** Finding a label reads styles, so a very large form has only so many. */
const maxLabelled = 60;

// A form's field can take the name of any of its properties.
const attribute = (element: Element | undefined, name: string): string | null =>
  element ? Element.prototype.getAttribute.call(element, name) : null;
export const controlsOf = (form: HTMLFormElement): Element[] => [
  ...(Reflect.get(HTMLFormElement.prototype, 'elements', form) as HTMLFormControlsCollection),
];

export function formOf(element: Element): HTMLFormElement | undefined {
  const { form } = element as HTMLInputElement;
  return form instanceof HTMLFormElement ? form : lineage(element).find((each) => each instanceof HTMLFormElement);
}

const submits = (element: Element): boolean =>
  /^(submit|image)$/.test(
    element.matches('button,input') ? (element as HTMLInputElement).type : (attribute(element, 'type') ?? ''),
  );

export function defaultButton(form: HTMLFormElement): Element | undefined {
  // `elements` leaves out image buttons.
  const buttons = (Node.prototype.getRootNode.call(form) as Document).querySelectorAll(
    'button,[type=submit],[type=image]',
  );
  return [...buttons].find((each) => formOf(each) === form && submits(each));
}

export function submissionByButton(control: Element): Submission | undefined {
  // A component's inner button submits through its host.
  const { host } = control.getRootNode() as ShadowRoot;
  const button = host && !(control as HTMLButtonElement).form ? host : control;
  const form = submits(button) && formOf(button);
  return form ? { form, button } : undefined;
}

/** Pages commonly make Control+Enter submit from a field of several lines. */
export function submissionByEnter(field: Element, isChord: boolean): Submission | undefined {
  const form = formOf(field);
  if (!form || !(isChord || field.matches('input,select'))) return undefined;
  const button = defaultButton(form);
  const isOnlyField = controlsOf(form).filter((each) => isTextBox(each) && each.matches('input')).length <= 1;
  return button || isOnlyField ? { form, button } : undefined;
}

/** Of the scripts that submit, only one written on the element can be seen. */
export function submissionByScript(control: Element): Submission | undefined {
  const script = ['onchange', 'onclick', 'href'].map((name) => attribute(control, name)).join();
  const form = /\.(requestS|s)ubmit\(/.test(script) && formOf(control);
  return form ? { form } : undefined;
}

export function destinationOf({
  form,
  button,
}: Submission): { action: string; method: string; newTab?: true } | undefined {
  const setting = (name: string): string => attribute(button, `form${name}`) ?? attribute(form, name) ?? '';
  const method = setting('method').toUpperCase();
  if (method === 'DIALOG') return undefined;
  const action = URL.parse(setting('action') || document.URL, document.baseURI)?.href ?? document.URL;
  const target =
    setting('target') || attribute(document.querySelector('base[target]') ?? undefined, 'target') || '_self';
  const staysInTab =
    /^_(self|top|parent)$/i.test(target) || document.querySelector(`iframe[name="${CSS.escape(target)}"]`);
  return { action, method: method === 'POST' ? method : 'GET', newTab: staysInTab ? undefined : true };
}

function isOn(toggle: Element, pending: Pending): boolean {
  const own = pending.get(toggle);
  if (own !== undefined && /^(true|false)$/i.test(own)) return own.toLowerCase() === 'true';
  const { name, type } = toggle as HTMLInputElement;
  const [, wish] = [...pending].find(([other]) => type === 'radio' && attribute(other, 'name') === name) ?? [];
  return wish === undefined ? Boolean(isChecked(toggle)) : fold(nameOf(toggle, type)) === fold(wish);
}

const isWithheld = (control: Element): boolean =>
  isSecret(control) ||
  control.matches('[autocomplete~=cc-csc],[autocomplete~=one-time-code],[name*=cvv i],[name*=cvc i]');

/** What a control holds: nothing for an unticked box, and several values for some lists. */
function valuesOf(control: Element, pending: Pending): Array<Pick<FormField, 'value' | 'shown' | 'filled'>> {
  const wish = pending.get(control);
  if (isChecked(control) !== undefined)
    return isOn(control, pending) ? [{ value: isNativeToggle(control) ? control.value : 'on' }] : [];
  if (control instanceof HTMLSelectElement) {
    const isWished = ({ label, value }: HTMLOptionElement): boolean =>
      fold(label) === fold(wish ?? '') || value === wish;
    const chosen = wish === undefined ? [...control.selectedOptions] : [...control.options].filter(isWished);
    return chosen.map(({ value, label }) => ({ value, shown: oneLine(label) }));
  }
  if (isWithheld(control)) return [{ value: '', filled: Boolean(wish ?? valueIn(control)) || undefined }];
  const own =
    control.matches('input:not([type=file]),textarea,button,[name]:not(input)') && (control as HTMLInputElement).value;
  return [{ value: wish ?? (typeof own === 'string' ? own : valueIn(control)) }];
}

function kindOf(control: Element): string {
  const card = /\bcc-[a-z-]+/.exec(attribute(control, 'autocomplete') ?? '')?.[0];
  if (card || control instanceof HTMLInputElement) return card ?? (control as HTMLInputElement).type;
  if (control.matches('select,[role=combobox]')) return 'select';
  if (isChecked(control) !== undefined) return 'checkbox';
  return submits(control) ? 'submit' : 'textarea';
}

/** A label that holds only its words is taken as it is, which spares reading styles for each field of a form. */
function labelOf(control: Element): string {
  const [label] = labelsOf(control);
  const isPlain = label && [...label.children].every((child) => child === control && child.matches('input'));
  return (isPlain && shorten(oneLine(label.textContent), 80)) || nameOf(control, controlRole(control));
}

/** An unticked box is given with no value if `withEmpty` is set. */
export function fieldsOf(controls: Element[], pending: Pending, withEmpty = false): FormField[] {
  let labelled = 0;
  return controls.flatMap((control) => {
    const values = valuesOf(control, pending);
    if (!values.length && !withEmpty) return [];
    const hidden = !control.checkVisibility();
    const isLabelled = !control.matches('[type=hidden]') && labelled++ < maxLabelled;
    const about = {
      name: attribute(control, 'name') ?? '',
      label: (isLabelled && labelOf(control)) || undefined,
      kind: kindOf(control),
      hidden: hidden || undefined,
      secret: isWithheld(control) || undefined,
    };
    return (values.length ? values : [{ value: '' }]).map((value) => ({ ...about, ...value }));
  });
}

/** The controls whose values the browser would send. The pressed button comes last. */
export function sendersOf({ form, button }: Submission): Element[] {
  const fields = controlsOf(form).filter(
    (each) => !each.matches('button,fieldset,output,object,[type=submit],[type=button],[type=reset]'),
  );
  return [...fields, ...(button ? [button] : [])].filter(
    (each) => attribute(each, 'name') && !each.matches(':disabled'),
  );
}
