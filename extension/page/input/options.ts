// Which of several choices a value names.
import { note, speltName } from '../model/entry.ts';
import { mentionsIcon } from '../model/icons.ts';
import { holdsPhrase, oneLine } from '../model/text.ts';
import { type Item, Refusal } from '../protocol.ts';

const maxListed = 30;

const plain = (text: string): string => oneLine(text).toLowerCase();

export const isSameLabel = (a: string, b: string): boolean => plain(a) === plain(b);

/** The one choice that a value names: by its label, its value, or else whole words of its label. */
export function pick<T extends Element>(
  choices: T[],
  value: string,
  labelOf: (choice: T) => string,
  exactly = false,
): T {
  // Reading the labels is what comes across their icons.
  const maySpell = !choices.some((choice) => isSameLabel(labelOf(choice), value)) && mentionsIcon(value);
  const tests = [
    (choice: T) => isSameLabel(labelOf(choice), value),
    (choice: T) => choice.getAttribute('value') === value,
    (choice: T) => maySpell && speltName(choice) === value,
    (choice: T) => !exactly && holdsPhrase(plain(labelOf(choice)), plain(value)),
  ];
  const found = tests.map((test) => choices.filter(test)).find((matches) => matches.length) ?? [];
  const [first] = found;
  if (first && new Set(found.map(labelOf)).size === 1) return first;
  const listed = (first ? found : choices).slice(0, maxListed);
  throw new Refusal(
    first ? 'Several options match:' : `No option matches. There are ${choices.length}:`,
    listed.map((choice): Item => ({ ...note(oneLine(labelOf(choice)).slice(0, 80)), kind: 'text', role: 'option' })),
  );
}

/** The labels in a list of them. One that is `known` may itself hold commas. */
export function labelsIn(value: string, known: string[]): string[] {
  if (/^\[("(\\.|[^"\\])*",?\s*)*\]$/.test(value.trim()))
    return [...value.matchAll(/"((?:\\.|[^"\\])*)"/g)].map(([, label = '']) => label.replace(/\\(.)/g, '$1'));
  const parts = value.split(/(?<=[,，、\n])/);
  const labels: string[] = [];
  const joined = (from: number, to: number): string =>
    parts
      .slice(from, to)
      .join('')
      .replace(/[,，、\n]$/, '')
      .trim();
  for (let from = 0; from < parts.length; ) {
    let to = Math.min(parts.length, from + 6);
    while (to > from + 1 && !known.some((label) => isSameLabel(label, joined(from, to)))) to--;
    labels.push(joined(from, to));
    from = to;
  }
  return labels.filter(Boolean);
}

export function optionsFor(select: HTMLSelectElement, value: string): HTMLOptionElement[] {
  const offered = [...select.options].filter((option) => !option.hidden);
  const names = select.multiple
    ? labelsIn(
        value,
        offered.map(({ label }) => label),
      )
    : [value.trim()];
  const options = names.map((name) => pick(offered, name, ({ label }) => label));
  if (options.some((option) => option.matches(':disabled'))) throw new Refusal('That option is disabled.');
  return offered.filter((option) => options.includes(option));
}
