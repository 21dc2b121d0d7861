// Gives one field its value, in the way that page/input/fields.ts planned.
import type { Editing } from '../../page/entries/editing.ts';
import type { Plan, Wish } from '../../page/input/plan.ts';
import type { Action } from './action.ts';
import { type Check, choose, takeSuggestion } from './choosing.ts';
import { Failure } from './failure.ts';
import type { Frame, Remote } from './frame.ts';
import { keyFor, parseChord } from './keys.ts';
import type { Located } from './locate.ts';
import { point } from './pointer.ts';
import { poll } from './timing.ts';
import { insert, press, typeOver } from './typing.ts';

export interface Filled {
  frame: Frame;
  plan: Plan;
  check: Check;
  /** It holds the text as typed, which the page may not count as a choice. */
  onlyTyped?: boolean;
}

const maxSliderKeys = 600;
const editorMs = 500;
const toggleMs = 3000;

export function editing(frame: Frame): Remote<Editing> {
  return frame.entry<Editing>('editing');
}

const key = (action: Action, frame: Frame, name: string, times = 1): Promise<void> =>
  press(action, frame, Array(times).fill(parseChord(name)));

async function typeIn(action: Action, { frame, id }: Located, plan: Plan): Promise<void> {
  const { agent } = frame;
  await agent.focus(id, 'all');
  await typeOver(action, frame, plan.value);
  if (action.watch.left) return;
  // A field may refuse a number until it is whole, or complete a word by itself. A comma may have made a tag.
  if (plan.value && !plan.value.includes(',') && (await action.watch.unlessLeft(agent.holds(plan))) === 'no') {
    await agent.focus(id, 'all');
    await insert(action, frame, plan.value);
  }
  if (plan.method === 'type') await action.watch.unlessLeft(agent.leavePicker(id));
}

/** A widget may take a few frames to put its field back. */
async function isDropped({ watch }: Action, frame: Frame, plan: Plan): Promise<boolean> {
  if (!watch.left) await watch.settle(frame);
  return !watch.left && (await watch.unlessLeft(frame.agent.holds(plan))) === 'no';
}

/** A part of a date takes nothing but its digits: other keys step it. */
async function typeSegment(action: Action, { frame, id }: Located, { value }: Plan): Promise<void> {
  await frame.agent.focus(id, 'all');
  await press(action, frame, [...value].map(keyFor));
}

/** Moves a slider by its keys, which are exact, or by a click on its track if it has none. */
async function slide(action: Action, field: Located, wanted: number): Promise<void> {
  const { frame, id } = field;
  const position = async (): Promise<number> => {
    await frame.agent.pulse();
    return (await frame.agent.rangeOfSlider(id)).now;
  };
  const clickTrack = async (): Promise<void> =>
    point(action, { ...field, ...(await frame.agent.placeOnTrack(id, wanted)) }, 'click');
  const nudge = async (keys: [less: string, more: string], from: number, times: number): Promise<number> => {
    await frame.agent.focus(id, 'end');
    await key(action, frame, keys[Number(wanted > from)] as string, times);
    return position();
  };
  const start = await position();
  if (start === wanted) return;
  for (const keys of [
    ['ArrowLeft', 'ArrowRight'],
    ['ArrowDown', 'ArrowUp'],
  ] as Array<[string, string]>) {
    let now = await nudge(keys, start, 1).catch((error: unknown) =>
      error instanceof Failure ? start : Promise.reject(error),
    );
    const step = (now - start) * Math.sign(wanted - start);
    if (step <= 0) continue;
    if (Math.abs(wanted - now) / step > maxSliderKeys / 10 && field.role === 'slider') {
      await clickTrack();
      now = await position();
    }
    const times = Math.min(Math.round(Math.abs(wanted - now) / step), maxSliderKeys);
    if (times) await nudge(keys, now, times);
    return;
  }
  await clickTrack();
}

/** Returns the whole text that the field should then hold. */
async function replacePassage(action: Action, { frame, id }: Located, { replace = '', value }: Wish): Promise<string> {
  const { edits, result } = await editing(frame).planEdits(id, replace, value);
  if (!edits) await action.send(frame, () => frame.agent.writeWidget(id, result));
  for (const { span, text } of edits ?? []) {
    await editing(frame).selectSpan(id, span);
    await frame.agent.expectKeys();
    await (text ? insert(action, frame, text) : key(action, frame, 'Backspace'));
    // An editor takes the change into its own document before the next one may be aimed.
    await frame.agent.pulse();
  }
  if (edits?.length) {
    await frame.agent.expectKeys();
    await key(action, frame, 'ArrowRight');
  }
  return result;
}

/** Empties a rich editor first, or the new text would take the old first block's format. */
async function clearEditor(action: Action, { frame, id }: Located): Promise<void> {
  await frame.agent.focus(id, 'all');
  await press(action, frame, [parseChord('Control+a'), parseChord('Backspace')]);
  await frame.agent.pulse();
  await frame.agent.expectKeys();
  // In an empty heading or list item, one more makes it a paragraph.
  if (await frame.agent.hasBlockFormat(id)) await press(action, frame, [parseChord('Backspace')]);
}

/** A grid's cell becomes a field on a double click, and Enter ends that. */
async function editCell(action: Action, cell: Located, wish: Wish): Promise<void> {
  const { frame } = cell;
  const before = await frame.agent.focusedField();
  await point(action, cell, 'double_click');
  const id = await poll(editorMs, action.tab.signal, async () => {
    const focused = await frame.agent.focusedField();
    return focused === before ? undefined : focused;
  });
  if (!id) throw new Failure('The cell was double-clicked, but it opened no field, so it was not set.');
  const { plan } = await fill(action, { ...(await frame.agent.describe(id)), frame }, wish);
  await action.watch.settle(frame);
  if ((await frame.agent.focusedField()) !== plan.id) return;
  await frame.agent.expectKeys();
  await key(action, frame, 'Enter');
}

/** A switch may move only once its server agrees, and a second click would then move it back. */
async function checkToggle({ tab, watch }: Action, { agent }: Frame, plan: Plan): ReturnType<Check> {
  let verdict: Awaited<ReturnType<Check>> = 'no';
  await poll(toggleMs, tab.signal, async () => {
    verdict = await agent.holds(plan);
    return verdict !== 'no';
  });
  return verdict === 'no' && (watch.unfinished || (await agent.isBusy(plan.id))) ? 'unknown' : verdict;
}

export async function fill(action: Action, target: Located, wish: Wish): Promise<Filled> {
  const { frame } = target;
  const { agent } = frame;
  const plan = await agent.planFill(target.id, wish);
  const field = { ...target, id: plan.id, locator: undefined, words: undefined };
  const { value } = wish;
  switch (plan.method) {
    case 'click':
      await point(action, field, 'click');
      return { frame, plan, check: () => checkToggle(action, frame, plan) };
    case 'ticks':
      for (const { method, id } of plan.parts ?? [])
        if (method === 'click') await point(action, { ...field, id }, 'click');
      break;
    case 'assign':
      await action.send(frame, () => agent.assign(plan.id, wish));
      break;
    case 'widget':
      await action.send(frame, () => agent.writeWidget(plan.id, plan.value));
      break;
    case 'choose':
      return { frame, plan, check: await choose(action, field, { value }) };
    case 'type':
      await typeIn(action, field, plan);
      // A date picker drops what it cannot read, and most can read an ISO date.
      if (plan.otherwise && (await isDropped(action, frame, plan))) {
        plan.value = plan.otherwise;
        await typeIn(action, field, plan);
      }
      break;
    case 'suggest':
      await agent.beginChoosing(plan.id);
      await typeIn(action, field, plan);
      // A search box's suggestion would start the search.
      if (!value || /search|搜索/i.test(field.name) || (await takeSuggestion(action, field, value))) break;
      return { frame, plan, check: () => agent.holds(plan), onlyTyped: true };
    case 'insert':
      await clearEditor(action, field);
      if (value) await insert(action, frame, value);
      await agent.expectKeys();
      await key(action, frame, 'End');
      break;
    case 'html':
      plan.value = await editing(frame).textOfHtml(plan.id, value);
      await clearEditor(action, field);
      await editing(frame).pasteHtml(plan.id, value);
      break;
    case 'passage':
      plan.value = await replacePassage(action, field, wish);
      break;
    case 'boxes':
      for (const part of plan.parts ?? [])
        if (part.method !== 'none')
          await (part.method === 'type' ? typeIn : typeSegment)(action, { ...field, id: part.id }, part);
      break;
    case 'segment':
      await typeSegment(action, field, plan);
      break;
    case 'slide':
      await slide(action, field, Number(plan.value));
      break;
    case 'cell':
      await editCell(action, field, wish);
      break;
    case 'none':
      break;
  }
  return { frame, plan, check: () => agent.holds(plan) };
}

/** Refuses what `fill` would, touching nothing. */
export async function checkFill({ frame, id }: Located, wish: Wish, later: boolean): Promise<void> {
  const plan = await frame.agent.planFill(id, wish, later);
  if (plan.method === 'passage' && !later) await editing(frame).planEdits(plan.id, wish.replace ?? '', wish.value);
  if (plan.method === 'html') await editing(frame).textOfHtml(plan.id, wish.value);
}
