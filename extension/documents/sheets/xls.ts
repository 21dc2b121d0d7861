// The extras of an .xls file of Excel 97 or later, from its records. [MS-XLS] names them.
import { CFB, type WorkBook } from '@e965/xlsx';
import {
  type Extras,
  isSymbolFont,
  localeFormat,
  matters,
  noExtras,
  type Place,
  type Run,
  runSymbols,
  type Style,
} from './extras.ts';

const records = {
  bof: 0x809,
  boundSheet: 0x85,
  font: 0x31,
  format: 0x41e,
  xf: 0xe0,
  mulRk: 0xbd,
  drawing: 0xec,
  obj: 0x5d,
  txO: 0x1b6,
  eof: 0xa,
  sst: 0xfc,
  continued: 0x3c,
  labelSst: 0xfd,
};
/** Formula, LabelSst, Number, Label and RK, which all start with a row, a column and a style. */
const cellRecords = [0x6, 0xfd, 0x203, 0x204, 0x27e];
const objects = { chart: 5, textBox: 6, picture: 8, checkBox: 0xb, optionButton: 0xc };
const biff8 = 0x600;
const clientAnchor = 0xf010;
/** FtCblsData. LibreOffice gives it the number of FtCbls, which comes before it. */
const checkBoxData = [0x12, 0xa];

function* recordsFrom(stream: DataView, start: number): Generator<[type: number, body: DataView]> {
  // A chart's records are nested in its sheet's.
  for (let [at, depth] = [start, 0]; at + 4 <= stream.byteLength; ) {
    const [type, length] = [stream.getUint16(at, true), stream.getUint16(at + 2, true)];
    if (type === records.bof) depth++;
    if (depth === 1) yield [type, new DataView(stream.buffer, at + 4, Math.min(length, stream.byteLength - at - 4))];
    if (type === records.eof && --depth === 0) return;
    at += 4 + length;
  }
}

const word = (body: DataView, at: number): number => (at + 2 <= body.byteLength ? body.getUint16(at, true) : 0);

/** Text that runs from its flags to the end of the record. */
function textAt(body: DataView, at: number): string {
  const bytes = new Uint8Array(body.buffer, body.byteOffset, body.byteLength);
  return new TextDecoder((bytes[at] ?? 0) & 1 ? 'utf-16le' : 'latin1')
    .decode(bytes.subarray(at + 1))
    .replace(/\0.*/s, '');
}

/** The cell under the middle of a shape's left edge. Its anchor is at the end of the drawing record before it. */
function anchorIn(body: DataView): Place | undefined {
  for (let at = body.byteLength - 24; at >= 0; at--) {
    if (word(body, at) !== clientAnchor || word(body, at + 2) !== 18) continue;
    const [top, bottom] = [12, 20].map((edge) => word(body, at + edge) + word(body, at + edge + 2) / 256) as [
      number,
      number,
    ];
    return { row: Math.floor((top + bottom) / 2), column: word(body, at + 8) };
  }
  return undefined;
}

function isTicked(object: DataView): boolean {
  for (let at = 0; at < object.byteLength; at += 4 + word(object, at + 2)) {
    if (checkBoxData.includes(word(object, at)) && word(object, at + 2) === 8) return word(object, at + 4) === 1;
  }
  return false;
}

/** The runs of each shared string that has some. A string may break off at a record's end, and go on in another width. */
function sharedRuns(parts: DataView[], fontOf: (index: number) => Style | undefined): (Run[] | undefined)[] {
  let [part, at] = [0, 8];
  const atBreak = (): boolean => at >= (parts[part]?.byteLength ?? 0);
  const take = (bytes: number): number => {
    let value = 0;
    for (let index = 0; index < bytes && part < parts.length; index++) {
      if (atBreak()) [part, at] = [part + 1, 0];
      if (!atBreak()) value += (parts[part] as DataView).getUint8(at++) * 256 ** index;
    }
    return value;
  };
  const strings: (Run[] | undefined)[] = [];
  while (part < parts.length) {
    const [length, flags] = [take(2), take(1)];
    const [count, phonetic] = [flags & 8 ? take(2) : 0, flags & 4 ? take(4) : 0];
    let text = '';
    for (let width = 1 + (flags & 1); text.length < length && part < parts.length; ) {
      if (atBreak()) width = 1 + (take(1) & 1);
      text += String.fromCharCode(take(width));
    }
    const starts = [
      { from: 0 },
      ...Array.from({ length: count }, () => ({ from: take(2), font: fontOf(take(2))?.font })),
    ];
    take(phonetic);
    strings.push(
      count
        ? starts.map(({ from, ...run }, index) => ({ ...run, text: text.slice(from, starts[index + 1]?.from) }))
        : undefined,
    );
  }
  return strings;
}

function sheetExtras(stream: DataView, start: number, styles: Style[], strings: (Run[] | undefined)[]): Extras {
  const extras = noExtras();
  const note = (row: number, column: number, style?: Style): unknown =>
    style && matters(style) && extras.styled.push({ row, column, ...style });
  let [place, kind, textFollows] = [{ row: 0, column: 0 }, 0, false];
  const isBox = (): boolean => kind === objects.checkBox || kind === objects.optionButton;
  for (const [type, body] of recordsFrom(stream, start)) {
    if (textFollows && isBox()) Object.assign(extras.boxes.at(-1) ?? {}, { label: textAt(body, 0) });
    else if (textFollows && kind <= objects.textBox) extras.textBoxes.push(textAt(body, 0));
    textFollows = type === records.txO && word(body, 10) > 0;
    if (cellRecords.includes(type)) {
      const style = styles[word(body, 4)];
      const runs = type === records.labelSst && strings[word(body, 6) + word(body, 8) * 0x10000];
      note(word(body, 0), word(body, 2), runs ? { ...style, text: runSymbols(runs, style?.font) } : style);
    }
    for (let at = 4; type === records.mulRk && at + 6 < body.byteLength; at += 6) {
      note(word(body, 0), word(body, 2) + (at - 4) / 6, styles[word(body, at)]);
    }
    if (type === records.drawing) place = anchorIn(body) ?? place;
    if (type !== records.obj) continue;
    kind = word(body, 4);
    if (kind === objects.chart) extras.drawn.charts++;
    if (kind === objects.picture) extras.drawn.pictures++;
    if (isBox()) extras.boxes.push({ ...place, ticked: isTicked(body), label: '' });
  }
  return extras;
}

export function xlsExtras(book: WorkBook): Extras[] {
  const { cfb } = book as { cfb?: { FullPaths?: string[] } };
  const stream = new DataView(new Uint8Array((cfb?.FullPaths && CFB.find(cfb, 'Workbook')?.content) ?? []).buffer);
  if (word(stream, 4) !== biff8) return [];
  const [fonts, styles, starts, declared] = [[] as Style[], [] as Style[], [] as number[], new Set<number>()];
  // No font has the number 4.
  const fontOf = (index: number): Style | undefined => fonts[index > 4 ? index - 1 : index];
  const stringParts: DataView[] = [];
  let inStrings = false;
  for (const [type, body] of recordsFrom(stream, 0)) {
    if (type === records.boundSheet) starts.push(word(body, 0) + word(body, 2) * 0x10000);
    if (type === records.font) fonts.push({ font: textAt(body, 15), struck: Boolean(word(body, 2) & 8) });
    if (type === records.format) declared.add(word(body, 0));
    inStrings = type === records.sst || (inStrings && type === records.continued);
    if (inStrings) stringParts.push(body);
    const id = word(body, 2);
    if (type === records.xf)
      styles.push({ ...fontOf(word(body, 0)), format: declared.has(id) ? undefined : localeFormat(id) });
  }
  const strings = fonts.some(({ font }) => isSymbolFont(font)) ? sharedRuns(stringParts, fontOf) : [];
  return starts.map((start) => sheetExtras(stream, start, styles, strings));
}
