import type { Tag } from '../flow/xml.ts';
import { equationText } from '../office/equations.ts';
import type { Fonts, Writing } from './fonts.ts';
import { type Group, groupsIn, isWord } from './groups.ts';

const settings = /^(chr|begChr|endChr|sepChr|type|pos|show|\w+Hide)$/;

/** RTF writes Word's elements of an equation as groups, with an "m" before each name. */
export function equationOf(math: Group, fonts: Fonts, writing: Writing): string {
  function tagsIn(parent: Group): Tag[] {
    return groupsIn(parent).flatMap((group): Tag[] => {
      const name = group.name.slice(1);
      if (group.name === 'mmathPict') return [];
      const hasText = group.items.some((item) => typeof item === 'string' || (isWord(item) && item.word === 'u'));
      if (hasText && !settings.test(name) && !groupsIn(group).some((inner) => inner.name.startsWith('m'))) {
        return [{ name: 't', attributes: {}, content: [fonts.textOf(group, writing)] }];
      }
      if (!group.name.startsWith('m') || name === 'r') return tagsIn(group);
      if (settings.test(name)) return [{ name, attributes: { val: fonts.textOf(group, writing).trim() }, content: [] }];
      return [{ name, attributes: {}, content: tagsIn(group) }];
    });
  }
  return tagsIn(math).map(equationText).join('');
}
