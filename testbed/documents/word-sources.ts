// What the Word and RTF specimens are written from: python-docx, with raw XML for what it has no call for.
import { python } from './writers.ts';

const prelude = `
import io, docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.enum.style import WD_STYLE_TYPE
from PIL import Image
d = docx.Document()
def xml(source): return list(parse_xml('<w:x %s>%s</w:x>' % (nsdecls('w', 'm', 'r', 'w14'), source)))
def body(source):
    for each in xml(source): d.element.body.sectPr.addprevious(each)
def lists(source):
    root = d.part.numbering_part.element
    for each in xml(source): root.append(each) if each.tag.endswith('}num') else root.insert(0, each)
def styles(source): d.styles.element.extend(xml(source))
def picture():
    file = io.BytesIO(); Image.new('RGB', (8, 8), 'red').save(file, 'PNG'); return file
`;

export const wordFile = (script: string): Promise<Uint8Array> => python(`${prelude}\n${script}\nd.save(out)`);

/** A line of the script that adds XML to a part. */
export const add = (part: 'body' | 'lists' | 'styles', ...xml: string[]): string =>
  `${part}(${JSON.stringify(xml.join(''))})\n`;

export const run = (text: string, settings = ''): string =>
  `<w:r><w:rPr>${settings}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
export const paragraph = (...content: string[]): string => `<w:p>${content.join('')}</w:p>`;
export const inList = (id: number, depth = 0): string =>
  `<w:numPr><w:ilvl w:val="${depth}"/><w:numId w:val="${id}"/></w:numPr>`;
export const item = (id: number, depth: number, text: string): string =>
  paragraph(`<w:pPr>${inList(id, depth)}</w:pPr>`, run(text));
export const styled = (style: string, text: string): string =>
  paragraph(`<w:pPr><w:pStyle w:val="${style}"/></w:pPr>`, run(text));

export const style = (id: string, content: string, type = 'paragraph'): string =>
  `<w:style w:type="${type}" w:customStyle="1" w:styleId="${id}"><w:name w:val="${id}"/>${content}</w:style>`;

type Level = [format: string, pattern: string, more?: string, start?: number];

export function list(id: number, ...levels: Level[]): string {
  const all = levels.map(
    ([format, pattern, more = '', start = 1], depth) =>
      `<w:lvl w:ilvl="${depth}"><w:start w:val="${start}"/><w:numFmt w:val="${format}"/>${more}<w:lvlText w:val="${pattern}"/></w:lvl>`,
  );
  return `<w:abstractNum w:abstractNumId="${id}"><w:multiLevelType w:val="multilevel"/>${all.join('')}</w:abstractNum>${instance(id, id)}`;
}

export function instance(id: number, of: number, start?: number): string {
  const override = start ? `<w:lvlOverride w:ilvl="0"><w:startOverride w:val="${start}"/></w:lvlOverride>` : '';
  return `<w:num w:numId="${id}"><w:abstractNumId w:val="${of}"/>${override}</w:num>`;
}

export function field(instruction: string, { form = '', result = '' }): string {
  const mark = (type: string, content = ''): string =>
    `<w:r><w:fldChar w:fldCharType="${type}">${content}</w:fldChar></w:r>`;
  const begin = mark('begin', form && `<w:ffData><w:name w:val="Field"/><w:enabled/>${form}</w:ffData>`);
  return `${begin}<w:r><w:instrText xml:space="preserve"> ${instruction} </w:instrText></w:r>${result && mark('separate') + run(result)}${mark('end')}`;
}

export const control = (settings: string, text: string): string =>
  `<w:sdt><w:sdtPr>${settings}</w:sdtPr><w:sdtContent>${run(text)}</w:sdtContent></w:sdt>`;

/** An element of an equation, whose parts are named by `parts`. A part that is not XML is a run. */
export function math(name: string, parts: Record<string, string>): string {
  const content = (text: string): string => (text.startsWith('<') || !text ? text : `<m:r><m:t>${text}</m:t></m:r>`);
  const inner = Object.entries(parts).map(([part, text]) =>
    part.startsWith('_') ? content(text) : `<m:${part}>${content(text)}</m:${part}>`,
  );
  return `<m:${name}>${inner.join('')}</m:${name}>`;
}
