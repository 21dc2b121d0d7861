// Picks the control that a target means from those that replies have shown, as loosely as a reader would.
import type { Kind, Target } from '../tasks/steps.ts';

export interface Shown {
  role: string;
  name: string;
  /** The words around it, the nearest first. */
  around: string[];
  column?: string;
}

const roles: Record<Kind, RegExp> = {
  link: /^link$/,
  button: /^(button|link|clickable|menuitem|tab)$/,
  field: /^(textbox|searchbox|combobox|select|listbox|spinbutton|slider|password|date|time)$/,
  toggle: /^(checkbox|radio|switch)$/,
  option: /^(option|menuitem\w*)$/,
  editor: /^(textbox|editor)$/,
  cell: /^(grid)?cell$/,
};

/** The roles that a control of each kind is given when a tool does not know better. */
const vague: Partial<Record<Kind, RegExp>> = {
  button: /^(generic|text|combobox|listitem|columnheader|img|menu)$/,
  field: /^(clickable|button)$/,
  toggle: /^(clickable)$/,
  option: /^(clickable|link|button|generic|listitem|text|checkbox)$/,
};

function wordsOf(text: string): string {
  // A quoted value has its line breaks and tabs as escapes.
  const plain = text.replaceAll(/\\[nt]/g, ' ').toLowerCase();
  return ` ${plain.match(/[\p{L}\p{N}]+/gu)?.join(' ') ?? ''} `;
}

export const hasWords = (text: string, words: string): boolean => wordsOf(text).includes(wordsOf(words));

export const holds = (text: string, fact: string | RegExp): boolean =>
  typeof fact === 'string' ? hasWords(text, fact) : fact.test(text);

export const namesOf = ({ name = [] }: Target): string[] => [name].flat();

function nameFit({ name }: Shown, target: Target): number {
  if (target.name === undefined) return 1;
  const fits = namesOf(target).map((wanted) => {
    if (wordsOf(name) === wordsOf(wanted)) return 3;
    return wordsOf(name).startsWith(wordsOf(wanted)) ? 2 : Number(hasWords(name, wanted));
  });
  return Math.max(...fits);
}

function fit(control: Shown, target: Target): number {
  const { kind = 'button', in: within, column } = target;
  const isSure = roles[kind].test(control.role);
  const name = nameFit(control, target);
  if (!name || !(isSure || vague[kind]?.test(control.role))) return 0;
  if (!isSure && kind !== 'toggle' && name < (control.role === 'text' ? 3 : 2)) return 0;
  if (!isSure && kind === 'toggle' && !/switch|check/.test(control.name)) return 0;
  if (column && !hasWords(control.column ?? `${control.name} ${control.around[0]}`, column)) return 0;
  const distance = within ? [control.name, ...control.around].findIndex((words) => hasWords(words, within)) : 0;
  return distance < 0 ? 0 : 1000 + (isSure ? 50 : 0) + name * 100 - distance;
}

/** The best fit, and of equals the earliest in `controls`. */
export function bestFit<T extends Shown>(controls: T[], target: Target): T | undefined {
  const fits = controls.map((control) => fit(control, target));
  const best = Math.max(0, ...fits);
  return best ? controls[fits.indexOf(best)] : undefined;
}
