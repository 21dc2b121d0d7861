// What the library does not read of a sheet. Each kind of workbook has a file that finds it.
import { codePoint } from 'dingbat-to-unicode';

export interface Place {
  /** From 0. */
  row: number;
  column: number;
}

export interface Style {
  font?: string;
  struck?: boolean;
  /** In place of the library's, which misses this one. */
  format?: string;
  /** Its text as it looks, if parts of it have fonts of their own. */
  text?: string;
}

export interface Extras {
  hidden?: boolean;
  /** From 1 and from 0, as in Visibility. */
  hiddenRows?: Set<number>;
  hiddenColumns?: Set<number>;
  styled: (Place & Style)[];
  /** Check boxes and option buttons. */
  boxes: (Place & { ticked: boolean; label: string })[];
  textBoxes: string[];
  drawn: Record<'pictures' | 'charts' | 'objects', number>;
}

export const noExtras = (): Extras => ({
  styled: [],
  boxes: [],
  textBoxes: [],
  drawn: { pictures: 0, charts: 0, objects: 0 },
});

export const isSymbolFont = (font = ''): boolean => /^(wingdings( [23])?|webdings|marlett|symbol)$/i.test(font);

export const matters = ({ font, struck, format, text }: Style): boolean =>
  Boolean(isSymbolFont(font) || struck || format || text);

/** The formats that a file names only by number, and that differ with the language of Excel: East Asian and Thai. */
export function localeFormat(id: number): string | undefined {
  if ((id >= 32 && id <= 35) || id === 76 || id === 77) return 'h:mm:ss';
  const isDay = (id >= 27 && id <= 36) || (id >= 50 && id <= 58) || (id >= 71 && id <= 75) || id === 81;
  return isDay ? 'm/d/yy' : id === 78 ? 'm/d/yy h:mm' : undefined;
}

/** Unicode's own twins of these are rare, and few models or forms know them. */
const commonMarks: Record<string, string> = {
  '🗸': '✓',
  '✔': '✓',
  '🗶': '✗',
  '🗴': '✗',
  '🗹': '☑',
  '🗷': '☒',
  '🗵': '☒',
  '□': '☐',
  '🞎': '☐',
  '🞏': '☐',
  '❑': '☐',
  '🗆': '☐',
  '⌧': '☒',
  '⮽': '☒',
  '🗙': '✗',
};

/** Text in a symbol font as it looks: ü in Wingdings is a tick. */
export function symbols(text: string, font: string): string {
  return text.replace(/[!-\xff\uf021-\uf0ff]/g, (letter) => {
    const code = letter.charCodeAt(0) & 0xff;
    // Marlett has its ticks where Webdings has one.
    const symbol = /marlett/i.test(font) ? { a: '✓', b: '✓', r: '✗' }[letter] : codePoint(font, code)?.string;
    return symbol ? (commonMarks[symbol] ?? symbol) : letter;
  });
}

export interface Run {
  text: string;
  font?: string;
}

/** A text of several fonts as it looks, if one is a symbol font. A run with no font has the cell's. */
export function runSymbols(runs: Run[], cellFont = ''): string | undefined {
  if (!isSymbolFont(cellFont) && !runs.some(({ font }) => isSymbolFont(font))) return undefined;
  return runs.map(({ text, font = cellFont }) => (isSymbolFont(font) ? symbols(text, font) : text)).join('');
}
