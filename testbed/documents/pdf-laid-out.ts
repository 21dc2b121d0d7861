// PDFs whose layout was left to Chromium, or to LibreOffice's Writer and Calc.
import type { Specimen } from './specimen.ts';
import { libreOffice, printed, python } from './writers.ts';

type Truth = Omit<Specimen, 'file' | 'make'>;

const htmlTable = (rows: string[][], attributes = ''): string =>
  `<table ${attributes}>${rows.map((cells) => `<tr>${cells.map((cell) => `<td>${cell}</td>`).join('')}</tr>`).join('')}</table>`;

export const asRead = (rows: string[][]): string => rows.map((cells) => `| ${cells.join(' | ')} |`).join('\n');

/** The sentences in their order, wherever the lines end. */
export const flowing = (text: string): RegExp =>
  new RegExp([...text.replaceAll(' ', '')].map((letter) => letter.replace('.', '\\.')).join('\\s?'));

export const statement = [
  ['Date', 'Text', 'Debit', 'Credit'],
  ['1 Mar', 'Rent', '900.00', ''],
  ['2 Mar', 'Salary', '', '2,400.00'],
  ['3 Mar', 'Fuel', '-61.20', ''],
  ['4 Mar', 'Refund', '', '7.05'],
];
const wrapped = [
  ['Item', 'Description', 'Qty', 'Price'],
  ['A-1', 'Glazed teapot with a bamboo handle and a steel strainer for loose leaves', '2', '48.00'],
  ['B-2', 'Cup', '', '6.50'],
  ['C-3', 'Tray of oiled walnut that holds six cups', '1', '120.00'],
];
const chinese = [
  ['日期', '摘要', '借方', '贷方'],
  ['3月1日', '房租', '900.00', ''],
  ['3月2日', '工资', '', '2400.00'],
];
const hebrew = [
  ['פריט', 'חובה', 'זכות'],
  ['שכר דירה', '900.50', ''],
  ['משכורת', '', '2,400'],
];
const ticks = [
  ['Feature', 'Basic', 'Plus'],
  ['Backup', '', '✓'],
  ['Export', '✓', '✗'],
];
export const prose = ['harbour', 'orchard', 'quarry', 'meadow', 'library', 'foundry']
  .map(
    (place, at) =>
      `The road to the ${place} was mended in ${at + 11} days, and those who live along it were glad that the carts could pass again before the rain.`,
  )
  .join(' ');
const chineseProse = ['港口', '果园', '矿山', '草场', '书院', '工厂']
  .map((place) => `通往${place}的道路已经修好，沿路的居民都很高兴，因为车辆在雨季到来之前又可以通行了。`)
  .join('');

const figuresRight = '<style>td{padding:5px 12px} td:nth-child(n+3){text-align:right}</style>';
const ruled = 'border=1 cellpadding=4 style="border-collapse:collapse"';
const scripts =
  '<p>Fee: $250<sup>1</sup> a year. Dose: 10<sup>3</sup> or 10<sup>-6</sup> of H<sub>2</sub>O by the 21<sup>st</sup>, see note 4<sup>a</sup>.</p>';
const scriptsRead = { holds: ['$250¹ a year', '10³ or 10⁻⁶ of H₂O by the 21st', '4^(a)'] };
const edits =
  '<p>Rent is <s>900</s> 950 a <u>month</u>. Read <a href="https://example.com/terms">the terms</a> first.</p>';
const editsRead = { holds: ['Rent is ~~900~~ 950 a month. Read [the terms](https://example.com/terms) first.'] };

const chromium = (name: string, html: string, truth: Truth): Specimen => ({
  file: `pdf/chromium-${name}.pdf`,
  make: () => printed(html),
  ...truth,
});

const writer = (name: string, html: string, truth: Truth): Specimen => ({
  file: `pdf/writer-${name}.pdf`,
  make: async () =>
    libreOffice(
      'page.odt',
      await libreOffice(
        'page.html',
        `<html><head><meta charset="utf-8"></head><body><p>Notes</p><p>of March</p>${html}</body></html>`,
        'odt:writer8',
      ),
      'pdf',
    ),
  ...truth,
});

/** `setUp` is Python, and has openpyxl's `sheet`. */
const calc = (name: string, rows: unknown[][], setUp: string, truth: Truth): Specimen => ({
  file: `pdf/calc-${name}.pdf`,
  async make() {
    const script = `import json, openpyxl
book = openpyxl.Workbook(); sheet = book.active
for row in json.load(open(given)): sheet.append([cell if cell != '' else None for cell in row])
${setUp}
book.save(out)`;
    return libreOffice('book.xlsx', await python(script, JSON.stringify(rows)), 'pdf');
  },
  ...truth,
});

const stock = [
  ['Part', 'Count', 'Code', 'Change'],
  ['Bolt', 250, '17B', -3.5],
  ['Nut', 1200, '08A', ''],
  ['Washer', '', '44C', 12],
  ['Pin', 75, '91D', -40],
];
const stockRead = { holds: [asRead(stock.map((row) => row.map(String)))] };
const long = Array.from({ length: 60 }, (_, at) => [`Entry ${at + 1}`, at < 3 ? '5.00' : '', at < 3 ? '' : `${at}.25`]);

export const laidOutPdfs: Specimen[] = [
  chromium('statement', figuresRight + htmlTable(statement), { holds: [asRead(statement)] }),
  chromium('tight-table', htmlTable(statement), { holds: [asRead(statement)] }),
  chromium('ruled', figuresRight + htmlTable(statement, ruled), { holds: [asRead(statement)] }),
  chromium(
    'heads-left',
    `${figuresRight}<style>tr:first-child td{text-align:left}</style>${htmlTable(statement, 'width=100%')}`,
    { holds: [asRead(statement)] },
  ),
  chromium('wrapped-middle', figuresRight + htmlTable(wrapped, 'width=480'), { holds: [asRead(wrapped)] }),
  chromium('wrapped-top', `${figuresRight}<style>td{vertical-align:top}</style>${htmlTable(wrapped, 'width=480')}`, {
    holds: [asRead(wrapped)],
  }),
  chromium(
    'two-pages',
    `${figuresRight}<style>td+td{text-align:right}</style>${htmlTable([['Text', 'Debit', 'Credit'], ...long], 'width=500')}`,
    {
      holds: ['| Entry 1 | 5.00 |  |', /\[Page 2 of \d].*\| Entry 60 \| {2}\| 59\.25 \|/s],
    },
  ),
  chromium(
    'merged',
    `<table ${ruled}><tr><td>Room<td colspan=2>Cost of the year<tr><td rowspan=2>Hall<td>10<td>20<tr><td><td>40</table>`,
    {
      holds: [
        asRead([
          ['Room', 'Cost of the year', ''],
          ['Hall', '10', '20'],
          ['Hall', '', '40'],
        ]),
      ],
    },
  ),
  chromium(
    'columns',
    `<h1>Roads</h1><div style="columns:2;text-align:justify">${prose}</div>${figuresRight}${htmlTable(statement, 'width=100%')}`,
    {
      holds: [flowing(`Roads ${prose}`), asRead(statement)],
    },
  ),
  chromium('three-columns', `<div style="columns:3;font-size:12px">${prose}</div>`, { holds: [flowing(prose)] }),
  chromium('chinese', `<div style="columns:2">${chineseProse}</div>${figuresRight}${htmlTable(chinese)}`, {
    holds: [flowing(chineseProse), asRead(chinese)],
  }),
  chromium('vertical', '<p style="writing-mode:vertical-rl">春眠不觉晓处处闻啼鸟<br>夜来风雨声花落知多少</p>', {
    holds: ['春眠不觉晓处处闻啼鸟\n夜来风雨声花落知多少'],
  }),
  chromium(
    'hebrew',
    `<body dir=rtl><p>המחיר הוא 1,250.75 שקלים (כולל מס) עבור Acme Ltd היום</p><style>td{padding:5px 12px}</style>${htmlTable(hebrew)}`,
    {
      holds: ['המחיר הוא 1,250.75 שקלים (כולל מס) עבור Acme Ltd היום', asRead(hebrew)],
    },
  ),
  chromium('arabic', '<p dir=rtl style="font-family:DejaVu Sans">السلام عليكم السعر 250 ريال</p>', {
    holds: ['السلام عليكم السعر 250 ريال'],
  }),
  chromium('scripts', scripts, scriptsRead),
  chromium('edits', edits, editsRead),
  chromium(
    'typography',
    '<p style="font-family:DejaVu Serif">The office filed a fluffy waffle at −5 °C.</p><p style="letter-spacing:3px">TOTAL 120</p><p style="text-shadow:1px 1px gray">Due 340</p>',
    {
      holds: ['The office filed a fluffy waffle at −5 °C.\nTOTAL 120\nDue 340'],
      lacks: [/340.*340/s],
    },
  ),
  chromium('ticks', `<style>td{padding:5px 12px;text-align:center}</style>${htmlTable(ticks)}`, {
    holds: [asRead(ticks)],
  }),
  chromium(
    'form',
    '<p><input type=checkbox checked> Insured<p><input type=checkbox> Smoker<p><input type=radio> Monthly<p><input type=radio checked> Yearly',
    {
      holds: ['☒ Insured\n☐ Smoker\n☐ Monthly\n☒ Yearly'],
    },
  ),
  writer('ruled', htmlTable(statement, `${ruled} width=100%`), { holds: [asRead(statement)] }),
  writer('wrapped', htmlTable(wrapped, `${ruled} width=420`), { holds: [asRead(wrapped)] }),
  writer('unruled', htmlTable(wrapped, 'cellpadding=5 width=420'), { holds: [asRead(wrapped)] }),
  writer('columns', `<multicol cols=2 gutter=24><p align=justify>${prose}</p></multicol>`, { holds: [flowing(prose)] }),
  writer('scripts', scripts, scriptsRead),
  writer('edits', edits, editsRead),
  writer('chinese', `<p>合计2400元，于2026年3月付清。</p>${htmlTable(chinese, ruled)}`, {
    holds: [/合计 ?2400 ?元，于 ?2026 ?年 ?3 ?月付清。/, /\| 3 ?月 ?2 ?日 \| 工资 \| {2}\| 2400.00 \|/],
  }),
  writer('hebrew', '<p dir=rtl>המחיר הוא 1,250.75 שקלים (כולל מס) היום</p>', {
    holds: ['המחיר הוא 1,250.75 שקלים (כולל מס) היום'],
  }),
  writer('lists', '<ol><li>Pay the rent<li>Keep the keys<li>Sweep the hall</ol>', {
    holds: ['1. Pay the rent\n2. Keep the keys\n3. Sweep the hall'],
  }),
  calc('plain', stock, '', stockRead),
  calc('grid', stock, 'sheet.print_options.gridLines = True', stockRead),
  calc(
    'accounting',
    [
      ['Account', 'Q1', 'Q2'],
      ['Sales', 1200, 1350.5],
      ['Returns', -80, ''],
      ['Fees', '', -4],
    ],
    `for column in 'ABC': sheet.column_dimensions[column].width = 18
for row in sheet['B2:C4']:
  for cell in row: cell.number_format = '_("$"* #,##0.00_);_("$"* \\\\(#,##0.00\\\\)'`,
    {
      holds: [
        asRead([
          ['Account', 'Q1', 'Q2'],
          ['Sales', '$1,200.00', '$1,350.50'],
          ['Returns', '$(80.00)', ''],
          ['Fees', '', '$(4.00)'],
        ]),
      ],
    },
  ),
  calc(
    'heads-on-end',
    [
      ['Name', 'Monday', 'Tuesday'],
      ['Adelheid', 8, ''],
      ['Bartholomew', '', 6],
      ['Constance', 4, 5],
    ],
    `sheet.print_options.gridLines = True
sheet.column_dimensions['A'].width = 18
for cell in sheet[1][1:]: cell.alignment = openpyxl.styles.Alignment(text_rotation=90)`,
    { holds: ['| Name | Monday | Tuesday |\n| Adelheid | 8 |  |\n| Bartholomew |  | 6 |'] },
  ),
];
