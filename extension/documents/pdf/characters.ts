// From what a font says of a glyph to the character that a person sees.
import { codePoint } from 'dingbat-to-unicode';

export const unknown = '\ufffd';

/** Unicode's normal forms turn the other radicals into their characters, but not these. */
const radicals = '⺠⻁⻄⻅⻆⻉⻋⻑⻒⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻪⻫⻬⻭⻮⻯⻰⻲⻳';
const characters = '民虎西见角贝车長镸长门青韦页风飞食马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙亀龟';

/** The fonts that keep ticks and signs under the codes of letters, or under private ones. */
function symbolFont(name: string): string | undefined {
  const [, family, number] = /(Wingdings|Webdings|(?<![a-z])Symbol)[ -]?([23])?/i.exec(name) ?? [];
  return number ? `${family} ${number}` : family;
}

/** Unicode's dingbats are in this font's order, less those that it already had. */
const zapfStrays: Record<string, string> = {
  '%': '☎',
  '*': '☛',
  '+': '☞',
  H: '★',
  l: '●',
  n: '■',
  s: '▲',
  t: '▼',
  u: '◆',
  w: '◗',
};

export function characterOf(given: string, fontName: string): string {
  // Some writers name a glyph together with a space that once stood beside it.
  const named = given.trim() || given;
  if (/Dingbats/i.test(fontName) && /^[!-~]$/.test(named)) {
    return zapfStrays[named] ?? String.fromCharCode(0x26e0 + named.charCodeAt(0));
  }
  const font = symbolFont(fontName);
  const code = named.length === 1 ? named.charCodeAt(0) : 0;
  const isCoded = code >> 8 === 0xf0 || (code > 32 && code < 256 && /dings/i.test(font ?? ''));
  const symbol = font && isCoded ? codePoint(font, code & 0xff)?.string : undefined;
  return (
    (symbol ?? named)
      // A font often draws 文 and the radical ⽂ with one glyph, and a PDF that Chrome printed then names the radical.
      .replace(/\p{Radical}/gu, (found) => characters[radicals.indexOf(found)] ?? found.normalize('NFKC'))
      // Ligatures, the joined forms of Arabic, and punctuation for vertical lines.
      .replace(/[\ufb00-\ufdff\ufe10-\ufe19\ufe30-\ufe48\ufe70-\ufefc]/g, (found) => found.normalize('NFKC'))
      // A soft hyphen that is drawn is a hyphen or a minus.
      .replaceAll('\u00ad', '-')
      .replace(/\s/g, ' ')
      .replace(/\p{Cf}/gu, '')
      .replace(/[\p{Cc}\p{Co}\p{Cs}]/gu, unknown)
  );
}

/** Of the scripts that put no space between words. */
export const isUnspaced = (character: string): boolean => /^[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef]/.test(character);

const accents = new Map(Object.entries({ '´': 0x301, '`': 0x300, '¨': 0x308, ˆ: 0x302, '˜': 0x303, ˇ: 0x30c }));

/** TeX draws an accent, steps back, and draws the letter. */
export function accented(accent: string, letter: string): string | undefined {
  const mark = accents.get(accent);
  if (!mark || !/^\p{L}$/u.test(letter)) return undefined;
  return (letter.replace('ı', 'i') + String.fromCharCode(mark)).normalize();
}

export const redMark = ' [in red]';

/** An amount, a date, a time or the like. */
export const isFigure = (text: string): boolean =>
  /\d/.test(text) && /^(?:[A-Z]{3} ?)?[^\p{L}]+(?:[A-Z]{2,3}|\p{L})?~*$/u.test(text.replace(redMark, ''));
