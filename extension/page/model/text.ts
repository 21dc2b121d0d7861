// Tidying and comparing the page's text.

/** Drops the invisible characters that can smuggle words past a reader. */
export function withoutInvisibles(text: string): string {
  return text.replace(/[\u200b\u2060\u00ad\p{Co}\u{e0000}-\u{e007f}]/gu, '');
}

export function oneLine(text: string): string {
  return withoutInvisibles(text).replace(/\s+/g, ' ').trim();
}

/** Text as it is compared: people leave out the case, and the marks after a label. */
export function fold(text: string): string {
  return oneLine(text)
    .toLowerCase()
    .replaceAll('~~', '')
    .replace(/[\s*:：…]+$/, '');
}

const kindOf = (character = ''): string => (/\d/.test(character) ? 'digit' : /\p{Ll}/u.test(character) ? 'letter' : '');
const joins = (left?: string, right?: string): boolean => kindOf(left) !== '' && kindOf(left) === kindOf(right);

/** Whether lower-case text holds a phrase without cutting a word or number: "unsubscribe" does not hold "subscribe". */
export function holdsPhrase(text: string, phrase: string): boolean {
  for (let at = phrase ? text.indexOf(phrase) : -1; at >= 0; at = text.indexOf(phrase, at + 1)) {
    if (!joins(text[at - 1], phrase[0]) && !joins(phrase.at(-1), text[at + phrase.length])) return true;
  }
  return false;
}

export function shorten(text: string, length: number): string {
  return text.length > length
    ? `${text
        .slice(0, length - 1)
        .toWellFormed()
        .replace(/\ufffd$/, '')}…`
    : text;
}
