import { strToU8, zipSync } from 'fflate';
import { badInput } from '../ui/problem.ts';

const excel = { cellLength: 32_767, columns: 16_384 };
const schemas = 'http://schemas.openxmlformats.org';
const mainSchema = `${schemas}/spreadsheetml/2006/main`;
const relationSchema = `${schemas}/officeDocument/2006/relationships`;
const typePrefix = 'application/vnd.openxmlformats-officedocument.spreadsheetml';

/** Indexes into `styles`. Text has the Text format, so that it is no formula even once it is edited. */
const style = { number: 0, text: 1, heading: 2, grouped: 3 };
const styles = `<styleSheet xmlns="${mainSchema}"><fonts><font><sz val="11"/></font><font><b/><sz val="11"/></font></fonts>\
<fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>\
<borders><border/></borders><cellStyleXfs><xf/></cellStyleXfs><cellXfs><xf/>\
<xf numFmtId="49" applyNumberFormat="1" applyAlignment="1"><alignment wrapText="1"/></xf>\
<xf numFmtId="49" fontId="1" applyNumberFormat="1" applyFont="1"/><xf numFmtId="3" applyNumberFormat="1"/></cellXfs></styleSheet>`;

function columnName(index: number): string {
  return (index >= 26 ? columnName(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26));
}

function escaped(text: string): string {
  return text
    .replace(/_(?=x[\da-f]{4}_)|[^\P{Cc}\n\t]/giu, (c) => `_x${c.charCodeAt(0).toString(16).padStart(4, '0')}_`)
    .replace(/[&<>]/g, (c) => `&#${c.charCodeAt(0)};`);
}

/** A cell is a number only if Excel would show it as it was written, so 007, 1.10 and long IDs stay text. */
function cell(text: string, column: number, row: number): string {
  const place = `r="${columnName(column)}${row + 1}"`;
  const value = Number(text.replaceAll(',', ''));
  if (row > 0 && Number.isFinite(value)) {
    if (text === String(value) && text.length <= 11) return `<c ${place} s="${style.number}"><v>${value}</v></c>`;
    if (Number.isInteger(value) && text === value.toLocaleString('en') && text.length <= 19) {
      return `<c ${place} s="${style.grouped}"><v>${value}</v></c>`;
    }
  }
  const look = row === 0 ? style.heading : style.text;
  return `<c ${place} s="${look}" t="inlineStr"><is><t xml:space="preserve">${escaped(text)}</t></is></c>`;
}

function sheet(rows: string[][]): string {
  const columns = (rows[0] ?? []).map((_, index) => {
    const bytes = rows.reduce((most, row) => Math.max(most, strToU8(row[index] ?? '').length), 8);
    return `<col min="${index + 1}" max="${index + 1}" width="${Math.min(bytes + 2, 60)}" customWidth="1"/>`;
  });
  const data = rows.map(
    (cells, row) => `<row r="${row + 1}">${cells.map((text, i) => cell(text, i, row)).join('')}</row>`,
  );
  return `<worksheet xmlns="${mainSchema}"><cols>${columns.join('')}</cols><sheetData>${data.join('')}</sheetData></worksheet>`;
}

function relations(targets: Record<string, string>): string {
  const each = Object.entries(targets).map(
    ([kind, target]) => `<Relationship Id="${kind}" Type="${relationSchema}/${kind}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${schemas}/package/2006/relationships">${each.join('')}</Relationships>`;
}

/** An .xlsx file of one sheet, whose first row is its heading. It holds no formula. */
export function workbook(rows: string[][]): Blob {
  if (rows.some((row) => row.length > excel.columns || row.some(({ length }) => length > excel.cellLength))) {
    throw badInput({
      en: 'Excel holds 16,384 columns and 32,767 characters in a cell, and this table has more. Copy it as Markdown.',
      zh: '此表格超出了 Excel 的上限（16,384 列，每格 32,767 个字符）。请复制为 Markdown。',
    });
  }
  const types = Object.entries({ workbook: 'sheet.main', sheet: 'worksheet', styles: 'styles' }).map(
    ([part, type]) => `<Override PartName="/xl/${part}.xml" ContentType="${typePrefix}.${type}+xml"/>`,
  );
  const parts = {
    '[Content_Types].xml': `<Types xmlns="${schemas}/package/2006/content-types"><Default Extension="rels" \
ContentType="application/vnd.openxmlformats-package.relationships+xml"/>${types.join('')}</Types>`,
    '_rels/.rels': relations({ officeDocument: 'xl/workbook.xml' }),
    'xl/_rels/workbook.xml.rels': relations({ worksheet: 'sheet.xml', styles: 'styles.xml' }),
    'xl/workbook.xml': `<workbook xmlns="${mainSchema}" xmlns:r="${relationSchema}"><sheets>\
<sheet name="Table" sheetId="1" r:id="worksheet"/></sheets></workbook>`,
    'xl/styles.xml': styles,
    'xl/sheet.xml': sheet(rows),
  };
  const files = Object.entries(parts).map(([name, xml]) => [
    name,
    strToU8(`<?xml version="1.0" encoding="UTF-8"?>${xml}`),
  ]);
  return new Blob([zipSync(Object.fromEntries(files)).slice()], { type: `${typePrefix}.sheet` });
}
