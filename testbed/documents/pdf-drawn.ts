// PDFs that reportlab drew a piece at a time, as banks' and shops' own programs do, and that pypdf then changed.
import { asRead, flowing, prose, statement } from './pdf-laid-out.ts';
import type { Specimen } from './specimen.ts';
import { python } from './writers.ts';

const start = `import io, json, textwrap, pypdf
from PIL import Image, ImageDraw
from pypdf.annotations import FreeText, Highlight, Link, Text
from pypdf.generic import ArrayObject, FloatObject, NameObject, TextStringObject
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
statement, prose = json.load(open(given))
c = Canvas(out, invariant=True)
def cell(row, column, top=700):
  draw = c.drawString if column < 2 else c.drawRightString
  draw([72, 140, 300, 380][column], top - 18 * row, statement[row][column])
def table(top=700):
  for row in range(5):
    for column in range(4): cell(row, column, top)
def scan(words, box=(0, 0, 595, 842)):
  picture = Image.new('1', (300, 420), 1)
  ImageDraw.Draw(picture).text((30, 40), words)
  c.drawImage(ImageReader(picture.convert('L')), *box)
`;

/** `drawing` has reportlab's canvas `c`, and `change` has pypdf's writer `w`. */
function drawn(name: string, drawing: string, truth: Omit<Specimen, 'file' | 'make'>, change = ''): Specimen {
  const changing =
    change && `w = pypdf.PdfWriter(clone_from=io.BytesIO(open(out, 'rb').read()))\n${change}\nw.write(out)`;
  const script = `${start}${drawing}\nc.save()\n${changing}`;
  return {
    file: `pdf/reportlab-${name}.pdf`,
    make: () => python(script, JSON.stringify([statement, prose])),
    ...truth,
  };
}

const statementRead = { holds: [asRead(statement)] };
const scanned = (page: number): string => `[Page ${page} is a scan or a picture, and is not in this text]`;

export const drawnPdfs: Specimen[] = [
  drawn('by-column', 'for column in (3, 0, 2, 1):\n  for row in range(5): cell(row, column)', statementRead),
  drawn('backwards', 'for row in range(4, -1, -1):\n  for column in (3, 2, 1, 0): cell(row, column)', statementRead),
  drawn('two-cells', "c.drawString(200, 700, '250'); c.drawString(100, 700, '17')", { holds: ['17 | 250'] }),
  drawn('column-rules', 'table()\nc.grid([66, 134, 230, 306, 386], [714, 695, 620])', statementRead),
  drawn('page-turned', 'table()', statementRead, 'w.pages[0].rotate(90)'),
  drawn('sideways', "c.drawString(290, 30, '7'); c.translate(800, 0); c.rotate(90); table()", statementRead),
  drawn('watermark', "table(); c.translate(100, 560); c.rotate(40); c.setFontSize(60); c.drawString(0, 0, 'DRAFT 2')", {
    holds: [asRead(statement), '\nDRAFT 2'],
  }),
  drawn(
    'overprint',
    `for shift in (0, .3, .6): c.drawString(72 + shift, 700, 'Total 1100.11')
for at, digit in enumerate('1200'):
  for shift in (0, .4): c.drawString(72 + 6.67 * at + shift, 680, digit)`,
    { holds: [/]\nTotal 1100\.11\n1200$/] },
  ),
  drawn(
    'raised',
    `c.drawString(72, 700, 'Fee: $250'); t = c.beginText(72, 660); t.textOut('Dose: 10'); t.setRise(5); t.textOut('3'); t.setRise(0); c.drawText(t)
c.setFontSize(7); c.drawString(125, 705, '1'); c.drawString(72, 104, '1'); c.setFontSize(10); c.drawString(76, 100, '30 days net')`,
    { holds: ['Fee: $250¹\nDose: 10³\n¹30 days net'] },
  ),
  drawn('struck-row', 'table(); c.line(70, 668, 382, 668); c.line(70, 696, 382, 696)', {
    holds: ['| 1 Mar | Rent | 900.00 |  |\n| ~~2 Mar~~ | ~~Salary~~ |  | ~~2,400.00~~ |'],
  }),
  drawn(
    'comments',
    "c.drawString(72, 700, 'Rent is 900 a month. Terms here.')",
    {
      holds: [
        'Rent is ~~900~~ a month. Terms [here.](https://example.com/terms)',
        '[Comment by Ada beside "Rent is',
        ': Should be 950]',
        '[Highlighted on "Rent"]',
        '[Typed on the page: Paid]',
      ],
    },
    `def marked(x0, x1): return Highlight(rect=(x0, 697, x1, 711), quad_points=ArrayObject(map(FloatObject, (x0, 711, x1, 711, x0, 697, x1, 697))))
struck = marked(112, 133); struck[NameObject('/Subtype')] = NameObject('/StrikeOut')
note = Text(rect=(300, 696, 316, 712), text='Should be 950'); note[NameObject('/T')] = TextStringObject('Ada')
for each in (struck, note, marked(72, 97), Link(rect=(223, 697, 252, 711), url='https://example.com/terms'), FreeText(text='Paid', rect=(72, 600, 172, 620))): w.add_annotation(0, each)`,
  ),
  drawn(
    'fields',
    `f = c.acroForm
for at, label in enumerate(('Name', 'Insured', 'Smoker', 'Plan', 'Country', 'PIN')): c.drawString(72, 700 - 30 * at, label)
f.textfield(name='f1', value='Ada', x=150, y=695, height=18)
f.checkbox(name='f2', checked=True, x=150, y=665); f.checkbox(name='f3', x=150, y=635)
f.radio(name='f4', value='Monthly', selected=False, x=150, y=605); f.radio(name='f4', value='Yearly', selected=True, x=300, y=605)
f.choice(name='f5', value='NZ', options=[('Norway', 'NO'), ('New Zealand', 'NZ')], x=150, y=575, height=18)
f.textfield(name='f6', value='4711', fieldFlags='password', x=150, y=545, height=18)`,
    {
      holds: [/Name.*f1: Ada/, /Insured.*f2: ☒/, /Smoker.*f3: ☐/, /Plan.*☐ Monthly.*☒ Yearly/, /Country.*New Zealand/],
      lacks: ['4711'],
    },
  ),
  drawn(
    'dingbats',
    `for at, (label, mark) in enumerate((('Signed', '✔'), ('Dated', '✘'))):
  c.setFont('Helvetica', 12); c.drawString(72, 700 - 18 * at, label); c.setFont('ZapfDingbats', 12); c.drawString(200, 700 - 18 * at, mark)
c.setFont('Symbol', 12); c.drawString(72, 500, '−5 ≤ 7')`,
    { holds: ['| Signed | ✔ |\n| Dated | ✘ |', '−5 ≤ 7'] },
  ),
  drawn(
    'leaders',
    "for at, (a, b) in enumerate((('Rent', '900'), ('Fuel', '.75'))): c.drawString(72, 700 - 18 * at, a + ' ' + '.' * 40 + ' ' + b)",
    {
      holds: ['| Rent | 900 |\n| Fuel | .75 |'],
    },
  ),
  drawn(
    'columns-by-line',
    `lines = textwrap.wrap(prose, 38); half = (len(lines) + 1) // 2
for at in sorted(range(len(lines)), key=lambda at: at % half): c.drawString(60 + 250 * (at // half), 700 - 14 * (at % half), lines[at])`,
    { holds: [flowing(prose)] },
  ),
  drawn('scan', "scan('Invoice 4711')", { holds: [scanned(1)], gaps: ['scans'] }),
  drawn(
    'part-scanned',
    `c.drawString(72, 700, 'Cover letter'); c.showPage()
scan('Invoice 4711'); c.drawString(290, 30, '2'); c.showPage()
c.showPage()
scan('Receipt 12'); c.drawString(72, 820, 'Received on 3 March 2026 by the post room, case 26-0042')`,
    {
      holds: ['Cover letter', `${scanned(2)}\n2`, '[Page 3 of 4]\n(no text)', `${scanned(4)}\nReceived`],
      lacks: [scanned(1), scanned(3)],
      gaps: ['scans'],
    },
  ),
  drawn(
    'recognised',
    `scan('Roads'); t = c.beginText(72, 700); t.setTextRenderMode(3); t.textLines(textwrap.wrap(prose, 70)[:2]); c.drawText(t)`,
    { holds: ['may have errors]\nThe road to the harbour was mended in 11 days'], lacks: ['scan'] },
  ),
  drawn(
    'red',
    `for at, (label, amount, colour) in enumerate([('Sales', '900.00', 'black'), ('Refund', '250.50', 'red'), ('Fee', '-12.00', 'red'), ('Tax', '61.20', 'darkorange')]):
  c.setFillColor('black'); c.drawString(72, 700 - 18 * at, label)
  c.setFillColor(colour); c.drawRightString(300, 700 - 18 * at, amount)
c.setFillColorCMYK(0, 1, 1, 0); c.drawString(72, 500, 'Balance 1,040'); c.drawString(72, 400, 'Overdue')`,
    {
      holds: ['| Sales | 900.00 |\n| Refund | 250.50 [in red] |\n| Fee | -12.00 |\n| Tax | 61.20 |', '1,040 [in red]'],
      lacks: ['-250', 'Overdue ['],
    },
  ),
  drawn(
    'boxed-fields',
    `for at, name in enumerate(['Smoker', 'Driver']):
  c.rect(72, 700 - 30 * at, 10, 10); c.drawString(88, 701 - 30 * at, name)
  c.acroForm.checkbox(name=name, x=72, y=700 - 30 * at, size=10, checked=at == 0, borderWidth=0)`,
    {
      holds: [/Smoker: ☒][ |]+Smoker/, /Driver: ☐][ |]+Driver/, /\[Stamp.*: not read]/],
      lacks: [/☐.*☐/s],
      gaps: ['pictures'],
    },
    `stamp = Text(rect=(300, 600, 400, 640), text=''); stamp[NameObject('/Subtype')] = NameObject('/Stamp')
w.add_annotation(0, stamp)`,
  ),
  drawn('picture', "table(); scan('Chart', (72, 300, 300, 250)); scan('Logo', (500, 780, 40, 40))", {
    holds: [asRead(statement), '[Picture]'],
    gaps: ['pictures'],
  }),
  drawn(
    'attached',
    'table()',
    { holds: ['not read: invoice.xml]'], gaps: ['attachments'] },
    "w.add_attachment('invoice.xml', b'<a/>')",
  ),
];
