// The runs of one paragraph.
import { type Field, fieldOf } from '../flow/fields.ts';
import type { Block, Span } from '../flow/flow.ts';
import { inFont } from '../flow/symbols.ts';
import { child, children, isTrue, type Tag, textIn } from '../flow/xml.ts';
import { equationText } from '../office/equations.ts';
import type { Part } from '../office/package.ts';
import { controlContent, formFieldText } from './controls.ts';
import { readDrawing } from './drawings.ts';
import type { Notes } from './notes.ts';
import type { RunLook, Styles } from './styles.ts';

export interface Setting {
  part: Part;
  styles: Styles;
  notes: Notes;
  inMargin: boolean;
  readBox(box: Tag): Block[];
}

interface OpenField {
  instruction: string;
  form?: string;
  /** Known once its instruction has ended. */
  meaning?: Field;
}

const wrappers = new Set(['ins', 'moveTo', 'smartTag', 'customXml', 'dir', 'bdo']);
const characters = new Map(Object.entries({ tab: '\t', ptab: '\t', br: '\n', cr: '\n', noBreakHyphen: '-' }));

/** An element's children without what only wraps them. Nothing looks into a `del`, so tracked changes read as accepted. */
export const contentOf = (parent: Tag | undefined): Tag[] =>
  children(parent).flatMap((tag) => {
    if (tag.name === 'sdt') return contentOf(controlContent(tag));
    return wrappers.has(tag.name) ? contentOf(tag) : tag;
  });

function lettersOf(tag: Tag | undefined, font?: string): string {
  if (tag?.name !== 'sym') return inFont(textIn(tag), font);
  return inFont(String.fromCharCode(Number.parseInt(tag.attributes.char ?? '', 16)), tag.attributes.font);
}

export class Line {
  readonly spans: Span[] = [];
  /** Text boxes and charts. */
  readonly after: Block[] = [];
  /** A field that goes on into later paragraphs is plain text there, so one that never ends swallows nothing. */
  private readonly fields: OpenField[] = [];
  private readonly setting: Setting;
  private readonly paragraphStyles: Tag[];

  constructor(setting: Setting, paragraphStyles: Tag[]) {
    this.setting = setting;
    this.paragraphStyles = paragraphStyles;
  }

  read(parent: Tag | undefined): this {
    for (const tag of contentOf(parent)) {
      const { name, attributes } = tag;
      if (name === 'r') this.readRun(tag);
      else if (name === 'oMath' || name === 'oMathPara') this.write({ text: equationText(tag) });
      else if (name === 'fldSimple') this.readWithin(tag, fieldOf(attributes.instr ?? '', this.setting.inMargin));
      else if (name === 'hyperlink') {
        const address = this.setting.part.address(attributes['r:id']);
        this.readWithin(tag, { link: address && address + (attributes.anchor ? `#${attributes.anchor}` : '') });
      }
    }
    return this;
  }

  private readWithin(tag: Tag, meaning: Field): void {
    const field = { instruction: '', meaning };
    if (meaning.shown) this.write(meaning.shown);
    this.fields.push(field);
    this.read(tag);
    if (this.fields.includes(field)) this.fields.splice(this.fields.indexOf(field), 1);
  }

  private write(span: Span): void {
    if (this.fields.some(({ meaning }) => !meaning || meaning.shown)) return;
    this.spans.push({ ...span, link: this.fields.findLast(({ meaning }) => meaning?.link)?.meaning?.link });
  }

  private readFieldMark(mark: Tag, isHidden: boolean): void {
    const type = mark.attributes.fldCharType;
    const field: OpenField | undefined =
      type === 'begin' ? { instruction: '', form: formFieldText(child(mark, 'ffData')) } : this.fields.pop();
    if (!field) return;
    if (type !== 'begin' && !field.meaning) {
      field.meaning = field.form ? { shown: { text: field.form } } : fieldOf(field.instruction, this.setting.inMargin);
      if (field.meaning.shown && !isHidden) this.write(field.meaning.shown);
    }
    if (type !== 'end') this.fields.push(field);
  }

  private readRun(run: Tag): void {
    const look = this.setting.styles.lookOf(child(run, 'rPr'), this.paragraphStyles);
    let ownMarkFollows = false;
    const tags = children(run);
    for (const [at, tag] of tags.entries()) {
      const field = this.fields.at(-1);
      if (tag.name === 'fldChar') this.readFieldMark(tag, look.hidden);
      else if (tag.name === 'instrText' && field) field.instruction += textIn(tag);
      else if (!look.hidden && !ownMarkFollows) this.readShown(tag, look, tags[at + 1]);
      ownMarkFollows = isTrue(tag.attributes.customMarkFollows);
    }
  }

  private readShown(tag: Tag, { hidden: _, font, ...look }: RunLook, next?: Tag): void {
    const { name, attributes } = tag;
    const { notes, part, readBox } = this.setting;
    if (name === 't' || name === 'sym') this.write({ ...look, text: lettersOf(tag, font) });
    else if (characters.has(name)) this.write({ ...look, text: characters.get(name) ?? '' });
    else if (name.endsWith('Reference')) {
      const ownSign = isTrue(attributes.customMarkFollows) ? lettersOf(next, font).trim() || 'unnumbered' : undefined;
      this.write(notes.cite(tag, ownSign));
    } else if (name === 'ruby') {
      this.read(child(tag, 'rubyBase')).write({ text: '(' });
      this.read(child(tag, 'rt')).write({ text: ')' });
    } else if (name === 'drawing' || name === 'pict' || name === 'object') {
      const { spans, blocks } = readDrawing(tag, part, readBox);
      for (const span of spans) this.write(span);
      this.after.push(...blocks);
    }
  }
}
