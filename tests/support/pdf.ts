/** A PDF with one page and no embedded font. Readers rebuild the missing cross-reference table. */
export const barePdf = (content, trailer = '', annotations = '') => `%PDF-1.4
1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj
2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj
3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 200 200]/Annots[${annotations}]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>>endobj
4 0 obj<</Length ${content.length}>>stream\n${content}\nendstream endobj
5 0 obj<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/GBK-EUC-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType0
/BaseFont/STSong-Light/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>/FontDescriptor<</FontName/STSong-Light/Flags 6>>>>]>>endobj
trailer<</Root 1 0 R${trailer}>>\n%%EOF`;

const key = `<${'ab'.repeat(32)}>`;
export const lockedPdf = barePdf('', `/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O${key}/U${key}>>`);

export const filledPdf = barePdf(
  '',
  '',
  `<</Subtype/Widget/Rect[0 0 99 20]/FT/Tx/T(f1)/TU(Name)/V(Ada)>> <</Subtype/Widget/Rect[0 30 9 39]/FT/Btn/T(Smoker)/V/Off>>
  <</Subtype/FreeText/Rect[0 50 99 70]/Contents(Paid)>>`,
);
