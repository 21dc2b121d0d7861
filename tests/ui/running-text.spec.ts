// What no program at hand writes, and so no specimen holds: SmartArt, DRM, Word's own RTF, and files past the limits.
import { randomBytes } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { strToU8, zipSync } from 'fflate';
import { readAsAttachment } from '../support/documents.ts';
import { expect, test } from '../support/fixtures.ts';
import { Panel } from './panel.ts';

const zip = (parts: Record<string, string>): Uint8Array =>
  zipSync(Object.fromEntries(Object.entries(parts).map(([name, text]) => [name, strToU8(text)])));
const relation = (type: string, target: string): string =>
  `<Relationships><Relationship Id="a" Type="relationships/${type}" Target="${target}"/></Relationships>`;
const word = (body: string): Uint8Array =>
  zip({
    '_rels/.rels': relation('officeDocument', 'main.xml'),
    'main.xml': `<document><body>${body}</body></document>`,
  });

const wrappedPage = zip({
  '_rels/.rels': relation('officeDocument', 'main.xml'),
  'main.xml': '<document xmlns:r="office/relationships"><body><altChunk r:id="a"/></body></document>',
  '_rels/main.xml.rels': relation('aFChunk', 'page.mht'),
  'page.mht':
    'Content-Type: text/html; charset=gbk\nContent-Transfer-Encoding: quoted-printable\n\n<ol start=3D4><li>=B2=E8</ol>',
});

const point = (id: number, text: string): string => `<pt modelId="${id}"><t><p><r><t>${text}</t></r></p></t></pt>`;
const smartArt = zip({
  '_rels/.rels': relation('officeDocument', 'deck.xml'),
  'deck.xml':
    '<presentation xmlns:r="office/relationships"><sldIdLst><sldId id="256" r:id="a"/></sldIdLst></presentation>',
  '_rels/deck.xml.rels': relation('slide', 'slide.xml'),
  'slide.xml': `<sld><cSld><spTree><graphicFrame><graphic><graphicData><relIds r:dm="a"/></graphicData></graphic>
    </graphicFrame></spTree></cSld></sld>`,
  '_rels/slide.xml.rels': relation('diagramData', 'data.xml'),
  'data.xml': `<dataModel><ptLst><pt modelId="0" type="doc"/>${point(3, 'Sales')}${point(2, 'Works')}${point(1, 'Board')}</ptLst>
    <cxnLst><cxn srcId="1" destId="3" srcOrd="1"/><cxn srcId="1" destId="2" srcOrd="0"/><cxn srcId="0" destId="1" srcOrd="0"/></cxnLst></dataModel>`,
});

const book = (encrypted: string): Uint8Array =>
  zip({
    'META-INF/container.xml': '<container><rootfile full-path="book.opf"/></container>',
    'META-INF/encryption.xml': `<encryption><CipherReference URI="${encrypted}"/></encryption>`,
    'book.opf':
      '<package><manifest><item id="a" href="one.html"/></manifest><spine><itemref idref="a"/></spine></package>',
    'one.html': '<p>Open</p>',
  });

/** Declares that its text unpacks to 250 MB, as 300 KB could. */
function bomb(): Buffer {
  const bytes = Buffer.from(word(randomBytes(300_000).toString('hex')));
  bytes.writeUInt32LE(250 << 20, bytes.lastIndexOf('PK\x01\x02') + 24);
  return bytes;
}

const codePages = String.raw`{\rtf1\ansi\ansicpg936{\fonttbl{\f0\fcharset134 SimSun;}{\f1\fcharset204 Arial;}{\f2\fcharset128 Mincho;}}
\f0\'b2\'e8 {\f1\'f7\'e0\'e9} {\f2\'83e} \uc2\u22774\'ba\'f8 7{\v  secret}\par}`;
const formFields = String.raw`{\rtf1{\field{\*\fldinst FORMCHECKBOX {\*\formfield{\fftype1\ffres1\ffdefres0}}}{\fldrslt}} Tea
{\field{\*\fldinst FORMCHECKBOX {\*\formfield{\fftype1\ffres25\ffdefres0}}}{\fldrslt}} Milk}`;
const unwrittenNumbers = String.raw`{\rtf1{\*\listtable{\list{\listlevel\levelnfc1\levelstartat4{\leveltext\'02\'00.;}}\listid7}}
{\*\listoverridetable{\listoverride\listid7\ls1}}\pard\ls1 Rent\par Deposit\par}`;

test('rare, locked and oversized documents are read, or say why not', async ({ app, model: _ }, info) => {
  const cases: Array<[string, Uint8Array | string, object]> = [
    ['art.pptx', smartArt, { text: '[Slide 1 of 1]\n\n[Diagram]\n\n- Board\n  - Works\n  - Sales' }],
    ['wrapped.docx', wrappedPage, { text: '4. 茶' }],
    ['old.ppt', Buffer.from('d0cf11e0a1b11ae1', 'hex'), { unreadable: 'old' }],
    ['font.epub', book('font.otf'), { text: 'Open' }],
    ['locked.epub', book('one.html'), { unreadable: 'drm' }],
    ['pages.rtf', codePages, { text: '茶 чай テ 壶 7' }],
    ['form.rtf', formFields, { text: '☒ Tea☐ Milk' }],
    ['numbers.doc', unwrittenNumbers, { text: 'IV. Rent\nV. Deposit' }],
    [
      'cut.rtf',
      '{\\rtf1 Rent is',
      { text: expect.stringMatching(/^Rent is.*cut off/s), gaps: [{ kind: 'objects', count: 1 }] },
    ],
    ['deep.rtf', `{\\rtf1${'{'.repeat(300)}`, { unreadable: 'damaged' }],
    ['deep.docx', word('<sdt>'.repeat(300) + '</sdt>'.repeat(300)), { unreadable: 'damaged' }],
    ['bomb.docx', bomb(), { unreadable: 'long' }],
  ];
  const { page } = await Panel.open(app);
  for (const [name, content, reading] of cases) {
    await writeFile(info.outputPath(name), content);
    expect.soft(await readAsAttachment(page, info.outputPath(name)), name).toMatchObject(reading);
  }
});
