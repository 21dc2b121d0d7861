// Footnotes, endnotes and comments, numbered in the order in which the text refers to them.
import type { Span } from '../flow/flow.ts';
import { NoteCounter, type NoteRules } from '../flow/notes.ts';
import { child, children, descendants, numberOf, type Tag, valueAt } from '../flow/xml.ts';
import type { Part } from '../office/package.ts';
import { formatOf } from './numbering.ts';

export interface Note {
  mark: string;
  tag: Tag;
  part: Part;
}

const kindOf = ({ name }: Tag): string => name.replace('Reference', '');

/** By reference. A section's settings stand at its end, and come before those of the whole file. */
function rulesIn(main: Part): Map<Tag, NoteRules> {
  const rules = new Map<Tag, NoteRules>();
  const whole = main.ofType('settings')?.root;
  const waiting: Tag[] = [];
  const end = (section: Tag | undefined, place: number): void => {
    for (const reference of waiting.splice(0)) {
      const kind = kindOf(reference);
      const setting = (name: string): Tag | undefined =>
        child(section, `${kind}Pr`, name) ?? child(whole, `${kind}Pr`, name);
      const restart = valueAt(setting('numRestart'));
      rules.set(reference, {
        format: formatOf(setting('numFmt')) ?? (kind === 'endnote' ? 'lowerRoman' : 'decimal'),
        start: numberOf(valueAt(setting('numStart'))),
        section: restart === 'eachSect' ? place : undefined,
        restartsOnPages: restart === 'eachPage',
      });
    }
  };
  for (const [place, tag] of descendants(main.root, 'p', 'sectPr').entries()) {
    waiting.push(...descendants(tag, 'footnoteReference', 'endnoteReference'));
    const section = tag.name === 'sectPr' ? tag : child(tag, 'pPr', 'sectPr');
    if (section) end(section, place);
  }
  end(undefined, -1);
  return rules;
}

export class Notes {
  /** One whose reference is hidden or deleted never gets here. */
  readonly cited: Note[] = [];
  private readonly stored = new Map<string, Omit<Note, 'mark'>>();
  private readonly marks = new Map<string, Span>();
  private readonly counter = new NoteCounter();
  private readonly main: Part;
  private rules?: Map<Tag, NoteRules>;

  constructor(main: Part) {
    this.main = main;
    for (const kind of ['footnote', 'endnote', 'comment']) {
      const part = main.ofType(`${kind}s`);
      if (!part) continue;
      for (const tag of children(part.root, kind)) this.stored.set(`${kind} ${tag.attributes.id}`, { tag, part });
    }
  }

  /** Gives the mark for a reference, such as "[footnote 2]". */
  cite(reference: Tag, ownSign?: string): Span {
    const kind = kindOf(reference);
    const key = `${kind} ${reference.attributes.id}`;
    const note = this.stored.get(key);
    if (note && !this.marks.has(key)) {
      this.rules ??= rulesIn(this.main);
      const mark = this.counter.next(kind, { ...this.rules.get(reference), ownSign });
      this.marks.set(key, mark);
      this.cited.push({ ...note, mark: mark.text });
    }
    return this.marks.get(key) ?? { text: '' };
  }
}
