// What a paragraph or a run takes from its styles.
import type { Look } from '../flow/flow.ts';
import { child, children, isTrue, numberOf, switchAt, type Tag, valueAt } from '../flow/xml.ts';

export interface RunLook extends Look {
  hidden: boolean;
  font?: string;
}

const maxAncestors = 32;

function firstOf<Value>(styles: Tag[], read: (style: Tag) => Value | undefined): Value | undefined {
  return styles.map(read).find((value) => value !== undefined);
}

export function fontOf(settings: Tag | undefined): string | undefined {
  const { ascii, hAnsi, asciiTheme } = child(settings, 'rFonts')?.attributes ?? {};
  return asciiTheme ?? ascii ?? hAnsi;
}

export class Styles {
  private readonly byId: Map<string | undefined, Tag>;
  private readonly defaults?: Tag;
  private readonly usual?: string;

  constructor(root: Tag | undefined) {
    const all = children(root, 'style');
    this.byId = new Map(all.map((style) => [style.attributes.styleId ?? '', style]));
    this.defaults = child(root, 'docDefaults', 'rPrDefault', 'rPr');
    this.usual = all.find(
      ({ attributes }) => attributes.type === 'paragraph' && isTrue(attributes.default),
    )?.attributes.styleId;
  }

  /** A style, then those that it is based on. */
  lineage(id: string | undefined): Tag[] {
    const found: Tag[] = [];
    for (
      let style = this.byId.get(id);
      style && found.length < maxAncestors;
      style = this.byId.get(valueAt(style, 'basedOn'))
    ) {
      found.push(style);
    }
    return found;
  }

  ofParagraph(paragraph: Tag): Tag[] {
    return this.lineage(valueAt(paragraph, 'pPr', 'pStyle') ?? this.usual);
  }

  /** A style's ID differs with Word's language, while its name does not. */
  headingOf(paragraph: Tag): number | undefined {
    const [id, styles] = [valueAt(paragraph, 'pPr', 'pStyle'), this.ofParagraph(paragraph)];
    const name = valueAt(styles[0], 'name') ?? id ?? '';
    const named = /^title$/i.test(name) ? 1 : numberOf(/^heading ?([1-9])$/i.exec(name)?.[1]);
    const outline = firstOf([paragraph, ...styles], (each) => numberOf(valueAt(each, 'pPr', 'outlineLvl')));
    return named ?? (outline !== undefined && outline >= 0 && outline < 9 ? outline + 1 : undefined);
  }

  /** `own` is a run's `rPr`. A paragraph's style gives no emphasis: a whole line in bold says nothing. */
  lookOf(own: Tag | undefined, paragraphStyles: Tag[]): RunLook {
    const runStyles = this.lineage(valueAt(own, 'rStyle'));
    const inherited = <Value>(read: (settings?: Tag) => Value | undefined): Value | undefined =>
      read(own) ?? firstOf([...runStyles, ...paragraphStyles], (style) => read(child(style, 'rPr')));
    const setBy = (styles: Tag[], name: string): boolean | undefined =>
      firstOf(styles, (style) => switchAt(style, 'rPr', name));
    // Where both kinds of style set such a switch, they cancel out.
    const toggled = (name: string): boolean =>
      switchAt(own, name) ??
      (setBy(runStyles, name) ?? false) !== (setBy(paragraphStyles, name) ?? switchAt(this.defaults, name) ?? false);
    const position = inherited((settings) => valueAt(settings, 'vertAlign'));
    return {
      hidden: toggled('vanish'),
      struck: toggled('strike') || inherited((settings) => switchAt(settings, 'dstrike')),
      bold: switchAt(own, 'b') ?? setBy(runStyles, 'b'),
      italic: switchAt(own, 'i') ?? setBy(runStyles, 'i'),
      script: position === 'superscript' ? 'raised' : position === 'subscript' ? 'lowered' : undefined,
      font: inherited(fontOf),
    };
  }
}
