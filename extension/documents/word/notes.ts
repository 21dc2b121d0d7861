// Footnotes, endnotes and comments, numbered in the order in which the text refers to them.
import { children, type Tag } from '../flow/xml.ts';
import type { Part } from '../office/package.ts';

export interface Note {
  mark: string;
  tag: Tag;
  part: Part;
}

export class Notes {
  /** One whose reference is hidden or deleted never gets here. */
  readonly cited: Note[] = [];
  private readonly stored = new Map<string, Omit<Note, 'mark'>>();
  private readonly marks = new Map<string, string>();
  private readonly counts = new Map<string, number>();

  constructor(main: Part) {
    for (const kind of ['footnote', 'endnote', 'comment']) {
      const part = main.ofType(`${kind}s`);
      if (!part) continue;
      for (const tag of children(part.root, kind)) this.stored.set(`${kind} ${tag.attributes.id}`, { tag, part });
    }
  }

  /** Gives the mark for a reference, such as "[footnote 2]". */
  cite({ name, attributes }: Tag): string {
    const kind = name.replace('Reference', '');
    const key = `${kind} ${attributes.id}`;
    const note = this.stored.get(key);
    if (note && !this.marks.has(key)) {
      const count = (this.counts.get(kind) ?? 0) + 1;
      const mark = `[${kind} ${count}]`;
      this.counts.set(kind, count);
      this.marks.set(key, mark);
      this.cited.push({ ...note, mark });
    }
    return this.marks.get(key) ?? '';
  }
}
