// An icon font can draw a word, such as "arrow_drop_down", as one picture.
import { perTask } from '../per-task.ts';
import { oneLine } from './text.ts';

const spelling = /^\s*(?=[\d_]*[a-z])[a-z\d_-]{2,50}(\s+[a-z\d_-]{2,50}){0,9}\s*$/;
/** These draw no letters, so their name is enough, even while they load. */
const onlyIcons = /^"?(Material[ -]?(Icons|Symbols)|Google (Symbols|Material Icons))/i;
const mayHoldIcons = /icon|symbol|awesome|glyph/i;
const em = 100;

let pen: OffscreenCanvasRenderingContext2D | null | undefined;

function widthOf(text: string, font: string): number {
  pen ??= new OffscreenCanvas(0, 0).getContext('2d');
  if (!pen) return Number.NaN;
  pen.font = font;
  return pen.measureText(text).width;
}

/** Most icon fonts have a blank for each letter, as wide as an icon or of no width. */
const hasBlankLetters = (font: string): boolean =>
  [...'aeio'].some((letter) => Math.abs(widthOf(letter, font) / em - 0.5) > 0.45);

/** Whether a word is as wide as one picture, and not as its letters. */
function isLigature(word: string, font: string): boolean {
  const whole = widthOf(word, font);
  if (whole > 2 * em) return false;
  const letters = [...word].reduce((sum, letter) => sum + widthOf(letter, font), 0);
  return Math.abs(whole - letters) > whole / 5;
}

/** By font, and by font and word. A font that loads changes them, so they are not kept. */
const verdicts = perTask(() => new Map<string, boolean>());

function judged(key: string, judge: () => boolean): boolean {
  const verdict = verdicts().get(key) ?? judge();
  verdicts().set(key, verdict);
  return verdict;
}

/** Whether text in this style is drawn as icons. Its spelling rules out most text, and its font nearly all the rest. */
export function drawsIcon(text: string, style: CSSStyleDeclaration): boolean {
  if (!spelling.test(text)) return false;
  const family = style.getPropertyValue('font-family');
  const words = text.trim().split(/\s+/);
  if (words.length === 1 && onlyIcons.test(family)) return true;
  const isSuspect = (): boolean =>
    document.fonts.size > 0 && (mayHoldIcons.test(family) || hasBlankLetters(`${em}px ${family}`));
  if (!judged(family, isSuspect)) return false;
  const font = `${style.fontWeight} ${em}px ${family}`;
  return words.every((word) => judged(`${font} ${word}`, () => isLigature(word, font)));
}

const maxMet = 5000;
/** The icons that reading this page has come across. */
const met = new Set<string>();
let areSpelt = false;

/** Whether text is to be read as icons, and not as words. */
export function isIcon(text: string, style: CSSStyleDeclaration): boolean {
  if (areSpelt || !drawsIcon(text, style)) return false;
  if (met.size < maxMet) met.add(oneLine(text));
  return true;
}

/** Reads the page with its icons as their words, as in "save Save". Saved workflows hold such names. */
export function withIconsSpelt<T>(read: () => T): T {
  const before = areSpelt;
  areSpelt = true;
  try {
    return read();
  } finally {
    areSpelt = before;
  }
}

export const hasMetIcons = (): boolean => met.size > 0;

/** Whether a name may have been read with its icons spelt. An icon's word is in lower case, so "Save" is none. */
export const mentionsIcon = (name = ''): boolean => [...met].some((icon) => name.includes(icon));
