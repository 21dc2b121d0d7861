// The formatting that holds until its group ends.
import type { Look } from '../flow/flow.ts';
import type { Writing } from './fonts.ts';
import type { Word } from './groups.ts';

export interface Layout {
  style?: number;
  outline?: number;
  list?: number;
  level?: number;
  /** How deep in tables it is. */
  table?: number;
}

export interface Format extends Writing {
  look: Look;
  hidden?: boolean;
  deleted?: boolean;
  layout: Layout;
  /** Within the definition of a nested table's row. */
  inNestedRow?: boolean;
}

const switches = new Map<string, keyof Look>([
  ['b', 'bold'],
  ['i', 'italic'],
  ['strike', 'struck'],
  ['striked', 'struck'],
]);
const scripts = new Map<string, Look['script']>([
  ['super', 'raised'],
  ['sub', 'lowered'],
  ['nosupersub', undefined],
]);
const layouts = new Map<string, keyof Layout>([
  ['s', 'style'],
  ['outlinelevel', 'outline'],
  ['ls', 'list'],
  ['ilvl', 'level'],
  ['itap', 'table'],
]);

/** `look` and `layout` are replaced, never changed, as groups share them. */
export function applyWord(format: Format, { word, value }: Word): void {
  const [isOn, switched, placed] = [value !== 0, switches.get(word), layouts.get(word)];
  if (switched) format.look = { ...format.look, [switched]: isOn };
  else if (placed) format.layout = { ...format.layout, [placed]: value };
  else if (scripts.has(word)) format.look = { ...format.look, script: isOn ? scripts.get(word) : undefined };
  // Older programs only shift the text, in half points.
  else if (word === 'up' || word === 'dn')
    format.look = { ...format.look, script: (value ?? 6) < 4 ? undefined : word === 'up' ? 'raised' : 'lowered' };
  else if (word === 'v') format.hidden = isOn;
  else if (word === 'deleted') format.deleted = isOn;
  else if (word === 'intbl') format.layout = { ...format.layout, table: format.layout.table || 1 };
  else if (word === 'pard') format.layout = {};
  else if (word === 'plain')
    Object.assign(format, { look: { link: format.look.link }, hidden: false, deleted: false, font: undefined });
}
