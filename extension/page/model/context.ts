// Tells controls of one name apart, by the words of their own row, card or section.
import { rows, tableRows } from './clickables.ts';
import { type Entry, speltName } from './entry.ts';
import { isSecret } from './roles.ts';
import { shorten } from './text.ts';
import { isWithin, lineage } from './tree.ts';

/** How many entries away a control's words may be. */
const reach = 40;
const maxLength = 40;

function wordsOf({ kind, role, name, value, concealed, element }: Entry): string {
  if (concealed) return '';
  if (kind !== 'control' || role === 'link' || (role === 'clickable' && name.length > 12)) return name;
  return value && /^(textbox|select|combobox)$/.test(role) && !isSecret(element) ? value : '';
}

/** The words around an entry that are not also around a twin, headings first. */
function wordsAround(all: Entry[], at: number): string[] {
  const entry = all[at] as Entry;
  const isTwin = (other: Entry): boolean => other !== entry && other.role === entry.role && other.name === entry.name;
  const telling = (entries: Entry[]): Entry[] =>
    entries.filter((other) => other !== entry && other.name !== entry.name && wordsOf(other));
  let own: Entry[] = [];
  let [from, to] = [at, at + 1];
  for (const outer of lineage(entry.element).slice(1)) {
    while (at - from < reach && isWithin(outer, all[from - 1]?.element ?? null)) from--;
    while (to - at < reach && isWithin(outer, all[to]?.element ?? null)) to++;
    const within = all.slice(from, to);
    if (within.some(isTwin) || at - from === reach) break;
    own = telling(within);
    if (own.some(({ kind }) => kind === 'heading') || (own.length && outer.matches(rows))) break;
  }
  if (!own.length && !entry.element.closest(tableRows)) {
    // With no box of its own, it belongs to what comes before it.
    const before = all.slice(Math.max(at - reach, 0), at);
    own = telling(before.slice(before.findLastIndex(isTwin) + 1))
      .filter(({ kind, role }) => kind !== 'control' || role === 'link')
      .reverse();
  }
  return own
    .toSorted((a, b) => Number(b.kind === 'heading') - Number(a.kind === 'heading'))
    .flatMap((each) => wordsOf(each).split(/\n| \| /, 4))
    .map((words) => shorten(words, maxLength));
}

function placeInTable({ element }: Entry): string | undefined {
  const row = element.closest('tr');
  return row ? `row ${row.sectionRowIndex + 1}` : undefined;
}

/** The context of each chosen entry that shares its name with another. */
export function contextsOf(chosen: Entry[], all: Entry[], ofAnyKind = false): Map<Entry, string | undefined> {
  // A page's menus and text repeat many links, and a row's own links are the ones that need telling apart.
  const mayNeed = ({ kind, role, element }: Entry): boolean =>
    ofAnyKind || (kind === 'control' && (role !== 'link' || element.closest(tableRows) !== null));
  const wanted = new Set(chosen.filter(mayNeed));
  const places = new Map([...wanted].map(({ name }): [string, number[]] => [name, []]));
  if (wanted.size)
    all.forEach(({ kind, name }, at) => void ((ofAnyKind || kind === 'control') && places.get(name)?.push(at)));
  const known = new Map<number, string[]>();
  const around = (at: number): string[] => known.get(at) ?? (known.set(at, wordsAround(all, at)).get(at) as string[]);
  const contexts = new Map<Entry, string | undefined>();
  for (const twins of places.values()) {
    if (twins.length < 2) continue;
    twins.forEach((at, index) => {
      const entry = all[at] as Entry;
      // A calendar's days are told apart by their order.
      if (!wanted.has(entry) || (!ofAnyKind && entry.role === 'clickable' && /^\d+$/.test(entry.name))) return;
      const differs = (other: Entry): boolean =>
        other.role === entry.role &&
        (entry.role !== 'link' || other.element.getAttribute('href') !== entry.element.getAttribute('href'));
      const neighbours = [twins[index - 1], twins[index + 1]].filter(
        (other) => other !== undefined && differs(all[other] as Entry),
      ) as number[];
      if (!neighbours.length) return;
      const own = around(at).find((words) => neighbours.every((other) => !around(other).includes(words)));
      const spelt = own ? undefined : speltName(entry.element);
      const byIcon = spelt && neighbours.some((other) => speltName((all[other] as Entry).element) !== spelt);
      contexts.set(entry, own ?? (byIcon ? spelt : undefined) ?? placeInTable(entry) ?? around(at)[0]);
    });
  }
  return contexts;
}
