// The lists of an RTF file, for the items that do not come with their number written out.
import type { Level, List } from '../flow/lists.ts';
import type { Fonts } from './fonts.ts';
import { type Group, groupsBelow, groupsIn, valueIn } from './groups.ts';

const formats: Record<number, string> = {
  0: 'decimal',
  1: 'upperRoman',
  2: 'lowerRoman',
  3: 'upperLetter',
  4: 'lowerLetter',
  5: 'ordinal',
  6: 'cardinalText',
  7: 'ordinalText',
  10: 'ideographDigital',
  11: 'japaneseCounting',
  18: 'decimalEnclosedCircle',
  22: 'decimalZero',
  23: 'bullet',
  30: 'ideographTraditional',
  37: 'chineseCounting',
  38: 'chineseLegalSimplified',
  39: 'chineseCountingThousand',
  60: 'α',
  61: 'Α',
  255: 'none',
};

function levelOf(group: Group, fonts: Fonts): Level {
  // The first character is the length, and those below 9 stand for the levels' counts.
  const text = fonts.textOf(groupsIn(group, 'leveltext')[0], { font: valueIn(group, 'f'), substitutes: 1, skip: 0 });
  const signs = [...text.slice(1).replace(/;$/, '')];
  return {
    format: formats[valueIn(group, 'levelnfc') ?? 0] ?? 'unknown',
    pattern: signs.map((sign) => (sign < '\t' ? `%${sign.charCodeAt(0) + 1}` : sign)).join(''),
    start: valueIn(group, 'levelstartat') ?? 1,
    restartsAfter: valueIn(group, 'levelnorestart') ? 0 : undefined,
    legal: Boolean(valueIn(group, 'levellegal')),
  };
}

/** By the number that a paragraph's \ls gives. */
export function listsOf(root: Group, fonts: Fonts): Map<number | undefined, List> {
  const definitions = new Map(
    groupsBelow(groupsIn(root, 'listtable')[0], 'list').map((list) => [valueIn(list, 'listid'), list]),
  );
  const instances = groupsBelow(groupsIn(root, 'listoverridetable')[0], 'listoverride').map(
    (instance): [number, List] => {
      const [id, overrides] = [valueIn(instance, 'listid'), groupsIn(instance, 'lfolevel')];
      const levels = groupsIn(definitions.get(id), 'listlevel').map((level, depth) =>
        levelOf(groupsIn(overrides[depth], 'listlevel')[0] ?? level, fonts),
      );
      const restarts = overrides.map((override, depth) =>
        valueIn(override, 'listoverridestartat')
          ? (valueIn(override, 'levelstartat') ?? levels[depth]?.start)
          : undefined,
      );
      return [valueIn(instance, 'ls') ?? -1, { series: String(id), levels, restarts }];
    },
  );
  return new Map(instances);
}
