// A phrase's glyphs, from left to right, as text in the order of reading.
import { isUnspaced, redMark } from './characters.ts';
import { leastSpace } from './runs.ts';
import { type Glyph, median, stretches } from './shapes.ts';

type Letter = Pick<Glyph, 'text' | 'script' | 'struck' | 'red' | 'link'>;

const leftward = /[\u0590-\u065f\u066d-\u06ef\u06fa-\u08ff]/;
const plain = '0123456789+-−–=()';
const scripts = { raised: '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾', lowered: '₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎' };
const brackets = '()[]{}';

const gapBetween = (a: Glyph, b: Glyph): number => (b.x0 - a.x1) / Math.max(a.size, b.size);

/** The room between the letters of a word that is spaced out. */
function trackingOf(glyphs: Glyph[]): number {
  const [first, second, third] = glyphs;
  if (!first || !second || !third || gapBetween(first, second) < leastSpace / 2) return 0;
  const gaps = glyphs.slice(1).flatMap((glyph, at) => (glyph.spaced ? [] : [gapBetween(glyphs[at] as Glyph, glyph)]));
  const usual = median(gaps);
  const isEven = gaps.length > 2 && gaps.filter((gap) => Math.abs(gap - usual) < 0.03).length > 0.7 * gaps.length;
  return isEven && glyphs.some(({ text }) => /\p{L}/u.test(text)) ? Math.max(usual, 0) : 0;
}

function withSpaces(glyphs: Glyph[]): Letter[] {
  const tracking = trackingOf(glyphs);
  const letters: Letter[] = [];
  let last: Glyph | undefined;
  for (const glyph of glyphs) {
    const gap = last ? gapBetween(last, glyph) : 0;
    if (last && gap > 0.03) {
      const least = isUnspaced(last.text) && isUnspaced(glyph.text) ? 0.6 : leastSpace + tracking;
      if (glyph.spaced || gap > least) {
        const script = last.script === glyph.script ? last.script : undefined;
        const link = last.link === glyph.link ? last.link : undefined;
        letters.push({ text: ' ', script, link, struck: last.struck && glyph.struck, red: last.red && glyph.red });
      }
    }
    letters.push(glyph);
    last = glyph;
  }
  return letters;
}

export function runsLeftward(text: string): boolean {
  return leftward.test(text) && text.split(leftward).length - 1 >= text.split(/[a-z]/i).length - 1;
}

/** Undoes Unicode's bidirectional algorithm, for one level of words and numbers within the other direction. */
function inReadingOrder(letters: Letter[], text: string): Letter[] {
  const kindOf = ({ text }: Letter): string =>
    leftward.test(text) ? 'R' : /\p{Nd}/u.test(text) ? '0' : /\p{L}/u.test(text) ? 'L' : (text[0] as string);
  const reverseAll = (part: Letter[], pattern: RegExp, turn = (found: Letter[]) => found.toReversed()): Letter[] => {
    const result = [...part];
    for (const { 0: found, index } of part.map(kindOf).join('').matchAll(pattern)) {
      result.splice(index, found.length, ...turn(part.slice(index, index + found.length)));
    }
    return result;
  };
  const rightwardParts = /L(?:[^R]*L)?(?:[.,:/-]?0)*|[-−+]?[$€£₪]?0(?:[.,:/٫٬-]?0)*%?/g;
  const turned = (part: Letter[]): Letter[] => unmirrored(reverseAll(part, rightwardParts).reverse());
  return runsLeftward(text) ? turned(letters) : reverseAll(letters, /R(?:[^L]*R)?/g, turned);
}

/** Some writers name a mirrored bracket by its shape, and others by its meaning. */
function unmirrored(letters: Letter[]): Letter[] {
  const first = letters.find(({ text }) => brackets.includes(text));
  if (!first || brackets.indexOf(first.text) % 2 === 0) return letters;
  return letters.map((letter) => ({ ...letter, text: brackets[brackets.indexOf(letter.text) ^ 1] ?? letter.text }));
}

function scripted(text: string, script: Letter['script']): string {
  // These cannot be taken for part of a number or a word.
  if (!script || /^(st|nd|rd|th|er|re|e|ème|[^\p{L}\d]+)$/u.test(text.replace(/[-−–+]/, '0'))) return text;
  const small = [...text].map((character) => scripts[script][plain.indexOf(character)]);
  return small.every(Boolean) ? small.join('') : `${script === 'raised' ? '^' : '_'}(${text})`;
}

function linked(text: string, link: string | undefined): string {
  const bare = (address: string): string => address.replace(/^(https?:\/\/|mailto:)|\/$/g, '');
  if (!link || bare(link) === bare(text)) return text;
  return `[${text}](${link.replaceAll('(', '%28').replaceAll(')', '%29')})`;
}

function by<Key extends keyof Letter>(
  key: Key,
  letters: Letter[],
  write: (part: Letter[], value: Letter[Key]) => string,
): string {
  const parts = stretches(letters, (letter, [first]) => (letter[key] || 0) === (first?.[key] || 0));
  return parts.map((part) => write(part, (part[0] as Letter)[key])).join('');
}

function plainly(letters: Letter[]): string {
  let text = '';
  for (const letter of letters) text += letter.text;
  return text;
}

const withScripts = (letters: Letter[]): string =>
  by('script', letters, (part, script) => scripted(plainly(part), script));
/** Red may mean a negative, or only stress, so it is named and no sign is made up. */
const withRed = (letters: Letter[]): string =>
  by('red', letters, (part, red) => {
    const text = withScripts(part);
    const isSigned = /^\P{L}?[-−–(]\P{L}+$/u.test(text);
    return red && /\d/.test(text) && !isSigned ? text + redMark : text;
  });
const withStrikes = (letters: Letter[]): string =>
  by('struck', letters, (part, struck) => (struck ? `~~${withScripts(part)}~~` : withRed(part)));

/** Struck text and links are marked as in Markdown. */
export function spelt(glyphs: Glyph[]): string {
  const drawn = withSpaces(glyphs);
  const text = plainly(drawn);
  const letters = leftward.test(text) ? inReadingOrder(drawn, text) : drawn;
  if (letters === drawn && !glyphs.some(({ script, struck, red, link }) => script || struck || red || link))
    return text;
  return by('link', letters, (part, link) => linked(withStrikes(part), link));
}

/** Joins the lines of one cell. */
export function unwrapped(lines: string[]): string {
  return lines.reduce((text, line) => {
    const isTight = !text || /\p{L}-$/u.test(text) || (isUnspaced(text.slice(-1)) && isUnspaced(line));
    return text + (isTight ? '' : ' ') + line;
  }, '');
}
