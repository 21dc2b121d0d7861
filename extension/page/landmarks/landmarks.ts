// Naming an element by role, name and context, which outlast ids, classes, order and wrappers; and finding it again.
import type { Field, Landmark } from '../../generated/wire.gen.ts';
import { elementOf, idOf } from '../handles.ts';
import { type Entry, entryOf, itemOf, speltName } from '../model/entry.ts';
import { mentionsIcon } from '../model/icons.ts';
import { inReach, inSpelt, lastSeenBy, model } from '../model/model.ts';
import { controlRole } from '../model/roles.ts';
import { fold, holdsPhrase, shorten } from '../model/text.ts';
import { lineage } from '../model/tree.ts';
import { boxOf } from '../model/widget.ts';
import type { Item } from '../protocol.ts';
import { noteBefore } from '../reports/outcome.ts';
import { choiceOf, exactlyNamed, foldedNames } from '../targets/locate.ts';
import { factsOf, isRepeated } from './field-facts.ts';

/** The role of anything that does not declare itself a control. */
const plain = 'text';
const contextLength = 60;
const maxCandidates = 8;
const maxAround = 12;
/** How many entries on each side of an element are looked at for its namesakes and its words. */
const nearby = 1000;
const margins = 'aside,nav,[role=complementary],[role=navigation]';
/** A page's margins are often drawn before its content, so until then a namesake there is not taken for another record's control. */
const drawingMs = 3000;
const groups =
  'tr,li,article,form,fieldset,section,aside,nav,dialog,header,footer,main,' +
  '[role=row],[role=listitem],[role=dialog],[role=alertdialog],[role=group],[role=region],[role=navigation],[role=complementary]';

/** The elements that have a role and a name. */
function namesakes(entries: Entry[], { role, name }: Landmark): Element[] {
  if (role === plain) return exactlyNamed(entries, name);
  const wanted = fold(name);
  const called = entries.filter(
    (entry) => entry.kind === 'control' && entry.role === role && foldedNames(entry).includes(wanted),
  );
  const named = called.filter((entry) => foldedNames(entry)[0] === wanted);
  return (named.length ? named : called).map(({ element }) => element);
}

/**
 * Returns a function that gives the words of an element's own row, card or form, headings first.
 * That ends below anything that also holds a namesake, so no words count for two of them.
 */
function surroundings(entries: Entry[], alike: Element[], name: string): (element: Element) => string[] {
  const holders = new Map<Element, Set<unknown>>();
  for (const element of alike) {
    for (const outer of lineage(element)) {
      holders.set(outer, (holders.get(outer) ?? new Set()).add(choiceOf(element, {})));
    }
  }
  const words = new Map<Element, Entry[]>();
  const dropdowns = new Set(entries.filter(({ role }) => role === 'combobox').map(({ element }) => boxOf(element)));
  for (const entry of entries) {
    if (entry.concealed || !entry.name || (entry.kind === 'control' && entry.role !== 'link')) continue;
    if (fold(entry.name) === fold(name)) continue;
    // What a dropdown shows is its value, which differs from one run to the next.
    if (entry.echo && lineage(entry.element).some((outer) => dropdowns.has(outer))) continue;
    for (const outer of lineage(entry.element)) {
      if (holders.get(outer)?.size === 1) words.get(outer)?.push(entry) ?? words.set(outer, [entry]);
    }
  }
  const isAlone = new Set(alike.map((element) => choiceOf(element, {}))).size === 1;
  return (element) => {
    let own: Entry[] = [];
    for (const outer of lineage(element)) {
      if (holders.get(outer)?.size !== 1) break;
      own = words.get(outer) ?? [];
      const isWhole = outer.matches(groups) || (isAlone && isRepeated(outer));
      if (own.some(({ kind }) => kind === 'heading') || (own.length && isWhole)) break;
    }
    return own
      .toSorted((a, b) => Number(b.kind === 'heading') - Number(a.kind === 'heading'))
      .map((entry) => shorten(entry.name, contextLength));
  };
}

function placeOf(chat: string, id: number): Recorded {
  const element = elementOf(id);
  if (element.matches('body,html')) return { landmark: { role: 'page', name: '' }, field: {} };
  // What the chat last saw spares each action a scan.
  const seen = lastSeenBy(chat);
  const page = seen?.entries.some((entry) => entry.element === element) ? seen : model();
  const place = placeAmong(page.entries, element);
  // Twins with no words of their own around them may differ by their icons.
  const needsIcon = place.field.twins && !place.landmark.context && speltName(element);
  return needsIcon ? inSpelt(page, ({ entries }) => placeAmong(entries, element)) : place;
}

function placeAmong(all: Entry[], element: Element): Recorded {
  const landmark = { role: controlRole(element) || plain, name: entryOf(element).name };
  const at = all.findIndex((entry) => entry.element === element);
  const entries = (at < 0 ? all : all.slice(Math.max(at - nearby, 0), at + nearby)).filter(({ setAside }) => !setAside);
  const alike = namesakes(entries, landmark);
  const found = alike.find((each) => element.contains(each) || each.contains(element));
  if (!found && landmark.role === 'file') return { landmark: { role: 'file', name: '' }, field: {} };
  const words = surroundings(entries, found ? alike : [...alike, element], landmark.name)(found ?? element);
  // A count or a price is the likeliest to change, but a number may be all that tells two rows apart.
  const steady = alike.length > 1 ? undefined : words.find((text) => !/\d/.test(text));
  const context = (element.closest('tr,li,[role=row]') ? undefined : steady) ?? words[0];
  const twins = new Set(alike.map((each) => choiceOf(each, {}))).size > 1 || undefined;
  return { landmark: { ...landmark, context }, field: { twins, around: words.slice(0, maxAround) } };
}

export function landmarkOf(chat: string, id: number): Landmark {
  return placeOf(chat, id).landmark;
}

/** All that a recording keeps of an action's target. */
export interface Recorded {
  landmark: Landmark;
  field: Field;
}

export function recordOf(chat: string, id: number): Recorded {
  const { own, ...facts } = factsOf(elementOf(id));
  const target = placeOf(chat, id);
  const { landmark, field } = own ? placeOf(chat, idOf(own)) : target;
  // Only a row is told apart by its other words, and the journal need not hold those of every form.
  const around = facts.listed || field.twins ? field.around : undefined;
  return { landmark: target.landmark, field: { ...facts, twins: field.twins, around, own: own && landmark } };
}

function fitsOf(entries: Entry[], landmark: Landmark): Element[] {
  const whole = namesakes(entries, landmark);
  const holdsName = ({ kind, role, name, concealed }: Entry): boolean =>
    !concealed &&
    (kind === 'control' && role !== 'clickable' ? role : plain) === landmark.role &&
    holdsPhrase(fold(name), fold(landmark.name));
  const alike = whole.length || !landmark.partly ? whole : entries.filter(holdsName).map(({ element }) => element);
  const wordsAround = surroundings(entries, alike, landmark.name);
  const given = fold(shorten(landmark.context ?? '', contextLength));
  const isGiven = ({ kind, name, concealed }: Entry): boolean =>
    kind !== 'control' && !concealed && fold(shorten(name, contextLength)) === given;
  const isEarly = performance.now() < drawingMs && alike.some((each) => each.closest(margins));
  const context =
    landmark.varies && !isEarly && new Set(alike.map((each) => choiceOf(each, {}))).size < 2 && !entries.some(isGiven)
      ? ''
      : given;
  const within = (fits: (text: string) => boolean): Element[] =>
    alike.filter((element) => !context || wordsAround(element).map(fold).some(fits));
  const exact = within((text) => text === context);
  return exact.length || !landmark.partly ? exact : within((text) => holdsPhrase(text, context));
}

/** The elements that fit a landmark in every respect, and the frames to search next. */
export function findLandmark(landmark: Landmark): Item[] {
  const page = model(true);
  const entries = inReach(page);
  noteBefore(entries);
  let fitting = fitsOf(entries, landmark);
  // The icon "close" is not the button "Close", although names are otherwise compared in any case.
  const isSure = fitting.some((element) => entryOf(element).name === landmark.name);
  if (!isSure && [landmark.name, landmark.context].some(mentionsIcon)) {
    const spelt = inSpelt(page, (spelt) => fitsOf(inReach(spelt), landmark));
    if (spelt.length) fitting = spelt;
  }
  const choices = [...Map.groupBy(fitting, (element) => choiceOf(element, {})).values()].slice(0, maxCandidates);
  const frames = entries.filter(({ kind }) => kind === 'frame');
  return [...choices.map(([element]) => entryOf(element as Element)), ...frames].map(itemOf);
}
