// Says what an input would set off. It touches nothing and fires no event.
import type { Foreseen, FormField } from '../../generated/wire.gen.ts';
import { elementOf } from '../handles.ts';
import { type Recorded, recordOf } from '../landmarks/landmarks.ts';
import { nameOf } from '../model/names.ts';
import { controlRole, isSecret } from '../model/roles.ts';
import { shorten } from '../model/text.ts';
import { type Aim, aimOf, type Input } from './aim.ts';
import { destinationOf, fieldsOf, sendersOf } from './form.ts';
import {
  brief,
  dialogAround,
  fieldsAround,
  headingAbove,
  isStaged,
  markupOf,
  onlyOpens,
  rowAround,
  wordsIn,
} from './surroundings.ts';

export interface Sight {
  foreseen?: Foreseen;
  /** All that must stay as it is for an approval to hold. */
  essence: string;
  recorded?: Recorded;
}

const maxFields = 200;
const maxBeside = 40;
const maxValue = 2000;
/** Hidden fields that a page renews by itself while it waits. */
const renewed = /token|nonce|csrf|xsrf|captcha|turnstile|timestamp|elapsed/i;

const cut = (fields: FormField[]): FormField[] =>
  fields.slice(0, maxFields).map((field) => ({ ...field, value: shorten(field.value, maxValue) }));

function sightOf({ gesture, control, submission, pending = new Map() }: Aim): Sight {
  const role = controlRole(control);
  const link = control instanceof HTMLAnchorElement && /^(?!#|javascript:)./.test(control.getAttribute('href') ?? '');
  const dialog = dialogAround(control);
  const destination = submission && destinationOf(submission);
  const senders = destination ? sendersOf(submission) : [];
  const sent = fieldsOf(senders, pending);
  const isSent = new Set(senders.filter((each) => !each.matches('[type=checkbox]:not(:checked)') || pending.has(each)));
  const others = link && !dialog ? [] : fieldsAround(control, dialog).filter((each) => !isSent.has(each));
  const beside = fieldsOf(others.slice(0, maxBeside), pending, true);
  const foreseen: Foreseen = {
    gesture,
    role,
    name: control.matches('body,html') ? undefined : nameOf(control, role),
    choice: gesture === 'set' && !isSecret(control) ? brief(pending.get(control) ?? '') : undefined,
    markup: markupOf(control),
    link: link ? shorten(control.href, maxValue) : undefined,
    opens: onlyOpens(control) || undefined,
    staged: (gesture === 'set' && isStaged(control, dialog)) || undefined,
    dialog: wordsIn(dialog),
    row: wordsIn(rowAround(control)),
    heading: wordsIn(headingAbove(control, submission?.form)),
    title: brief(document.title),
    form: destination && { ...destination, fields: cut(sent), more: Math.max(sent.length - maxFields, 0) || undefined },
    beside: beside.length ? cut(beside) : undefined,
  };
  const values = [...sent, ...beside].filter(({ hidden, name }) => !hidden || !renewed.test(name));
  const essence = [gesture, foreseen.name, foreseen.link, destination, values.map(({ name, value }) => [name, value])];
  // The digest is journalled, and a card's number could be guessed from it.
  return { foreseen, essence: JSON.stringify(essence).replace(/\b(\d[ -]?){11,15}(?=\d{4}\b)/g, '') };
}

/** With a chat, it gives the element's landmark too, which saves each action a trip to the page. */
export function foresee(id: number, input: Input, chat?: string): Sight {
  const aim = aimOf(elementOf(id), input);
  return { ...(aim ? sightOf(aim) : { essence: '' }), recorded: chat === undefined ? undefined : recordOf(chat, id) };
}
