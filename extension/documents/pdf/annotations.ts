// What lies on top of a page and is no part of its text: fields, comments, strike-outs and links.
import { type Box, boxAround } from './shapes.ts';

/** As PDF.js gives it. */
export interface Annotation {
  subtype: string;
  rect: number[];
  /** The corners of each line that is marked, eight numbers to a line. */
  quadPoints?: ArrayLike<number> | null;
  /** Only one that is safe to open. */
  url?: string;
  contentsObj?: { str: string };
  titleObj?: { str: string };
  inReplyTo?: string;
  /** The marked words. */
  overlaidText?: string;
  /** The lines that typed text shows. */
  textContent?: string[];
  file?: { filename: string };
  hidden?: boolean;
  password?: boolean;
  fieldName?: string;
  /** The field's name for people, which its tooltip shows. */
  alternativeText?: string;
  fieldValue?: string | string[] | null;
  options?: Array<{ exportValue: string; displayValue: string }>;
  checkBox?: boolean;
  exportValue?: string;
  radioButton?: boolean;
  buttonValue?: string;
}

export interface Overlay {
  /** Text that is read where it stands. */
  entries: Array<{ box: Box; text: string }>;
  /** What becomes of the text in a box. */
  marks: Array<{ box: Box; mark: { struck: true } | { link: string } }>;
  /** Text that follows the page's own. */
  notes: Array<{ box: Box; word(beside: string): string }>;
  attached: string[];
  /** The fields to tick. They hold the state, while a box that is drawn under one stays empty. */
  tickFields: Box[];
  /** What a stamp shows is a picture. */
  stamps: number;
}

const oneLine = (text = ''): string => text.replace(/\s+/g, ' ').trim();

function fieldOf(field: Annotation): string | undefined {
  const { fieldValue, options, checkBox, radioButton } = field;
  const name = oneLine(field.alternativeText || field.fieldName);
  if (field.hidden || field.password) return undefined;
  if (checkBox || radioButton) {
    const own = checkBox ? field.exportValue : field.buttonValue;
    const isOn = Boolean(fieldValue) && fieldValue !== 'Off' && fieldValue === own;
    return `[Field ${name}: ${isOn ? '☒' : '☐'}${radioButton && own ? ` ${own}` : ''}]`;
  }
  const shown = (value: string): string =>
    options?.find((option) => option.exportValue === value)?.displayValue ?? value;
  const value = oneLine([fieldValue ?? []].flat().map(shown).join(', '));
  return value ? `[Field ${name}: ${value}]` : undefined;
}

const noteKinds: Record<string, string> = { Caret: 'Inserted', Stamp: 'Stamp', Redact: 'Marked for removal' };

function noteOf({ subtype, contentsObj, titleObj, inReplyTo, overlaidText }: Annotation, beside: string): string {
  const [said, author, marked] = [contentsObj?.str, titleObj?.str, overlaidText].map(oneLine);
  const kind = noteKinds[subtype] ?? (inReplyTo ? 'Reply' : said ? 'Comment' : 'Highlighted');
  const place = marked ? ` on "${marked}"` : beside && !inReplyTo ? ` beside "${beside}"` : '';
  const content = said || (subtype === 'Stamp' ? 'not read' : '');
  return `[${kind}${author && ` by ${author}`}${place}${content && `: ${content}`}]`;
}

export function overlayOf(annotations: Annotation[], matrix: number[]): Overlay {
  const [a = 1, b = 0, c = 0, d = 1, e = 0, f = 0] = matrix;
  const boxOf = ([x0 = 0, y0 = 0, x1 = 0, y1 = 0]: Array<number | undefined>): Box =>
    boxAround(a * x0 + c * y0 + e, b * x0 + d * y0 + f, a * x1 + c * y1 + e, b * x1 + d * y1 + f);
  const overlay: Overlay = { entries: [], marks: [], notes: [], attached: [], tickFields: [], stamps: 0 };
  for (const annotation of annotations) {
    const { subtype, url, quadPoints, contentsObj, textContent, file } = annotation;
    const [box, said, corners] = [boxOf(annotation.rect), oneLine(contentsObj?.str), Array.from(quadPoints ?? [])];
    const lines = corners.flatMap((x, at) =>
      at % 8 ? [] : [boxOf([x, corners[at + 1], corners[at + 6], corners[at + 7]])],
    );
    const mark = subtype === 'StrikeOut' ? ({ struck: true } as const) : subtype === 'Link' && url && { link: url };
    if (mark) overlay.marks.push(...(lines.length > 0 ? lines : [box]).map((line) => ({ box: line, mark })));
    if (subtype === 'Stamp' && !said) overlay.stamps++;
    if (file) overlay.attached.push(file.filename);
    if (subtype === 'Widget' || subtype === 'FreeText') {
      const typed = said || oneLine(textContent?.join(' '));
      const text = subtype === 'Widget' ? fieldOf(annotation) : typed && `[Typed on the page: ${typed}]`;
      if (text) overlay.entries.push({ box, text });
      if (text && (annotation.checkBox || annotation.radioButton)) overlay.tickFields.push(box);
    } else if (subtype === 'Highlight' || subtype in noteKinds || (said && subtype !== 'Popup' && subtype !== 'Link')) {
      overlay.notes.push({ box, word: (beside) => noteOf(annotation, beside) });
    }
  }
  return overlay;
}
