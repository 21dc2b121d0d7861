// The extras of an .xlsx or .xlsb file, from the parts that the library has unpacked.
import { utils, type WorkBook } from '@e965/xlsx';
import { DomUtils, parseDocument } from 'htmlparser2';
import { type Extras, isSymbolFont, localeFormat, matters, noExtras, runSymbols, type Style } from './extras.ts';

type Node = ReturnType<typeof parseDocument>['children'][number];
type Element = ReturnType<typeof DomUtils.findAll>[number];

/** The library's fields that its types leave out. */
interface Unpacked {
  files: Record<string, { content?: ArrayLike<number> } | undefined>;
  Directory: { workbooks: string[] };
  Styles?: {
    Fonts?: { name?: string; strike?: number }[];
    CellXf?: { numFmtId?: number; fontId?: number | string }[];
    NumberFmt?: (string | undefined)[];
  };
  Workbook?: { Sheets?: { id?: string; strRelID?: string }[] };
}

const usualRowPixels = 20;

const all = (name: string, within: Node[]): Element[] =>
  DomUtils.findAll((element) => element.name.replace(/.*:/, '') === name, within);
const textIn = (name: string, within: Node[]): string => DomUtils.textContent(all(name, within));
const nodesOf = (xml: string): Node[] => parseDocument(xml, { xmlMode: true }).children;

function partOf({ files }: Unpacked, path: string): string {
  return new TextDecoder().decode(new Uint8Array(files[path.replace(/^\//, '')]?.content ?? []));
}

function relationsOf(book: Unpacked, path: string): { id?: string; type?: string; path: string }[] {
  return all('Relationship', nodesOf(partOf(book, path.replace(/[^/]*$/, '_rels/$&.rels'))))
    .filter(({ attribs }) => attribs.TargetMode !== 'External')
    .map(({ attribs: { Id: id, Type: type, Target: target = '' } }) => ({
      id,
      type: type?.split('/').at(-1),
      path: new URL(target, `part:/${path.replace(/^\//, '')}`).pathname,
    }));
}

function addStyled(extras: Extras, styles: Style[], xml: string): void {
  for (const [tag] of xml.matchAll(/<(?:\w+:)?c\s[^>]*[^/]>/g)) {
    const [style, address] = [styles[Number(/\ss="(\d+)"/.exec(tag)?.[1] ?? 0)], /\sr="(\w+)"/.exec(tag)?.[1]];
    if (!style || !address || !matters(style)) continue;
    const { r: row, c: column } = utils.decode_cell(address);
    extras.styled.push({ row, column, ...style });
  }
}

function addDrawing({ drawn, textBoxes }: Extras, xml: string): void {
  // A control is drawn here again for newer programs, and a fallback repeats its choice.
  const nodes = nodesOf(xml.replace(/<mc:Fallback[\s>].*?<\/mc:Fallback>/gs, ''));
  drawn.pictures += all('pic', nodes).length;
  for (const { attribs } of all('graphicData', nodes)) drawn[/chart/.test(attribs.uri ?? '') ? 'charts' : 'objects']++;
  for (const { children } of all('sp', nodes).filter((shape) => all('compatExt', [shape]).length === 0)) {
    const text = all('p', children).map((paragraph) => textIn('t', [paragraph]));
    if (text.some(Boolean)) textBoxes.push(text.join(' ').trim());
  }
}

function addBoxes({ boxes }: Extras, vml: string): void {
  for (const shape of all('shape', nodesOf(vml))) {
    if (!/^(Checkbox|Radio)$/.test(all('ClientData', [shape])[0]?.attribs.ObjectType ?? '')) continue;
    const [column = 0, , top = 0, below = 0, , , bottom = 0, further = 0] = textIn('Anchor', [shape])
      .split(',')
      .map(Number);
    // A box often starts in the row above its own, so its middle decides.
    const [from, to] = [below, further].map((pixels) => Math.min(pixels / usualRowPixels, 0.95)) as [number, number];
    const label = textIn('textbox', [shape]).replace(/\s+/g, ' ').trim();
    const ticked = textIn('Checked', [shape]).trim() === '1';
    boxes.push({ row: Math.floor((top + from + bottom + to) / 2), column, ticked, label });
  }
}

/** Each control has a part of its own too, in the same order, and LibreOffice saves a tick only there. */
function addTicks({ boxes }: Extras, book: Unpacked, path: string): void {
  const parts = relationsOf(book, path).filter(({ type }) => type === 'ctrlProp');
  const states = [...partOf(book, path).matchAll(/<control\s[^>]*r:id="([^"]*)"/g)]
    .map(([, id]) => partOf(book, parts.find((part) => part.id === id)?.path ?? ''))
    .filter((xml) => /objectType="(CheckBox|Radio)"/.test(xml));
  if (states.length !== boxes.length) return;
  for (const [at, box] of boxes.entries()) box.ticked ||= /checked="Checked"/.test(states[at] ?? '');
}

export function xlsxExtras(workbook: WorkBook): Extras[] {
  const book = workbook as unknown as Unpacked;
  const { Fonts: fonts = [], CellXf: formats = [], NumberFmt: declared = [] } = book.Styles ?? {};
  const styles = formats.map(({ numFmtId = 0, fontId = 0 }): Style => {
    const { name, strike } = fonts[Number(fontId)] ?? {};
    return { font: name, struck: Boolean(strike), format: declared[numFmtId] ? undefined : localeFormat(numFmtId) };
  });
  const parts = relationsOf(book, book.Directory.workbooks[0] ?? '');
  return workbook.SheetNames.map((_, index) => {
    const [extras, sheet] = [noExtras(), book.Workbook?.Sheets?.[index]];
    const path = parts.find(({ id }) => id === (sheet?.id ?? sheet?.strRelID))?.path ?? '';
    if (path.endsWith('.xml') && styles.some(matters)) addStyled(extras, styles, partOf(book, path));
    for (const { type, path: related } of relationsOf(book, path)) {
      if (type === 'drawing') addDrawing(extras, partOf(book, related));
      if (type === 'vmlDrawing') addBoxes(extras, partOf(book, related));
      if (type === 'oleObject' || type === 'package' || type === 'control') extras.drawn.objects++;
    }
    if (extras.boxes.length > 0) addTicks(extras, book, path);
    extras.textBoxes = extras.textBoxes.filter((text) => !extras.boxes.some(({ label }) => label === text));
    return extras;
  });
}

/** The runs of a cell's XML, as `runSymbols` gives them. */
export function richSymbols(xml: string, cellFont = ''): string | undefined {
  if (!/rFont/.test(xml) || !(isSymbolFont(cellFont) || /dings|marlett|"symbol"/i.test(xml))) return undefined;
  const runs = all('r', nodesOf(xml)).map(({ children }) => ({
    text: textIn('t', children),
    font: all('rFont', children)[0]?.attribs.val,
  }));
  return runSymbols(runs, cellFont);
}
