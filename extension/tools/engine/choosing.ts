// Choosing from a list that the page draws itself.
import type { Option } from '../../page/input/dropdown.ts';
import type { Verdict } from '../../page/input/read-back.ts';
import type { Item } from '../../page/protocol.ts';
import type { Action } from './action.ts';
import { Failure, NoAnswer } from './failure.ts';
import { parseChord } from './keys.ts';
import type { Located } from './locate.ts';
import { point } from './pointer.ts';
import { poll } from './timing.ts';
import { press, type } from './typing.ts';

const maxListPages = 60;
const closingMs = 400;
const maxChoices = 100;
export const optionsMs = 1500;

interface Choice {
  /** An option's label, or several of them for a list that takes several. */
  value: string;
  /** Such a list keeps the choices that it has. */
  adds?: boolean;
  ms?: number;
  selector?: string;
}

/** Says, once the page has settled, whether a field holds what it was given. */
export type Check = () => Promise<Verdict>;

class List {
  /** Why the last search found no option. */
  private refusal?: Failure;

  constructor(
    private readonly action: Action,
    private readonly control: Located,
    private readonly choice: Choice,
  ) {}

  private get agent(): Located['frame']['agent'] {
    return this.control.frame.agent;
  }

  private async settle(): Promise<void> {
    await this.action.watch.settle(this.control.frame);
  }

  async open(): Promise<void> {
    await point(this.action, this.control, 'click');
    await this.settle();
    if (this.action.watch.left) throw new Failure('Clicking the control left the page, so no option was chosen.');
  }

  shown(text: string, exactly: boolean): Promise<Option | undefined> {
    return this.agent.findOption(this.control.id, text, exactly, this.choice.selector).catch((error: unknown) => {
      if (!(error instanceof Failure) || error instanceof NoAnswer) throw error;
      this.refusal = error;
      return undefined;
    });
  }

  private async scroll(move: 'top' | 'down'): Promise<boolean> {
    const moved = await this.agent.scrollOptions(this.control.id, move, this.choice.selector);
    if (moved) await this.settle();
    return moved;
  }

  /** Finds an option, by the list's search box or else by scrolling it. */
  async find(text: string): Promise<Option> {
    let option = await this.shown(text, true);
    const unfiltered = this.refusal;
    if (!option && (await this.agent.selectSearchText())) {
      await type(this.action, this.control.frame, text);
      await this.settle();
    } else if (!option) {
      await this.scroll('top');
      option = await this.shown(text, true);
      for (let page = 0; !option && page < maxListPages && (await this.scroll('down')); page++) {
        option = await this.shown(text, true);
      }
    }
    option ??= await poll(this.choice.ms ?? optionsMs, this.action.tab.signal, () => this.shown(text, false));
    if (option) return option;
    if (await this.agent.selectSearchText()) await press(this.action, this.control.frame, [parseChord('Delete')]);
    // A search that finds nothing leaves no options to show.
    const isFuller =
      !this.refusal?.message.startsWith('Several') &&
      (unfiltered?.evidence.length ?? 0) > (this.refusal?.evidence.length ?? 0);
    throw isFuller ? unfiltered : this.refusal;
  }

  async click(option: Item): Promise<void> {
    await point(this.action, { ...option, frame: this.control.frame }, 'click');
  }

  /** Takes out a choice: by its option, by the cross on its tag, or else by deleting the tag. */
  async remove(label: string): Promise<void> {
    const { id, frame } = this.control;
    await this.reopen();
    const cross = (await this.shown(label, true)) ?? (await this.agent.removerOf(id, label));
    const tag = cross ? undefined : await this.agent.tagOf(id, label);
    await this.click(cross ?? tag ?? (await this.find(label)));
    if (!tag) return;
    await this.agent.expectKeys();
    await press(this.action, frame, [parseChord('Backspace')]);
  }

  async staysOpen(afterChoice?: Item): Promise<boolean> {
    const { action, control } = this;
    await this.settle();
    if (action.watch.left || control.role === 'listbox') return false;
    return Boolean(await action.watch.unlessLeft(this.agent.isListOpen(control.id, afterChoice?.id)));
  }

  /** After a click in a list of several choices, which may have closed it. */
  async reopen(): Promise<void> {
    await this.settle();
    if (!(await this.agent.isListOpen(this.control.id))) await this.open();
  }

  /**
   * An open list would cover the next control, and some lists apply their choices as they close. Escape comes late, since
   * it can close a dialog too. `afterChoice`, the list may have given way to the next level of a menu, which stays.
   */
  async close(afterChoice?: Item): Promise<void> {
    const { action, control } = this;
    const isOpen = (): Promise<boolean> => this.staysOpen(afterChoice);
    if (!(await isOpen())) return;
    await this.agent.blurList();
    if (!(await isOpen())) return;
    await this.agent.blurList(true);
    await press(action, control.frame, [parseChord('Escape')]);
    const hasClosed = await poll(closingMs, action.tab.signal, async () => !(await isOpen()));
    if (!hasClosed) await point(action, control, 'click');
  }
}

/** Clicks only what is missing or too much, since a second click on an option takes it out again. */
async function chooseSeveral(list: List, control: Located, { value, adds }: Choice): Promise<Check> {
  const { frame, id } = control;
  const { agent } = frame;
  const labels = await agent.labelsFor(id, value);
  if (labels.length > maxChoices) throw new Failure(`Give at most ${maxChoices} options.`);
  const had = await agent.chosenLabels(id);
  const isAmong = (label: string, others: string[]): boolean =>
    others.some((other) => other.toLowerCase() === label.toLowerCase());
  const wanted: Option[] = [];
  const unwanted: string[] = [];
  const removeUnwanted = async (): Promise<void> => {
    const settled = [...labels, ...wanted.map(({ name }) => name), ...unwanted];
    for (const label of adds ? [] : had.filter((each) => !isAmong(each, settled))) {
      unwanted.push(label);
      await list.remove(label);
    }
  };
  for (const label of labels) {
    // Some lists no longer offer what is chosen.
    if (isAmong(label, had) && !(await list.shown(label, true))) continue;
    await list.reopen();
    // A full list offers nothing until there is room.
    if (await agent.offersNothing(id)) await removeUnwanted().then(() => list.reopen());
    const option = await list.find(label);
    wanted.push(option);
    if (!option.chosen) await list.click(option);
  }
  await removeUnwanted();
  await list.close();
  return async () => {
    const verdicts = await Promise.all([
      ...wanted.map((option) => agent.holdsOption(id, option)),
      ...unwanted.map(async (label): Promise<Verdict> => ((await agent.isTagged(id, label)) ? 'no' : 'reformatted')),
    ]);
    return (['no', 'gone', 'unknown'] as const).find((verdict) => verdicts.includes(verdict)) ?? 'reformatted';
  };
}

/** Opens a list and clicks the options that a value names. */
export async function choose(action: Action, control: Located, choice: Choice): Promise<Check> {
  const { agent } = control.frame;
  const list = new List(action, control, choice);
  if (!(await agent.beginChoosing(control.id))) await list.open();
  try {
    if (await agent.isMultiple(control.id, choice.value)) return await chooseSeveral(list, control, choice);
    const option = await list.find(choice.value);
    if (!option.ticked) await list.click(option);
    // A list that stays open with another option ticked takes several, though its markup did not say so.
    if (!choice.adds && (await list.staysOpen(option))) {
      for (const label of await agent.chosenLabels(control.id)) if (label !== option.name) await list.remove(label);
    }
    await list.close(option);
    return () => agent.holdsOption(control.id, option);
  } catch (error) {
    if (error instanceof Failure && !(error instanceof NoAnswer) && !action.watch.left) await list.close();
    throw error;
  }
}

/** After typing in a field that suggests, clicks the suggestion that is just what was typed. Returns whether there was one. */
export async function takeSuggestion(action: Action, control: Located, value: string): Promise<boolean> {
  await action.watch.settle(control.frame);
  const list = new List(action, control, { value });
  const option = action.watch.left ? undefined : await list.shown(value, true);
  if (option) await list.click(option);
  return Boolean(option);
}
