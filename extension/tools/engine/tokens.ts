// Tools page by an estimate that errs on the high side. The core's exact count needs its vocabulary, which blocks the
// worker for about a second and which a short chat never loads. Bytes will not do: a token is 4 bytes of English,
// 1.5 of base64 and 1 of a list of digits, so a safe limit would take 2.4 times as many pages of English.

const pieces = / ?[A-Z]?[a-z]+|\d{1,3}| {2,16}|./gsu;
const unusualLetters = /[jqxz]|[^aeiouy ]{3}|[kvwy](?![aeio])./g;
let commonHan: Set<string> | undefined;

/** The 3,755 characters of GB 2312's first level, most of which are one token. */
function isCommonHan(character: string): boolean {
  commonHan ??= new Set(
    new TextDecoder('gbk').decode(
      Uint8Array.from({ length: 3755 * 2 }, (_, i) =>
        i % 2 ? 0xa1 + ((i >> 1) % 94) : 0xb0 + Math.floor((i >> 1) / 94),
      ),
    ),
  );
  return commonHan.has(character);
}

function cost(piece: string): number {
  const code = piece.codePointAt(0) ?? 0;
  if (code < 0x80) {
    if (piece.length === 1 || !/[a-z]$/.test(piece)) return 1;
    // Hexadecimal digits, or too long for a word.
    if (piece.length > 20 || /^[a-f]+$/.test(piece)) return 0.4 + piece.length * 0.6;
    // A common word is one token. Letters in no language's order are one for every two.
    return 0.8 + piece.length * 0.13 + (piece.match(unusualLetters)?.length ?? 0) * 1.2;
  }
  if (/[а-яё，。、：；！？“”‘’（）《》—…·]/i.test(piece)) return 1;
  if (isCommonHan(piece) || /[ぁ-ヶ]/.test(piece)) return 1.45;
  return code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
}

/** At least the number of o200k_base tokens in a text, for prose and for noise. */
export function estimateTokens(text: string): number {
  let total = 0;
  for (const [piece] of text.matchAll(pieces)) total += cost(piece);
  return Math.ceil(total);
}

/** What a reply needs beside its data: our own words, the hint and the core's tags. */
export const replyOverhead = 80;

/** The part of a text from `start` that fits in `tokens`, ending at a line's end where one is near. */
export function pageOf(text: string, start: number, tokens: number): { page: string; next?: number } {
  const rest = text.slice(start);
  let total = 0;
  for (const { 0: piece, index } of rest.matchAll(pieces)) {
    total += cost(piece);
    if (total <= tokens) continue;
    const lineEnd = rest.lastIndexOf('\n', index - 1) + 1;
    // One word can be longer than a page, and no letter is more than a token.
    const end = lineEnd > index * 0.8 ? lineEnd : index || Math.min(piece.length, Math.max(Math.floor(tokens), 2));
    return { page: rest.slice(0, end), next: start + end };
  }
  return { page: rest };
}
