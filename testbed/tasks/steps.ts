// The words in which a task is written. They name no tool, no ref and no selector.
import type { ApplicationName, StateOf } from '../testbed.ts';

export type Kind = 'link' | 'button' | 'field' | 'toggle' | 'option' | 'editor' | 'cell';

/** A thing on the page, as a person would point it out. */
export interface Target {
  /** Its words. Of several, any will do: tools differ in what they call a control that has only an icon. */
  name?: string | string[];
  kind?: Kind;
  /** Words of its row or section. */
  in?: string;
  column?: string;
}

export type Widget = 'text' | 'select' | 'toggle' | 'dropdown' | 'search' | 'multiple' | 'slider' | 'date' | 'calendar';

export interface Click {
  do: 'click';
  target: Target;
  /** What follows is on the page, menu or dialog that this opens, so it cannot be in the same request. */
  opens?: boolean;
}

export interface SetValue {
  do: 'set';
  target: Target;
  value: string;
  widget: Widget | 'code' | 'cell';
  /** Where the referee finds the true value: a key of `Truth.values`. */
  at?: string;
  /** The clicks and keys that a person would use, where they are not the widget's usual ones. */
  byHand?: Step[];
}

export interface Replace {
  do: 'replace';
  target: Target;
  widget: 'code' | 'rich';
  passage: string;
  value: string;
  at: string;
}

/** Types `text` and then presses `keys`, in the target or wherever the focus is. */
export interface Keys {
  do: 'keys';
  target?: Target;
  text?: string;
  keys: string[];
  opens?: boolean;
}

export interface Read {
  do: 'read';
  facts: Array<string | RegExp>;
  from: 'page' | 'grid' | 'code' | 'markup';
  /** The facts show the last action's outcome, so earlier replies do not count, and the task stands without them. */
  outcome?: boolean;
}

export type Step = Click | SetValue | Replace | Keys | Read;

export interface Task<Name extends ApplicationName = ApplicationName> {
  name: string;
  application: Name;
  /** The page that the user is on. */
  start: string;
  message: string;
  steps: Step[];
  /** Turns the seeded data into what must be stored in the end. Nothing else may differ. */
  change?(state: StateOf<Name>): void;
}

const named =
  (kind: Kind) =>
  (name?: Target['name'], within?: string, column?: string): Target => ({ kind, name, in: within, column });

export const link = named('link');
export const button = named('button');
export const field = named('field');
export const toggle = named('toggle');
export const option = named('option');
export const editor: Target = { kind: 'editor' };
export const cell = (row: string, column: string, shows: string): Target => named('cell')(shows, row, column);

export const click = (target: Target): Click => ({ do: 'click', target });
export const open = (target: Target): Click => ({ do: 'click', target, opens: true });
export const press = (...keys: string[]): Keys => ({ do: 'keys', keys });
export const type = (target: Target | undefined, text: string, ...keys: string[]): Keys => ({
  do: 'keys',
  target,
  text,
  keys,
});
export const search = (target: Target, text: string): Keys => ({ ...type(target, text, 'Enter'), opens: true });

export function set(
  widget: SetValue['widget'],
  target: Target | string,
  value: string,
  at?: string,
  byHand?: Step[],
): SetValue {
  return { do: 'set', widget, target: typeof target === 'string' ? field(target) : target, value, at, byHand };
}

export const fill = (target: Target | string, value: string, at?: string): SetValue => set('text', target, value, at);
export const tick = (target: Target, at?: string, value = true): SetValue => set('toggle', target, String(value), at);

export function replace(widget: Replace['widget'], passage: string, value: string, at = 'document'): Replace {
  return { do: 'replace', target: editor, widget, passage, value, at };
}

export const read = (from: Read['from'], ...facts: Read['facts']): Read => ({ do: 'read', from, facts });
export const confirm = (...facts: Read['facts']): Read => ({ ...read('page', ...facts), outcome: true });

/** The one record that has these values. */
export function one<T extends object>(records: T[], values: Partial<T>): T {
  const found = records.filter((record) =>
    Object.entries(values).every(([key, value]) => record[key as keyof T] === value),
  );
  if (found.length !== 1) throw new Error(`${found.length} records have ${JSON.stringify(values)}.`);
  return found[0] as T;
}
