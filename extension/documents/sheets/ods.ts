// The extras of an .ods file, of which the library does not even read what is hidden.
import type { WorkBook } from '@e965/xlsx';
import { unzipSync } from 'fflate';
import { Parser } from 'htmlparser2';
import { type Extras, matters, noExtras, type Run, runSymbols, type Style } from './extras.ts';

type Attributes = Record<string, string | undefined>;

const maxColumns = 16_384;
const isHidden = (attributes: Attributes): boolean => /collapse|filter/.test(attributes['table:visibility'] ?? '');
const momentFormats: Attributes = { date: 'yyyy-mm-dd', time: '[hh]:mm:ss' };

export function odsExtras({ SheetNames: names, Sheets }: WorkBook, data: ArrayBuffer): Extras[] {
  const content = unzipSync(new Uint8Array(data), { filter: ({ name }) => name === 'content.xml' })['content.xml'];
  const [sheets, columnStyles] = [[] as Extras[], [] as (string | undefined)[]];
  const styles = new Map<string | undefined, Style & { hidden?: boolean }>();
  const controls = new Map<string | undefined, { ticked: boolean; label: string }>();
  let [sheet, style] = [noExtras(), {} as Style & { hidden?: boolean }];
  let [row, nextRow, column, nextColumn, height, inObject] = [0, 0, 0, 0, 0, false];

  let [runs, cellStyle, spanFont] = [[] as Run[], {} as Style, undefined as string | undefined];

  function cell(attributes: Attributes): void {
    [column, nextColumn] = [nextColumn, nextColumn + Number(attributes['table:number-columns-repeated'] ?? 1)];
    const type = attributes['office:value-type'];
    [runs, cellStyle] = [[], styles.get(attributes['table:style-name'] ?? columnStyles[column]) ?? {}];
    for (let across = column; type && across < Math.min(nextColumn, maxColumns); across++) {
      const own = {
        ...styles.get(attributes['table:style-name'] ?? columnStyles[across]),
        format: momentFormats[type],
      };
      for (let down = row; matters(own) && down < nextRow; down++)
        sheet.styled.push({ row: down, column: across, ...own });
    }
  }

  function control(attributes: Attributes): void {
    const ticked = attributes['form:current-state'] === 'checked' || attributes['form:current-selected'] === 'true';
    controls.set(attributes['form:id'] ?? attributes['xml:id'], { ticked, label: attributes['form:label'] ?? '' });
  }

  const opening: Record<string, ((attributes: Attributes) => unknown) | undefined> = {
    'style:style'(attributes) {
      style = {};
      styles.set(attributes['style:name'], style);
    },
    'style:table-properties': (attributes) => Object.assign(style, { hidden: attributes['table:display'] === 'false' }),
    'style:text-properties'(attributes) {
      style.font = attributes['style:font-name'];
      style.struck = (attributes['style:text-line-through-style'] ?? 'none') !== 'none';
    },
    'table:table'(attributes) {
      height = Sheets[names[sheets.length] ?? '']?.['!data']?.length ?? 0;
      const { hidden } = styles.get(attributes['table:style-name']) ?? {};
      sheet = { ...noExtras(), hidden, hiddenRows: new Set(), hiddenColumns: new Set() };
      sheets.push(sheet);
      [row, nextRow, column, columnStyles.length] = [0, 0, 0, 0];
    },
    'table:table-column'(attributes) {
      const end = Math.min(columnStyles.length + Number(attributes['table:number-columns-repeated'] ?? 1), maxColumns);
      while (columnStyles.length < end) {
        if (isHidden(attributes)) sheet.hiddenColumns?.add(columnStyles.length);
        columnStyles.push(attributes['table:default-cell-style-name']);
      }
    },
    'table:table-row'(attributes) {
      const repeats = Number(attributes['table:number-rows-repeated'] ?? 1);
      [row, nextRow, nextColumn] = [nextRow, nextRow + Math.min(repeats, Math.max(height - nextRow, 1)), 0];
      for (let at = row; isHidden(attributes) && at < nextRow; at++) sheet.hiddenRows?.add(at + 1);
    },
    'table:table-cell': cell,
    'table:covered-table-cell': cell,
    'text:span'(attributes) {
      spanFont = styles.get(attributes['text:style-name'])?.font;
    },
    'text:s': () => runs.push({ text: ' ' }),
    'text:p': () => runs.length > 0 && runs.push({ text: '\n' }),
    'form:checkbox': control,
    'form:radio': control,
    'draw:control'(attributes) {
      const box = controls.get(attributes['draw:control']);
      // One that is anchored to the page comes before the rows, and has no cell.
      if (box && nextRow === 0) sheet.textBoxes.push(`${box.ticked ? '☑' : '☐'} ${box.label}`);
      else if (box) sheet.boxes.push({ row, column, ...box });
    },
    'draw:frame'() {
      inObject = false;
    },
    'draw:object'(attributes) {
      inObject = true;
      sheet.drawn[attributes['draw:notify-on-update-of-ranges'] ? 'charts' : 'objects']++;
    },
    // An object has a picture of itself.
    'draw:image': () => inObject || sheet.drawn.pictures++,
  };
  let shapeText: string | undefined;
  const isShape = (name: string): boolean => /^draw:(text-box|custom-shape|rect|ellipse)$/.test(name);
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        if (name.includes(':')) opening[name]?.(attributes);
        if (isShape(name)) shapeText = '';
      },
      ontext(text) {
        if (shapeText !== undefined) shapeText += text;
        else runs.push({ text, font: spanFont });
      },
      onclosetag(name) {
        if (name === 'text:span') spanFont = undefined;
        if (name === 'office:annotation') runs = [];
        const text = name === 'table:table-cell' && runs.some(({ font }) => font) && runSymbols(runs, cellStyle.font);
        if (text) sheet.styled.push({ row, column, ...cellStyle, text: text.trim() });
        if (shapeText && name === 'text:p') shapeText += ' ';
        if (!isShape(name)) return;
        if (shapeText?.trim()) sheet.textBoxes.push(shapeText.trim());
        shapeText = undefined;
      },
    },
    { xmlMode: true },
  );
  parser.end(new TextDecoder().decode(content));
  return sheets;
}
