// Reading one value by where it stands. wasm/recording/figures.go works out that place.
import { model } from '../model/model.ts';
import { shownText } from '../model/region.ts';
import { isSecret } from '../model/roles.ts';
import { oneLine } from '../model/text.ts';
import { placesOf } from './cells.ts';

const bare = (text: string): string =>
  oneLine(text)
    .replace(/\s*[:：]$/, '')
    .toLowerCase();

/** Every value that fits: after a label in the same text, in the field of that name, or in the text that follows. */
export function valuesAt({ label, row, column }: { label?: string; row?: string; column?: string }): string[] {
  const entries = model(true).entries.filter(({ concealed, echo, name }) => !concealed && !echo && name);
  if (!label) return placesOf(entries, { row, column }).map((cell) => oneLine(shownText(cell)));
  const wanted = bare(label);
  const beside = entries.flatMap((entry, index) => {
    if (bare(entry.name) !== wanted) return [];
    if (entry.kind === 'control') return (!isSecret(entry.element) && entry.value) || [];
    const next = entries[index + 1];
    return next && (next.kind !== 'control' || next.role === 'link') ? next.name : [];
  });
  if (beside.length) return beside;
  const after = entries.flatMap(({ kind, name }) => {
    const at = kind === 'control' ? -1 : name.toLowerCase().indexOf(wanted);
    return at < 0 ? [] : { starts: at === 0, rest: name.slice(at + wanted.length) };
  });
  // "Total:" is not "Total tax:", nor "Subtotal:".
  const best = [
    after.filter(({ starts, rest }) => starts && /^\s*[:：]/.test(rest)),
    after.filter(({ starts }) => starts),
    after,
  ];
  return (best.find(({ length }) => length) ?? []).map(({ rest }) => rest.replace(/^[\s:：]+/, '')).filter(Boolean);
}
