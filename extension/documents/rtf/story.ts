// A flow of paragraphs and tables: the body, a header, a note or a text box.
import { dropdown, fieldOf } from '../flow/fields.ts';
import { type Block, isBlank, marked, type Span, standIn } from '../flow/flow.ts';
import { type List, ListCounter } from '../flow/lists.ts';
import type { NoteCounter, NoteRules } from '../flow/notes.ts';
import { bulletOf, checkbox } from '../flow/symbols.ts';
import { equationOf } from './equations.ts';
import type { Fonts } from './fonts.ts';
import { applyWord, type Format } from './format.ts';
import { type Group, groupsBelow, groupsIn, isGroup, isWord, says, valueIn, type Word } from './groups.ts';
import { Tables } from './tables.ts';

/** What the stories of a file share. */
export interface Shared {
  fonts: Fonts;
  lists: Map<number | undefined, List>;
  /** By the number of a style. */
  headings: Map<number | undefined, number>;
  noteRules(kind: string, section: number): NoteRules;
  noteCounter: NoteCounter;
  /** Filled as they are met. */
  notes: Map<string, Block[][]>;
  margins: Array<{ name: string; blocks: Block[] }>;
}

const characters = new Map(
  Object.entries({
    tab: '\t',
    line: '\n',
    '~': '\xa0',
    _: '-',
    emdash: '—',
    endash: '–',
    emspace: ' ',
    enspace: ' ',
    qmspace: ' ',
    bullet: '•',
    lquote: '‘',
    rquote: '’',
    ldblquote: '“',
    rdblquote: '”',
  }),
);
const unseen =
  /^(fonttbl|colortbl|stylesheet|info|list(table|overridetable|override|level)?|revtbl|nonshppict|nonesttables|shprslt|pn|xe|tc|a?ftn(sep|sepc|cn)|sp)$/;
/** Groups that are marked as optional, and hold text. */
const known = /^(shppict|shpinst|nesttableprops|ud|do)$/;
/** The result of a form field that was left at its default. */
const unset = 25;

export class Story {
  private readonly tables = new Tables();
  private readonly counter = new ListCounter();
  private spans: Span[] = [];
  private boxes: Block[] = [];
  private writtenLabel?: string;
  private author = '';
  private section = 0;
  private readonly shared: Shared;
  private readonly inMargin: boolean;

  constructor(shared: Shared, inMargin = false) {
    this.shared = shared;
    this.inMargin = inMargin;
  }

  read(group: Group, substitutes = 1): Block[] {
    const format = this.readItems(group, { substitutes, skip: 0, look: {}, layout: {} });
    if (this.spans.length || this.boxes.length) this.endParagraph(format, 0);
    return this.tables.finish();
  }

  private write(span: Span, { hidden, deleted }: Format): void {
    if (span.text && !hidden && !deleted) this.spans.push(span);
  }

  private readItems(group: Group, outer: Format): Format {
    const format = { ...outer, skip: 0, inNestedRow: outer.inNestedRow || group.name === 'nesttableprops' };
    for (const item of group.items) {
      const text = this.shared.fonts.read(item, format);
      if (text) this.write({ ...format.look, text }, format);
      else if (isGroup(item)) this.readGroup(item, format);
      else if (isWord(item)) this.readWord(item, format);
    }
    return format;
  }

  private readWord(item: Word, format: Format): void {
    const { word } = item;
    const nested = Math.max(format.layout.table ?? 0, 2);
    if (word === 'sect') this.section++;
    if (characters.has(word)) this.write({ ...format.look, text: characters.get(word) ?? '' }, format);
    else if (word === 'chpgn') this.write({ text: '[page number]' }, format);
    else if (word === 'par' && format.deleted) this.writtenLabel = undefined;
    else if (word === 'par' || ((word === 'sect' || word === 'page') && this.spans.length))
      this.endParagraph(format, format.layout.table ?? 0);
    else if (word === 'cell' || word === 'nestcell') {
      this.endParagraph(format, word === 'cell' ? 1 : nested);
      this.tables.endCell(word === 'cell' ? 1 : nested);
    } else if (word === 'row' || word === 'nestrow') this.tables.endRow(word === 'row' ? 1 : nested);
    else {
      applyWord(format, item);
      this.tables.define(item, format.inNestedRow ?? false);
    }
  }

  private endParagraph({ layout, hidden }: Format, depth: number): void {
    const { style, outline = 9, level = 0 } = layout;
    const list = this.shared.lists.get(layout.list);
    const counted = list && this.counter.next(list, level);
    const isShown = !hidden || !isBlank({ spans: this.spans });
    const label = (isShown && (this.writtenLabel || counted)) || undefined;
    const heading = this.shared.headings.get(style) ?? (outline >= 0 && outline < 9 ? outline + 1 : undefined);
    for (const block of [{ spans: this.spans, label, heading, depth: level }, ...this.boxes])
      this.tables.add(block, depth);
    [this.spans, this.boxes, this.writtenLabel] = [[], [], undefined];
  }

  private readGroup(group: Group, format: Format): void {
    const { name } = group;
    const { fonts, margins } = this.shared;
    const inner = (inMargin = this.inMargin): Block[] =>
      new Story(this.shared, inMargin).read(group, format.substitutes);
    if (/^(header|footer)[lrf]?$/.test(name)) margins.push({ name, blocks: inner(true) });
    else if (name === 'listtext' || name === 'pntext') {
      const label = fonts.textOf(group, format).trim();
      this.writtenLabel = label && (/^(o|[^\p{L}\p{N}])$/u.test(label) ? bulletOf(label) : label);
    } else if (name === 'atnauthor') this.author = fonts.textOf(group, format).trim();
    else if (name === 'footnote' || name === 'annotation') {
      if (!format.hidden && !format.deleted)
        this.addNote(
          name === 'annotation' ? 'comment' : valueIn(group, 'ftnalt') ? 'endnote' : name,
          inner(),
          name === 'footnote' && !says(group, 'chftn'),
        );
    } else if (name === 'shptxt' || name === 'dptxbxtext') {
      if (!format.hidden && !format.deleted) this.boxes.push(...inner());
    } else if (name === 'field') this.readField(group, format);
    else if (name === 'mmath') this.write({ text: equationOf(group, fonts, format) }, format);
    else if (name === 'pict' || name === 'NeXTGraphic' || (name === 'sp' && groupsBelow(group, 'pict').length))
      this.write(standIn('pictures', 'Picture'), format);
    else if (name === 'object')
      this.write(standIn('objects', 'Object', fonts.textOf(groupsIn(group, 'objclass')[0])), format);
    // It holds the same text twice: without Unicode, and with it.
    else if (name === 'upr') for (const each of groupsIn(group, 'ud')) this.readItems(each, format);
    else if (group.optional ? known.test(name) : !unseen.test(name)) this.readItems(group, format);
  }

  private addNote(kind: string, blocks: Block[], hasOwnSign: boolean): void {
    // A sign that the author chose is ordinary raised text before the note.
    const ownSign = hasOwnSign && this.spans.at(-1)?.script ? this.spans.pop()?.text : undefined;
    const notes = this.shared.notes.get(kind) ?? [];
    const span = this.shared.noteCounter.next(kind, { ...this.shared.noteRules(kind, this.section), ownSign });
    const mark = span.text;
    notes.push(marked(kind === 'comment' && this.author ? `${mark} ${this.author}:` : mark, blocks));
    this.shared.notes.set(kind, notes);
    this.spans.push(span);
  }

  private readField(field: Group, format: Format): void {
    const { fonts } = this.shared;
    const [form] = groupsBelow(field, 'formfield').map((group) =>
      valueIn(group, 'fftype') === undefined ? groupsIn(group)[0] : group,
    );
    const [type, result = unset] = [valueIn(form, 'fftype'), valueIn(form, 'ffres')];
    const chosen = result === unset ? (valueIn(form, 'ffdefres') ?? 0) : result;
    const { link, shown } = fieldOf(fonts.textOf(groupsIn(field, 'fldinst')[0], format), this.inMargin);
    if (type === 1) this.write({ text: checkbox(chosen === 1) }, format);
    else if (type === 2) this.write({ text: dropdown(fonts.textOf(groupsIn(form, 'ffl')[chosen], format)) }, format);
    else if (shown) this.write(shown, format);
    else
      for (const each of groupsIn(field, 'fldrslt'))
        this.readItems(each, { ...format, look: { ...format.look, link: link ?? format.look.link } });
  }
}
