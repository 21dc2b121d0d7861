// What the library does not read of a sheet. Each kind of workbook has a file that finds it.
import { inFont, isSymbolFont as isDingbats } from '../flow/symbols.ts';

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

/** Marlett draws the boxes of Windows, and people tick cells with it. */
const marlett: Record<string, string> = { a: '✓', b: '✓', r: '✗' };

export const isSymbolFont = (font = ''): boolean => isDingbats(font) || font === 'Marlett';

export const matters = ({ font, struck, format, text }: Style): boolean =>
  Boolean(isSymbolFont(font) || struck || format || text);

/** The formats that a file names only by number, and that differ with the language of Excel: East Asian and Thai. */
export function localeFormat(id: number): string | undefined {
  if ((id >= 32 && id <= 35) || id === 76 || id === 77) return 'h:mm:ss';
  const isDay = (id >= 27 && id <= 36) || (id >= 50 && id <= 58) || (id >= 71 && id <= 75) || id === 81;
  return isDay ? 'm/d/yy' : id === 78 ? 'm/d/yy h:mm' : undefined;
}

/** Text as it looks in a font: ü in Wingdings is a tick. */
export const symbols = (text: string, font: string): string =>
  font === 'Marlett' ? text.replace(/[abr]/g, (letter) => marlett[letter] ?? letter) : inFont(text, font);

export interface Run {
  text: string;
  font?: string;
}

/** A text of several fonts as it looks, if one is a symbol font. A run with no font has the cell's. */
export function runSymbols(runs: Run[], cellFont = ''): string | undefined {
  if (!isSymbolFont(cellFont) && !runs.some(({ font }) => isSymbolFont(font))) return undefined;
  return runs.map(({ text, font = cellFont }) => symbols(text, font)).join('');
}
