import type { Specimen } from './specimen.ts';
import { libreOffice, python } from './writers.ts';

/** The chapters are stored in the reverse of their order in the spine. */
function book(chapters: Record<string, string>, css = ''): Promise<Uint8Array> {
  const script = `
import json
from ebooklib import epub
chapters, css = json.load(open(given))
b = epub.EpubBook(); b.set_identifier('1'); b.set_title('Tea'); b.add_author('Ada Quill')
b.add_item(epub.EpubItem(uid='css', file_name='look.css', media_type='text/css', content=css))
for name, content in reversed(chapters.items()):
    page = epub.EpubHtml(file_name=name, content=content)
    page.add_link(href='look.css', rel='stylesheet', type='text/css')
    b.add_item(page); b.spine.insert(0, page)
b.add_item(epub.EpubNcx()); b.add_item(epub.EpubNav())
epub.write_epub(out, b, {'epub3_pages': False})`;
  return python(script, JSON.stringify([chapters, css]));
}

export const books: Specimen[] = [
  {
    file: 'books/order.epub',
    make: () =>
      book({
        'z first.xhtml':
          '<h1>Leaves</h1><p>Use 250<a epub:type="noteref" href="notes.xhtml#n1">1</a> grams<span epub:type="pagebreak">12</span>.</p>',
        '第二章.xhtml': '<h2>水温</h2><p>八十度</p><img src="pot.png" alt="A pot"/>',
        'notes.xhtml': '<aside epub:type="footnote" id="n1" hidden="hidden"><p>Dry weight.</p></aside>',
      }),
    holds: [
      '[Book: Tea, by Ada Quill]\n\n# Leaves\n\nUse 250[note 1] grams.\n\n## 水温\n\n八十度\n\n[Picture: A pot; not read]\n\n[note 1] Dry weight.',
    ],
    gaps: ['pictures'],
  },
  {
    file: 'books/styled.epub',
    make: () =>
      book(
        {
          'one.xhtml': `<p>About 10<span class="c1">3</span> cups at <span class="c2">9</span> 7<span class="c3"> secret</span>.</p>
          <ol start="4"><li><p>Boil</p><ol class="c4"><li>gently</li><li>briefly</li></ol></li><li value="9">Pour</li></ol>
          <table><tr><th>Kind</th><th>Min</th><th>Max</th></tr><tr><td rowspan="2">Green</td><td></td><td>-2</td></tr><tr><td colspan="2">n/a</td></tr></table>
          <p><math><mfrac><mn>1</mn><mn>2</mn></mfrac></math></p><pre>if hot:\n    wait()</pre>`,
        },
        '.c1{vertical-align:super} span.c2{text-decoration:line-through} .c3{display:none} .c4{list-style-type:lower-roman}',
      ),
    holds: [
      'About 10^3 cups at ~~9~~ 7.',
      '4. Boil\n  i. gently\n  ii. briefly\n9. Pour',
      '| Kind | Min | Max |\n| Green |  | -2 |\n| Green | n/a |  |',
      '$\\frac{1}{2}$',
      'if hot:\n    wait()',
    ],
    lacks: ['secret'],
  },
  {
    file: 'books/libreoffice.epub',
    make: () =>
      libreOffice(
        'book.rtf',
        String.raw`{\rtf1 Was {\strike 9} 10{\super 3}\par\trowd\cellx900\cellx1800\pard\intbl Pot\cell -12.5\cell\row\pard End\par}`,
        'epub',
      ),
    holds: ['Was ~~9~~ 10^3', '| Pot | -12.5 |'],
  },
];
