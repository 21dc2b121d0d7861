// The paragraphs of a shape or a table's cell.
import type { Paragraph, Span } from '../flow/flow.ts';
import { bullet, isBlank } from '../flow/flow.ts';
import { numeral } from '../flow/numerals.ts';
import { bulletOf, inFont } from '../flow/symbols.ts';
import { child, children, isTrue, numberOf, type Tag, textIn } from '../flow/xml.ts';
import { equationText } from '../office/equations.ts';
import type { Part } from '../office/package.ts';

/** By how the name of a scheme, such as "alphaLcParenR", starts. */
const formats = Object.entries({
  alphaLc: 'lowerLetter',
  alphaUc: 'upperLetter',
  romanLc: 'lowerRoman',
  romanUc: 'upperRoman',
  circleNum: 'decimalEnclosedCircle',
  ea1: 'chineseCounting',
  arabicP: 'decimal',
  arabicDb: 'decimalFullWidth',
  hebrew2: 'hebrew2',
  thaiNum: 'thaiNumbers',
  hindiNum: 'hindiNumbers',
});
const patterns = Object.entries({ ParenBoth: '(#)', ParenR: '#)', Period: '#.', Minus: '#-' });

function numberLabel(scheme: string, count: number): string {
  const pattern = patterns.find(([end]) => scheme.endsWith(end))?.[1] ?? '#';
  return pattern.replace('#', numeral(count, formats.find(([start]) => scheme.startsWith(start))?.[1] ?? scheme));
}

function spansOf(tag: Tag, part: Part): Span[] {
  if (tag.name === 'br') return [{ text: '\n' }];
  if (tag.name === 'm') return children(tag).map((equation) => ({ text: equationText(equation) }));
  if (tag.name !== 'r' && tag.name !== 'fld') return [];
  const settings = child(tag, 'rPr');
  const { b, i, strike = 'noStrike', baseline = '0' } = settings?.attributes ?? {};
  const fontOf = (name: string): string | undefined => child(settings, name)?.attributes.typeface;
  const text = textIn(child(tag, 't')).replace(/[\uf020-\uf0ff]/g, (sign) => inFont(sign, fontOf('sym')));
  const rise = Number.parseFloat(baseline);
  return [
    {
      text: inFont(text, fontOf('latin')),
      bold: isTrue(b),
      italic: isTrue(i),
      struck: strike !== 'noStrike',
      script: rise > 0 ? 'raised' : rise < 0 ? 'lowered' : undefined,
      link: part.address(child(settings, 'hlinkClick')?.attributes['r:id']),
    },
  ];
}

/** `inherited` has the lists of styles of the layout and the master, the nearest first. */
export function paragraphsOf(body: Tag | undefined, part: Part, inherited: Array<Tag | undefined> = []): Paragraph[] {
  // By level, the numbering that is under way.
  const series: Array<{ key: string; count: number } | undefined> = [];
  return children(body, 'p').flatMap((paragraph) => {
    const spans = children(paragraph).flatMap((tag) => spansOf(tag, part));
    if (isBlank({ spans })) return [];
    const own = child(paragraph, 'pPr');
    const depth = Math.min(Math.max(numberOf(own?.attributes.lvl) ?? 0, 0), 8);
    const styles = [child(body, 'lstStyle'), ...inherited].map((list) => child(list, `lvl${depth + 1}pPr`));
    const settings = [own, ...styles].flatMap((each) => children(each));
    const sign = settings.find(({ name }) => /^bu(None|AutoNum|Char|Blip)$/.test(name));
    const before = series[depth];
    series.length = depth;

    let label: string | undefined;
    if (sign?.name === 'buAutoNum') {
      const { type = 'arabicPeriod', startAt = '1' } = sign.attributes;
      const key = `${type} ${startAt}`;
      const count = before?.key === key ? before.count + 1 : (numberOf(startAt) ?? 1);
      series[depth] = { key, count };
      label = numberLabel(type, count);
    } else if (sign && sign.name !== 'buNone') {
      const font = settings.find(({ name }) => name === 'buFont')?.attributes.typeface;
      label = sign.name === 'buChar' ? bulletOf(inFont(sign.attributes.char ?? '', font)) : bullet;
    }
    return { spans, label, depth };
  });
}
