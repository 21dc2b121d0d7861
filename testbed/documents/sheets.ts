import { readFile } from 'node:fs/promises';
import { pathOf, type Specimen } from './specimen.ts';
import { libreOffice, python } from './writers.ts';

type Truth = Omit<Specimen, 'file' | 'make'>;

/** `put` adds a row of a name and a value in a format. */
const byOpenpyxl = (script: string): string => `
import datetime, openpyxl
from openpyxl.styles import Font
book = openpyxl.Workbook(); sheet = book.active
day = datetime.date(2026, 3, 1)
def put(name, value, format='General'):
    sheet.append([name, value]); cell = sheet.cell(sheet.max_row, 2); cell.number_format = format; return cell
${script}
book.save(out)`;

const byXlsxWriter = (script: string): string => `
import io, xlsxwriter
book = xlsxwriter.Workbook(out); sheet = book.add_worksheet()
${script}
book.close()`;

/** The .xlsx file that a script writes, and the same as LibreOffice saves it in each of `formats`. */
function family(name: string, script: string, formats: string[], truth: Truth): Specimen[] {
  const first = { file: `sheets/${name}.xlsx`, make: () => python(script), ...truth };
  const saved = formats.map((format) => ({
    file: `sheets/${name}-saved.${format}`,
    make: async () => libreOffice(`${name}.xlsx`, await readFile(pathOf(first)), format),
    ...truth,
  }));
  return [first, ...saved];
}

const others = ['xls', 'ods'];

const signs = byOpenpyxl(`
put('Case', 'Amount')
put('Red', -250.5, '#,##0.00;[Red]#,##0.00')
put('Brackets', -99, '0.00;[Red](0.00)')
put('Plain', -7)
put('Percent', -0.125, '0.0%;[Red]0.0%')
put('Yuan', -1200, '"¥"#,##0;[Color10]"¥"#,##0')
put('Net', -3, '0" (net)";[Red]0" (net)"')
put('Gain', 250.5, '#,##0.00;[Red]#,##0.00')`);

const dates = `
put('Dots', day, 'dd.mm.yyyy')
put('Slashes', day, 'dd/mm/yy')
put('German', day, '[$-407]d. mmmm yyyy')
put('Long', day, '[$-F800]dddd, mmmm dd, yyyy')
put('Chinese', day, 'yyyy年m月d日')
put('Era', day, '[$-411]ggge"年"m"月"d"日"')
put('Month', day, 'mmm-yy')
put('Short', day, 'mm-dd-yy')
put('Words', day, '[DBNum1][$-804]yyyy"年"m"月"d"日"')
put('Moment', datetime.datetime(2026, 3, 1, 14, 30), 'd/m/yyyy h:mm')
put('Span', 1.5, '[h]:mm')`;
const from1904 = 'book.epoch = openpyxl.utils.datetime.CALENDAR_MAC_1904';

const namingTheDay = (name: string): RegExp =>
  new RegExp(`^${name},.*(2026-03-01|2026年3月1日|1\\. März 2026|March 0?1, 2026)`, 'm');

const datesTruth: Truth = {
  holds: [
    ...'Dots Slashes German Long Chinese Era Month Short Words'.split(' ').map(namingTheDay),
    /Moment,.*2026-03-01T14:30/,
    'Span,36:00',
  ],
  lacks: ['46082', '44620', '2022', '2030'],
};

const localeDates = byXlsxWriter(`
for row, id in enumerate([27, 31, 36, 57, 58, 71, 32]):
    format = book.add_format({'num_format': id})
    sheet.write(row, 0, id); sheet.write(row, 1, 14.5 / 24 if id == 32 else 46082, format)
# Excel declares no such format, where this library would call it General.
prepare = book._prepare_num_formats
book._prepare_num_formats = lambda: (prepare(), book.num_formats.clear())`);

const scaled = byOpenpyxl(`
put('Case', 'Amount')
put('Thousands', 1234567, '#,##0,')
put('Millions', 2460000, '0.0,,"M"')
put('Nothing', 0.004, '0.00')
put('Unseen', 42, ';;;')
put('Word', 1, '"Yes";;"No"')
put('Half', 2.5, '0')
put('Code', 7, '000')
put('Rounded', 19.9912, '0.00')
put('Long', 4006381333931)`);

const hidden = byOpenpyxl(`
for row in [['Item', 'Cost', 'Price'], ['Tea', 3, 5], ['Old', 4, 6], ['Cup', 1, 2]]: sheet.append(row)
sheet.row_dimensions[3].hidden = True; sheet.column_dimensions['B'].hidden = True
rates = book.create_sheet('Rates'); rates.append(['VAT', 0.2]); rates.sheet_state = 'hidden'`);

const merged = byOpenpyxl(`
for row in [['Region', 'Sales', None, 'Budget'], ['North', 1, 2, 100], [None, 3, 4, None]]: sheet.append(row)
for cells in ['B1:C1', 'A2:A3', 'D2:D3']: sheet.merge_cells(cells)`);

const links = byOpenpyxl(`
put('Case', 'Paper')
put('Cell', 'Invoice').hyperlink = 'https://example.com/pay?a=1&b=2'
put('Formula', '=HYPERLINK("https://example.com/terms","Terms")')
put('A17', '=HYPERLINK("https://example.com/orders/"&A4,"Order")')
put('Bare', 'https://example.com/same').hyperlink = 'https://example.com/same'`);

const ticks = byOpenpyxl(`
put('Flag', True); put('Off', False)
put('Wingdings', 'ü').font = Font(name='Wingdings')
put('Second', 'R').font = Font(name='Wingdings 2')
put('Letter', 'R')
put('Struck', 900).font = Font(strike=True)`);

const symbolRuns = byXlsxWriter(`
symbol, plain = book.add_format({'font_name': 'Wingdings 2'}), book.add_format({'font_name': 'Arial'})
sheet.write(0, 0, 'Runs'); sheet.write_rich_string(0, 1, symbol, 'R', plain, ' Yes ', symbol, '£', plain, ' No')
sheet.write(1, 0, 'Agreed'); sheet.insert_checkbox(1, 1, True)`);

const drawn = byXlsxWriter(`
from PIL import Image
sheet.write_row(0, 0, ['Tea', 5]); sheet.write_row(1, 0, ['Cup', 2])
chart = book.add_chart({'type': 'column'}); chart.add_series({'values': '=Sheet1!$B$1:$B$2'}); sheet.insert_chart('D2', chart)
picture = io.BytesIO(); Image.new('RGB', (8, 8)).save(picture, 'png'); sheet.insert_image('A5', 'dot.png', {'image_data': picture})
sheet.insert_textbox('A8', 'Prices rise 4% in May')`);

const uncalculated = byXlsxWriter(`
for at, row in enumerate([['Tea', 5], ['Cup', 2], ['Total', '=SUM(B1:B2)']]): sheet.write_row(at, 0, row)`);

const box = (id: string, label: string, state: string): string =>
  `<form:checkbox form:name="${id}" xml:id="${id}" form:id="${id}" form:label="${label}" form:current-state="${state}"
    form:control-implementation="ooo:com.sun.star.form.component.CheckBox"/>`;
const boxRow = (id: string): string =>
  `<table:table-row><table:table-cell office:value-type="string"><text:p>${id}</text:p></table:table-cell><table:table-cell>
    <draw:control draw:control="${id}" svg:x="0.1cm" svg:y="0.02cm" svg:width="2cm" svg:height="0.4cm"/>
  </table:table-cell></table:table-row>`;
const spaces = Object.entries({
  office: '',
  table: '',
  text: '',
  form: '',
  draw: 'drawing',
  svg: 'svg-compatible',
}).map(([prefix, name]) => `xmlns:${prefix}="urn:oasis:names:tc:opendocument:xmlns:${name || prefix}:1.0"`);
const boxes = `<?xml version="1.0"?><office:document ${spaces.join(' ')} xmlns:ooo="http://openoffice.org/2004/office"
  office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.spreadsheet"><office:body><office:spreadsheet>
  <table:table table:name="Form"><office:forms><form:form form:name="Form">
  ${box('Paid', 'By card', 'checked')}${box('Sent', 'By post', 'unchecked')}</form:form></office:forms>
  <table:table-column table:number-columns-repeated="2"/>${boxRow('Paid')}${boxRow('Sent')}
  </table:table></office:spreadsheet></office:body></office:document>`;

export const sheets: Specimen[] = [
  {
    file: 'sheets/plain.xlsx',
    make: () => libreOffice('plain.csv', 'Item,Price\nTeapot,-12.5\n', 'xlsx'),
    holds: ['Item,Price\nTeapot,-12.5'],
  },
  ...family('signs', signs, others, {
    holds: [
      'Red,-250.50\n',
      'Brackets,(99.00)\n',
      'Plain,-7\n',
      'Percent,-12.5%\n',
      '"-¥1,200"',
      'Net,-3 (net)',
      /Gain,250.50$/,
    ],
  }),
  ...family('dates', byOpenpyxl(dates), ['xlsx', ...others], datesTruth),
  ...family('dates-1904', byOpenpyxl(from1904 + dates), others, datesTruth),
  ...family('locale-dates', localeDates, [], {
    holds: [...['27', '31', '36', '57', '58', '71'].map(namingTheDay), '32,14:30'],
    lacks: ['46082'],
  }),
  ...family('scaled', scaled, others, {
    holds: [
      '1,235 [=1234567]',
      '2.5M [=2460000]',
      '0.00 [=0.004]',
      '[=42] [hidden by its format]',
      'Yes [=1]',
      '3 [=2.5]',
      'Code,007\n',
      'Rounded,19.99\n',
      'Long,4006381333931',
    ],
  }),
  ...family('hidden', hidden, others, {
    holds: [
      'Item,Cost [hidden column],Price\nTea,3,5\n[hidden row] Old,4,6\nCup,1,2\n',
      '[Sheet 1 of 2: ',
      '[Sheet 2 of 2, hidden: Rates]\nVAT,0.2',
    ],
  }),
  ...family('merged', merged, others, {
    holds: ['Region,Sales [spans 2 columns],,Budget\nNorth,1,2,100\nNorth,3,4,[merged with the cell above]'],
  }),
  ...family('links', links, others, {
    holds: [
      'Invoice <https://example.com/pay?a=1&b=2>',
      'Terms <https://example.com/terms>',
      'Order <https://example.com/orders/A17>',
      /Bare,https:..example.com.same$/,
    ],
  }),
  ...family('ticks', ticks, others, {
    holds: ['Flag,TRUE\nOff,FALSE\nWingdings,✓\nSecond,☑\nLetter,R\nStruck,~~900~~'],
  }),
  ...family('symbol-runs', symbolRuns, others, { holds: ['Runs,☑ Yes ☐ No\nAgreed,TRUE'] }),
  ...['xlsx', ...others].map((format) => ({
    file: `sheets/boxes.${format}`,
    make: () => libreOffice('boxes.fods', boxes, format),
    holds: ['Paid,☑ By card\nSent,☐ By post'],
  })),
  ...family('drawn', drawn, others, {
    holds: ['Tea,5\nCup,2\n', '[Text box: Prices rise 4% in May]', '[Not read: pictures (1), charts (1)]'],
    gaps: ['pictures', 'charts'],
  }),
  ...family('uncalculated', uncalculated, [], { holds: ['Total,=SUM(B1:B2)'], gaps: ['uncalculated'] }),
];
