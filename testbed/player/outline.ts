// Outrigger's replies as a model reads them: a control a line, headings, and quoted text.
import type { Target } from '../tasks/steps.ts';
import { bestFit, hasWords, type Shown } from './match.ts';

export interface Line extends Shown {
  /** Text has none. */
  ref?: number;
  value: string;
  flags: string;
  hasContext?: boolean;
}

const quoted = String.raw`"(?:[^"\\]|\\.)*"`;
const controlLine = new RegExp(
  String.raw`^(\d+) ([a-z]+)(.*?)(?: = (${quoted}))?((?: \([^)]*\))*)(?: in (${quoted}))?$`,
);
const textLine = new RegExp(`^(?:(${quoted})|#+ (.*))$`);

const linesAround = 8;

function parse(reply: string): Line[] {
  const lines: Line[] = [];
  let heading = '';
  for (const line of reply.split('\n')) {
    const [, ref, role = '', label = '', shows = '""', flags = '', context] = controlLine.exec(line) ?? [];
    const [, text, title] = textLine.exec(line) ?? [];
    if (ref) {
      const value: string = JSON.parse(shows);
      const name = label.trim() || (role === 'combobox' ? value : '');
      const before = lines.slice(-linesAround).map((earlier) => `${earlier.name} ${earlier.value}`);
      const around = context ? [JSON.parse(context)] : [...before.reverse(), heading];
      lines.push({ ref: Number(ref), role, name, value, flags, around, hasContext: Boolean(context) });
    } else if (text ?? title) {
      heading = title ?? heading;
      lines.push({
        role: text ? 'text' : 'heading',
        name: text ? JSON.parse(text) : heading,
        value: '',
        flags: '',
        around: [heading],
      });
    }
  }
  return lines;
}

export class Outline {
  /** The present page's lines, those of the latest reply first. */
  private lines: Line[] = [];
  private earlierPages: Line[] = [];
  /** All that replies have said since the page loaded. */
  text = '';

  see(reply: string): void {
    if (reply.includes('A new page loaded')) {
      this.earlierPages.push(...this.lines);
      [this.lines, this.text] = [[], ''];
    }
    const latest = parse(reply);
    this.lines = [
      ...latest,
      ...this.lines.filter(({ ref, role }) => !ref || !latest.some((line) => line.ref === ref && line.role === role)),
    ];
    this.text += `\n${reply}`;
  }

  find(target: Target): Line | undefined {
    // A checkbox stands before its row's words as often as after them, so the lines around it tell nothing.
    const tells = (line: Line): Line =>
      target.kind === 'toggle' && !target.column && !line.hasContext ? { ...line, around: [] } : line;
    return bestFit(this.lines.map(tells), target);
  }

  /** What a reader would take for a target in a table, where no line says its column or its row. */
  guess(target: Target): Line | undefined {
    if (target.column) return this.find({ ...target, column: undefined });
    if (!target.in || target.kind !== 'toggle' || !hasWords(this.text, target.in)) return undefined;
    const twin = this.lines.find(({ role, hasContext }) => role === 'checkbox' && hasContext);
    const unplaced = this.lines.filter(
      ({ name, hasContext }) => !hasContext && name.slice(0, 20) === twin?.name.slice(0, 20),
    );
    return unplaced.length === 1 ? unplaced[0] : undefined;
  }

  /** A link of the site's menu that an earlier page showed, which this page's outline may have folded. */
  findEarlier(target: Target): Line | undefined {
    return target.kind === 'link' && !target.in ? bestFit(this.earlierPages, target) : undefined;
  }

  /** The editor is the text box that is named as one, or else the one that holds the most. */
  findEditor(): Line | undefined {
    const boxes = this.lines.filter(({ role }) => /^(textbox|editor|code)$/.test(role));
    const named = boxes.find(({ role, name, flags }) =>
      /editor|code|cursor|rich text/i.test(`${role} ${name} ${flags}`),
    );
    return named ?? boxes.find(({ value }) => value.length > 60);
  }

  forget(refs: unknown[]): void {
    this.lines = this.lines.filter(({ ref }) => !ref || !refs.includes(ref));
    this.earlierPages = [];
  }
}
