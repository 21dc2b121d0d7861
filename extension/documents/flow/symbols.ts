// Fonts such as Wingdings draw a tick where the text has "ü".
import { codePoint } from 'dingbat-to-unicode';
import { bullet } from './flow.ts';

/** Unicode has a rare sign for each of these fonts' ticks and boxes. A model knows the common ones. */
const common = { '☐': '🞎🞏🞐❑❒□⬜◻', '☑': '🗹', '☒': '🗷🗵⮽⌧', '✓': '🗸✔', '✗': '🗶🗴🗙' };

export const isSymbolFont = (font = ''): boolean => /^(symbol|webdings|wingdings( [23])?)$/i.test(font);

export const checkbox = (isTicked: boolean): string => (isTicked ? '☒' : '☐');

/** Office writes these fonts' characters either as they are or moved up by 0xF000. */
export function inFont(text: string, font = ''): string {
  if (!isSymbolFont(font)) return text;
  return text.replace(/[!-\xff\uf020-\uf0ff]/g, (character) => {
    const sign = codePoint(font, character.charCodeAt(0) & 0xff)?.string ?? character;
    return Object.entries(common).find(([, rare]) => rare.includes(sign))?.[0] ?? sign;
  });
}

/** A list's sign says nothing, unless it is a tick or a box. */
export const bulletOf = (sign: string): string => (/^[☐☑☒✓✔✗✘]$/.test(sign) ? `${bullet} ${sign}` : bullet);
