// Each deck is written by python-pptx, and then saved again by LibreOffice.
import { readFile } from 'node:fs/promises';
import { pathOf, type Specimen } from './specimen.ts';
import { libreOffice, python } from './writers.ts';

const prelude = `
import datetime, io, pptx
from pptx.chart.data import CategoryChartData, XyChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from PIL import Image
deck = pptx.Presentation()
place = (900000, 1800000, 6000000, 3000000)
def slide(title, layout=5):
    made = deck.slides.add_slide(deck.slide_layouts[layout]); made.shapes.title.text = title; return made
`;

function pair(name: string, script: string, truth: Omit<Specimen, 'file' | 'make'>, resaved = truth): Specimen[] {
  const trimmed =
    'for each in list(deck.slide_layouts):\n    if not each.used_by_slides: deck.slide_layouts.remove(each)';
  const original = {
    file: `slides/${name}.pptx`,
    make: () => python(`${prelude}${script}\n${trimmed}\ndeck.save(out)`),
    ...truth,
  };
  const make = async (): Promise<Uint8Array> => libreOffice('deck.pptx', await readFile(pathOf(original)), 'pptx');
  return [original, { ...resaved, file: `slides/${name}-libreoffice.pptx`, make }];
}

export const slides: Specimen[] = [
  ...pair(
    'talk',
    `slide('Last words')
slide('Backup')._element.set('show', '0')
first = slide('计划 Plan', 1)
first.notes_slide.notes_text_frame.text = 'Mention the 5% rise'
text = first.placeholders[1].text_frame
text.text = 'Steps'
for words, level, scheme in [('Order', 0, 'arabicPeriod" startAt="3'), ('by post', 1, 'alphaLcParenR'), ('by phone', 1, 'alphaLcParenR'), ('Pay', 0, 'arabicPeriod" startAt="3')]:
    p = text.add_paragraph(); p.text = words; p.level = level
    p._p.get_or_add_pPr().append(parse_xml('<a:buAutoNum %s type="%s"/>' % (nsdecls('a'), scheme)))
order = deck.slides._sldIdLst
order.insert(0, order[2])`,
    {
      holds: [
        '[Slide 1 of 3]\n\n# 计划 Plan',
        '- Steps',
        '3. Order',
        'a) by post',
        'b) by phone',
        '4. Pay',
        '[Notes] Mention the 5% rise',
        '[Slide 2 of 3]\n\n# Last words',
        '[Slide 3 of 3, hidden]\n\n# Backup',
      ],
    },
  ),
  ...pair(
    'shapes',
    `shapes = slide('Costs').shapes
t = shapes.add_table(4, 3, *place).table
for row, texts in zip(t.rows, [['Site', 'Q1', 'Q2'], ['North', '', '-4.5'], ['', '12', ''], ['Total', '', '7.5']]):
    for cell, text in zip(row.cells, texts): cell.text = text
t.cell(1, 0).merge(t.cell(2, 0)); t.cell(3, 0).merge(t.cell(3, 1))
p = shapes.add_group_shape().shapes.add_group_shape().shapes.add_textbox(*place).text_frame.paragraphs[0]
for words, settings in [('Area 10', {}), ('3', {'baseline': '30000'}), (', was ', {}), ('900', {'strike': 'sngStrike'}), (', see ', {}), ('the map', {})]:
    r = p.add_run(); r.text = words; r._r.get_or_add_rPr().attrib.update(settings)
r.hyperlink.address = 'https://example.com/map'
unseen = shapes.add_textbox(*place); unseen.text_frame.text = 'Old figure'; unseen._element.nvSpPr.cNvPr.set('hidden', '1')
file = io.BytesIO(); Image.new('RGB', (8, 8)).save(file, 'PNG')
shapes.add_picture(file, 0, 0)._element.nvPicPr.cNvPr.set('descr', 'The yard')`,
    {
      holds: [
        '| Site | Q1 | Q2 |\n| North |  | -4.5 |\n| North | 12 |  |\n| Total |  | 7.5 |',
        'Area 10^3, was ~~900~~, see [the map](https://example.com/map)',
        '[Picture: The yard; not read]',
      ],
      lacks: ['Old figure'],
      gaps: ['pictures'],
    },
  ),
  ...pair(
    'charts',
    `data = CategoryChartData(); data.categories = ['East', 'West']
data.add_series('2025', [19.2, -3]); data.add_series('2026', [None, 1250])
slide('Sales').shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, *place, data).chart.chart_title.text_frame.text = 'By region'
data = CategoryChartData(number_format='0.0%'); data.categories = [datetime.date(2026, 3, 1), datetime.date(2026, 4, 1)]
data.add_series('Share', [0.07, 0.125])
slide('Trend').shapes.add_chart(XL_CHART_TYPE.LINE, *place, data)
data = XyChartData(); data.add_series('Trial').add_data_point(0.5, 8)
slide('Fit').shapes.add_chart(XL_CHART_TYPE.XY_SCATTER, *place, data)`,
    {
      holds: [
        'By region',
        '|  | 2025 | 2026 |\n| East | 19.2 |  |\n| West | -3 | 1250 |',
        '| 2026-03-01 | 7% |\n| 2026-04-01 | 12.5% |',
        '| 0.5 | 8 |',
      ],
    },
    // LibreOffice does not save the series' number format.
    { holds: ['| East | 19.2 |  |\n| West | -3 | 1250 |', '| 2026-03-01 | 0.07 |', '| 0.5 | 8 |'] },
  ),
];
