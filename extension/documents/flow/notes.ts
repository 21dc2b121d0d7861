// The marks of Word's footnotes, endnotes and comments, which RTF shares.
import type { Span } from './flow.ts';
import { numeral, unreadNumber } from './numerals.ts';

export interface NoteRules {
  format?: string;
  start?: number;
  /** The section that the note is in, if each counts afresh. */
  section?: number;
  /** Only Word's layout knows where a page ends, so such notes are counted through, and marked. */
  restartsOnPages?: boolean;
  /** A sign that the author chose. It uses up no number. */
  ownSign?: string;
}

export class NoteCounter {
  private readonly counts = new Map<string, number>();

  /** Counts a note, and gives its mark, such as "[footnote 2]". */
  next(kind: string, { format, start = 1, section, restartsOnPages, ownSign }: NoteRules = {}): Span {
    const sign = ownSign || numeral(start - 1 + this.count(`${kind}/${section}`), restartsOnPages ? 'unknown' : format);
    // The notes all stand at the end, where two with one sign must be told apart.
    const use = this.count(`${kind} ${sign}`);
    const text = `[${kind} ${sign}${use > 1 ? `, ${numeral(use, 'ordinal')} use` : ''}]`;
    return sign.includes(unreadNumber) ? { text, missing: 'numbers' } : { text };
  }

  private count(key: string): number {
    const count = (this.counts.get(key) ?? 0) + 1;
    this.counts.set(key, count);
    return count;
  }
}
