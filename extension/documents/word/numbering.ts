// Which list a paragraph is in. gateway/documents/wordlists.go follows the same rules.
import { type Level, type List, listLevels } from '../flow/lists.ts';
import { inFont } from '../flow/symbols.ts';
import { child, children, numberOf, switchAt, type Tag, valueAt } from '../flow/xml.ts';
import { fontOf, type Styles } from './styles.ts';

interface StyledList extends List {
  /** By level, the ID of the paragraph style that is tied to it. */
  styles: Array<string | undefined>;
}

/** A custom format is named by its first numbers, as in "001, 002, 003, ...". */
export const formatOf = (numFmt?: Tag): string | undefined =>
  numFmt?.attributes.format?.split(',')[0] ?? valueAt(numFmt);

function levelOf(tag: Tag): Level {
  const format = formatOf(child(tag, 'numFmt')) ?? 'decimal';
  const pattern = switchAt(tag, 'rPr', 'vanish') ? '' : (valueAt(tag, 'lvlText') ?? '');
  return {
    format,
    pattern: format === 'bullet' ? inFont(pattern, fontOf(child(tag, 'rPr'))) : pattern,
    start: numberOf(valueAt(tag, 'start')) ?? 0,
    restartsAfter: numberOf(valueAt(tag, 'lvlRestart')),
    legal: switchAt(tag, 'isLgl'),
  };
}

const byLevel = (tags: Tag[]): Array<Tag | undefined> =>
  Array.from({ length: listLevels }, (_, depth) => tags.find(({ attributes }) => Number(attributes.ilvl) === depth));

export class Numbering {
  private readonly lists = new Map<string | undefined, StyledList>();

  constructor(root: Tag | undefined, styles: Styles) {
    const definitions = new Map(children(root, 'abstractNum').map((each) => [each.attributes.abstractNumId, each]));
    const instances = new Map(children(root, 'num').map((each) => [each.attributes.numId ?? '', each]));
    const definitionOf = (id?: string): Tag | undefined =>
      definitions.get(valueAt(instances.get(id ?? ''), 'abstractNumId'));
    for (const [id, instance] of instances) {
      // A definition may only name a list style, which leads to the real one.
      const [listStyle] = styles.lineage(valueAt(definitionOf(id), 'numStyleLink'));
      const definition = definitionOf(valueAt(listStyle, 'pPr', 'numPr', 'numId')) ?? definitionOf(id);
      const overrides = byLevel(children(instance, 'lvlOverride'));
      const levels = byLevel(children(definition, 'lvl')).map(
        (level, depth) => child(overrides[depth], 'lvl') ?? level,
      );
      this.lists.set(id, {
        series: definition?.attributes.abstractNumId ?? `of ${id}`,
        levels: levels.map((level) => level && levelOf(level)),
        restarts: overrides.map((override) => numberOf(valueAt(override, 'startOverride'))),
        styles: levels.map((level) => valueAt(level, 'pStyle')),
      });
    }
    this.lists.delete('0');
  }

  placeOf(paragraph: Tag, styles: Tag[]): { list: List; depth: number } | undefined {
    const setting = (holder: Tag, name: string): string | undefined => valueAt(holder, 'pPr', 'numPr', name);
    const list = this.lists.get([paragraph, ...styles].map((each) => setting(each, 'numId')).find(Boolean));
    if (!list) return undefined;
    for (const holder of [paragraph, ...styles]) {
      const tied = list.styles.indexOf(holder.attributes.styleId ?? '');
      const depth = tied >= 0 ? tied : numberOf(setting(holder, 'ilvl'));
      if (depth !== undefined) return { list, depth };
    }
    return { list, depth: 0 };
  }
}
