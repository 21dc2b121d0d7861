// Each document is written by python-docx, and most are then saved again by LibreOffice, as .docx and as RTF.
import { readFile } from 'node:fs/promises';
import { pathOf, type Specimen } from './specimen.ts';
import {
  add,
  control,
  field,
  inList,
  instance,
  item,
  list,
  math,
  paragraph,
  run,
  style,
  styled,
  wordFile,
} from './word-sources.ts';
import { libreOffice, python } from './writers.ts';

type Truth = Omit<Specimen, 'file' | 'make'>;
type Resaved = 'docx' | 'rtf';

/** `resaved` gives what differs in each copy, where its format or LibreOffice does not keep something. */
function family(
  name: string,
  script: string,
  truth: Truth,
  resaved: Partial<Record<Resaved, Partial<Truth>>> = {},
): Specimen[] {
  const original = { file: `word/${name}.docx`, make: () => wordFile(script), ...truth };
  const copies = Object.entries(resaved).map(([format, differences]) => ({
    ...truth,
    ...differences,
    file: format === 'rtf' ? `rtf/${name}.rtf` : `word/${name}-libreoffice.docx`,
    make: async () => libreOffice('source.docx', await readFile(pathOf(original)), format),
  }));
  return [original, ...copies];
}

const both = { docx: {}, rtf: {} };
const tracked = 'w:id="90" w:author="Ann" w:date="2026-03-01T09:00:00Z"';
const box = (state: string): string =>
  field('FORMCHECKBOX', { form: `<w:checkBox><w:sizeAuto/>${state}</w:checkBox>` });
const newBox = (state: number): string =>
  control(
    `<w14:checkbox><w14:checked w14:val="${state}"/><w14:checkedState w14:val="2612"/><w14:uncheckedState w14:val="2610"/></w14:checkbox>`,
    state ? '☒' : '☐',
  );
const symbol = (font: string, code: string): string => `<w:r><w:sym w:font="${font}" w:char="${code}"/></w:r>`;

const greekList = list(50, ['custom" w:format="α, β, γ, ...', '%1)', '', 5]);

const all = [
  ...family(
    'foreign-numbers',
    add('lists', greekList, list(51, ['thaiLetters', '%1.'])) +
      add('body', item(50, 0, 'Rent'), item(50, 0, 'Deposit'), item(51, 0, 'Keys')),
    { holds: ['ε) Rent', 'στ) Deposit', '1[shown otherwise; not read]. Keys'], gaps: ['numbers'] },
  ),
  ...family(
    'merged-amount',
    `t = d.add_table(2, 2); t.cell(0, 0).text = 'Hall'; t.cell(1, 0).text = 'Yard'
t.cell(0, 1).merge(t.cell(1, 1)).text = '$1,200.50'`,
    { holds: ['| Hall | $1,200.50 |\n| Yard | [merged with above] |'] },
  ),
  ...family(
    'clauses',
    add('lists', list(50, ['decimal', '%1.'], ['decimal', '%1.%2'], ['lowerLetter', '(%3)'], ['lowerRoman', '(%4)'])) +
      add(
        'body',
        item(50, 0, 'Rent'),
        item(50, 1, 'Amount'),
        item(50, 1, 'Due date'),
        item(50, 2, 'by transfer'),
        item(50, 2, 'in cash'),
        item(50, 3, 'at the office'),
        paragraph(run('A remark between clauses.')),
        item(50, 0, 'Deposit'),
        item(50, 1, 'Return'),
        item(50, 2, 'within a month'),
      ),
    {
      holds: [
        '1. Rent',
        '1.1 Amount',
        '1.2 Due date',
        '(a) by transfer',
        '(b) in cash',
        '(i) at the office',
        '2. Deposit',
        '2.1 Return',
        '(a) within a month',
      ],
    },
    both,
  ),
  ...family(
    'restarts',
    add(
      'lists',
      list(50, ['decimal', '%1)']),
      instance(51, 50, 1),
      instance(52, 50, 7),
      list(53, ['upperLetter', '%1.', '', 3]),
    ) +
      add(
        'body',
        item(50, 0, 'Wash'),
        item(50, 0, 'Dry'),
        item(51, 0, 'Fold'),
        item(51, 0, 'Stack'),
        item(52, 0, 'Pack'),
        item(52, 0, 'Send'),
        item(53, 0, 'Annex'),
      ),
    { holds: ['1) Wash', '2) Dry', '1) Fold', '2) Stack', '7) Pack', '8) Send', 'C. Annex'] },
    both,
  ),
  ...family(
    'legal',
    add(
      'lists',
      list(
        50,
        ['upperRoman', 'Article %1', '<w:pStyle w:val="Article"/>', 3],
        ['decimalZero', 'Section %1.%2', '<w:pStyle w:val="Section"/><w:isLgl/>'],
        ['decimal', '[%3]', '<w:lvlRestart w:val="0"/>'],
      ),
    ) +
      add(
        'styles',
        style('Article', '<w:pPr><w:numPr><w:numId w:val="50"/></w:numPr><w:outlineLvl w:val="0"/></w:pPr>'),
        style('Section', '<w:pPr><w:numPr><w:numId w:val="50"/></w:numPr></w:pPr>'),
        style('Late', '<w:basedOn w:val="Section"/>'),
      ) +
      add(
        'body',
        styled('Article', 'Term'),
        styled('Section', 'Start'),
        item(50, 2, 'First recital'),
        styled('Article', 'Fees'),
        styled('Section', 'Base'),
        paragraph(`<w:pPr><w:pStyle w:val="Section"/>${inList(0)}</w:pPr>`, run('Unnumbered')),
        styled('Late', 'Interest'),
        item(50, 2, 'Second recital'),
      ),
    {
      holds: [
        '# Article III Term',
        'Section 3.01 Start',
        '[1] First recital',
        '# Article IV Fees',
        'Section 4.01 Base',
        '\nUnnumbered',
        'Section 4.02 Interest',
        '[2] Second recital',
      ],
    },
  ),
  ...family(
    'chinese',
    add(
      'lists',
      list(
        50,
        ['chineseCountingThousand', '第%1条', '', 10],
        ['chineseCounting', '（%2）'],
        ['decimalEnclosedCircle', '%3'],
        ['ideographTraditional', '%4、'],
      ),
    ) +
      add(
        'body',
        item(50, 0, '租金'),
        item(50, 1, '每月三千元'),
        item(50, 1, '按季支付'),
        item(50, 2, '转账'),
        item(50, 3, '工商银行'),
        item(50, 0, '押金'),
      ),
    { holds: ['第十条 租金', '（一） 每月三千元', '（二） 按季支付', '① 转账', '甲、 工商银行', '第十一条 押金'] },
    both,
  ),
  ...family(
    'hidden',
    add(
      'styles',
      style('Guidance', '<w:rPr><w:vanish/></w:rPr>'),
      style('Aside', '<w:basedOn w:val="Guidance"/>'),
      style('Secret', '<w:rPr><w:vanish/></w:rPr>', 'character'),
    ) +
      add(
        'body',
        paragraph(run('The price is 500'), run(' but we would take 350', '<w:vanish/>'), run(' euros.')),
        styled('Aside', 'Drafting note'),
        paragraph(run('Delivery'), run(' is a bluff', '<w:rStyle w:val="Secret"/>'), run(' in May.')),
        paragraph('<w:pPr><w:pStyle w:val="Guidance"/></w:pPr>', run('Shown after all', '<w:vanish w:val="0"/>')),
      ),
    { holds: ['The price is 500 euros.', 'Delivery in May.', 'Shown after all'], lacks: ['350', 'Drafting', 'bluff'] },
    both,
  ),
  ...family(
    'margins',
    `s = d.sections[0]
s.different_first_page_header_footer = True
s.first_page_header.paragraphs[0].text = 'Lantern Ltd, Quay 4'
s.header.paragraphs[0].text = 'Draft 3, not binding'
s.even_page_header.paragraphs[0].text = 'Switched off'
s.footer.paragraphs[0].text = 'Valid until 30 June 2026'
d.add_paragraph('Offer'); d.add_page_break(); d.add_paragraph('Terms')
s = d.add_section()
s.different_first_page_header_footer = False
s.header.is_linked_to_previous = False
s.header.paragraphs[0].text = 'Annex B'
d.add_paragraph('Prices')`,
    {
      holds: [
        '[Header, first page] Lantern Ltd, Quay 4',
        '[Header] Draft 3, not binding',
        '[Header] Annex B',
        '[Footer] Valid until 30 June 2026',
      ],
      lacks: ['Switched off', /Valid until[\s\S]*Valid until/],
    },
    both,
  ),
  ...family(
    'old-form',
    add(
      'body',
      paragraph(box('<w:default w:val="0"/><w:checked/>'), run(' Parking')),
      paragraph(box('<w:default w:val="0"/>'), run(' Pets')),
      paragraph(box('<w:default w:val="1"/>'), run(' Heating')),
      paragraph(box('<w:default w:val="1"/><w:checked w:val="0"/>'), run(' Garden')),
      paragraph(
        run('Term: '),
        field('FORMDROPDOWN', {
          form: '<w:ddList><w:result w:val="1"/><w:listEntry w:val="6 months"/><w:listEntry w:val="12 months"/></w:ddList>',
        }),
      ),
      paragraph(run('Name: '), field('FORMTEXT', { form: '<w:textInput/>', result: 'Ada Quill' })),
    ),
    {
      holds: ['☒ Parking', '☐ Pets', '☒ Heating', '☐ Garden', 'Term: [Chosen: 12 months]', 'Name: Ada Quill'],
      lacks: ['6 months', 'FORM'],
    },
    {
      docx: {},
      rtf: { holds: ['not read] Parking', 'Term: [Chosen: 12 months]', 'Name: Ada Quill'], gaps: ['objects'] },
    },
  ),
  ...family(
    'new-form',
    add(
      'body',
      paragraph(newBox(1), run(' Express')),
      paragraph(newBox(0), run(' Insured')),
      paragraph(
        run('Size: '),
        control(
          '<w:dropDownList><w:listItem w:displayText="Small" w:value="s"/><w:listItem w:displayText="Large" w:value="l"/></w:dropDownList>',
          'Large',
        ),
      ),
      paragraph(run('Colour: '), control('<w:showingPlcHdr/><w:text/>', 'Red, for example')),
      paragraph(
        run('On: '),
        control(
          '<w:date w:fullDate="2026-03-01T00:00:00Z"><w:dateFormat w:val="d MMMM yyyy"/></w:date>',
          '1 March 2026',
        ),
      ),
    ),
    {
      holds: [
        '☒ Express',
        '☐ Insured',
        'Size: [Chosen: Large]',
        'Colour: [Not filled in: Red, for example]',
        'On: 1 March 2026',
      ],
      lacks: ['Small'],
    },
    { docx: { holds: ['☒ Express', '☐ Insured', 'Size: [Chosen: Large]', 'On: 1 March 2026'] } },
  ),
  ...family(
    'symbols',
    add(
      'body',
      paragraph(symbol('Wingdings', 'F0FE'), run(' Signed')),
      paragraph(symbol('Wingdings', 'F0A8'), run(' Stamped')),
      paragraph(symbol('Wingdings 2', 'F052'), run(' 同意')),
      paragraph(run('ü', '<w:rFonts w:ascii="Wingdings" w:hAnsi="Wingdings"/>'), run(' Paid')),
      paragraph(run('Store at '), symbol('Symbol', 'F02D'), run('18 '), symbol('Symbol', 'F0B1'), run(' 2')),
      paragraph(
        run('Dose 10'),
        run('3', '<w:vertAlign w:val="superscript"/>'),
        run(' for 5'),
        '<w:r><w:noBreakHyphen/></w:r>',
        run('9 days, not '),
        run('12', '<w:strike/>'),
      ),
    ),
    {
      holds: [
        '☑ Signed',
        '☐ Stamped',
        '☑ 同意',
        '✓ Paid',
        'Store at −18 ± 2',
        /Dose 10\^3 for 5[-‑]9 days, not ~~12~~/,
      ],
    },
    both,
  ),
  ...family(
    'equations',
    add(
      'body',
      paragraph(run('Half is '), math('oMath', { _: math('f', { num: '1', den: '2' }) })),
      paragraph(
        run('Length '),
        math('oMath', {
          _: math('rad', { radPr: '<m:degHide m:val="1"/>', deg: '', e: math('sSup', { e: 'x', sup: '2' }) }),
        }),
      ),
      paragraph(
        math('oMath', {
          _: math('nary', {
            naryPr: '<m:chr m:val="∑"/>',
            sub: 'i=1',
            sup: 'n',
            e: math('sSub', { e: 'a', sub: 'i' }),
          }),
        }),
      ),
      paragraph(
        math('oMath', {
          _: math('m', {
            _1: math('mr', { e: '1', _: math('e', { _: '2' }) }),
            _2: math('mr', { e: '3', _: math('e', { _: '4' }) }),
          }),
        }),
      ),
    ),
    { holds: ['Half is $\\frac{1}{2}$', '\\sqrt{x^{2}}', '\\sum_{i=1}^{n} a_{i}', '1 & 2 \\\\ 3 & 4'] },
    both,
  ),
  ...family(
    'changes',
    add('lists', list(50, ['decimal', '%1.'])) +
      add(
        'body',
        item(50, 0, 'Scope'),
        paragraph(
          `<w:pPr>${inList(50)}<w:rPr><w:del ${tracked}/></w:rPr></w:pPr><w:del ${tracked}><w:r><w:delText>Penalty</w:delText></w:r></w:del>`,
        ),
        paragraph(
          `<w:pPr>${inList(50)}</w:pPr>`,
          run('Fee of '),
          `<w:del ${tracked}><w:r><w:delText>800</w:delText></w:r></w:del><w:ins ${tracked}>${run('950')}</w:ins>`,
        ),
        paragraph(run('See '), field('HYPERLINK "https://example.com/terms"', { result: 'the terms' })),
      ) +
      `d.add_comment(d.add_paragraph().add_run('Net 30'), 'Too long?', author='Bo')`,
    {
      holds: [
        '1. Scope',
        '2. Fee of 950',
        '[the terms](https://example.com/terms)',
        'Net 30[comment 1]',
        '[comment 1] Bo: Too long?',
      ],
      lacks: ['Penalty', '800'],
    },
    { docx: {} },
  ),
  ...family(
    'tables',
    `t = d.add_table(4, 3)
for row, texts in zip(t.rows, [['Room', 'Debit', 'Credit'], ['Hall', '', '-40.50'], ['', '12', ''], ['Total due', '', '7']]):
    for cell, text in zip(row.cells, texts): cell.text = text
t.cell(1, 0).merge(t.cell(2, 0)); t.cell(3, 0).merge(t.cell(3, 1))
d.add_paragraph('Between')
inner = d.add_table(1, 2).cell(0, 1).add_table(1, 2)
inner.cell(0, 0).text = 'Keys'; inner.cell(0, 1).text = '3'
d.add_picture(picture())`,
    {
      holds: [
        '| Room | Debit | Credit |\n| Hall |  | -40.50 |\n| Hall | 12 |  |\n| Total due |  | 7 |',
        '|  | \\| Keys \\| 3 \\| |',
        '[Picture: not read]',
      ],
      gaps: ['pictures'],
    },
    both,
  ),
];

const report = `<?xml version="1.0"?><office:document office:mimetype="application/vnd.oasis.opendocument.text" office:version="1.3"
 ${['office', 'text', 'drawing:draw', 'svg-compatible:svg']
   .map((each) => each.split(':'))
   .map(([name, prefix = name]) => `xmlns:${prefix}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`)
   .join(' ')}>
<office:body><office:text><text:h text:outline-level="1">Отчёт 报告</text:h>
<text:p>Sales were 250<text:note text:note-class="footnote"><text:note-body><text:p>Before tax.</text:p></text:note-body></text:note> in May<text:note
 text:note-class="endnote"><text:note-body><text:p>Of 2026.</text:p></text:note-body></text:note>.</text:p>
<text:p>Café 😊<draw:frame text:anchor-type="paragraph" svg:width="4cm" svg:height="2cm"><draw:text-box><text:p>Boxed: 17 left</text:p></draw:text-box></draw:frame></text:p>
</office:text></office:body></office:document>`;

for (const [file, format] of [
  ['word/notes.docx', 'docx'],
  ['rtf/notes.doc', 'rtf'],
] as const) {
  all.push({
    file,
    make: () => libreOffice('report.fodt', report, format),
    holds: [
      'Отчёт 报告',
      'Sales were 250[footnote 1] in May[endnote i].',
      '[footnote 1] Before tax.',
      '[endnote i] Of 2026.',
      'Café 😊',
      'Boxed: 17 left',
    ],
    lacks: [/Boxed[\s\S]*Boxed/],
  });
}

const signed = report.replace(
  'Café',
  '$&<text:note text:note-class="footnote"><text:note-citation text:label="†">†</text:note-citation><text:note-body><text:p>Closed.</text:p></text:note-body></text:note>',
);
const lettering = `import docx
from docx.oxml import parse_xml
d = docx.Document(given)
section = d.element.body.sectPr
for old in section.xpath('w:footnotePr'): section.remove(old)
section.insert(0, parse_xml('<w:footnotePr %s><w:numFmt w:val="upperLetter"/><w:numStart w:val="3"/></w:footnotePr>' % docx.oxml.ns.nsdecls('w')))
d.save(out)`;
const lettered: Specimen = {
  file: 'word/lettered-notes.docx',
  make: async () => python(lettering, await libreOffice('report.fodt', signed, 'docx')),
  holds: ['250[footnote C]', '[footnote C] Before tax.', 'Café[footnote †]', /\[footnote †].*Closed/],
};
all.push(lettered, {
  ...lettered,
  file: 'rtf/lettered-notes.rtf',
  make: async () => libreOffice('source.docx', await readFile(pathOf(lettered)), 'rtf'),
});

export const word = all.filter(({ file }) => file.startsWith('word/'));
export const rtf = all.filter(({ file }) => file.startsWith('rtf/'));
